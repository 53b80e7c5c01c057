"""`bench run --gathers`: SEG-Y and SU files."""
import struct

import numpy as np
import pytest

from conftest import SEISMIC, Bench

public = pytest.mark.skipif(not SEISMIC.exists(), reason="the public files are not at hand")
FORMATS = {2: "i4", 3: "i2", 5: "f4", 6: "f8", 8: "i1", 9: "i8", 10: "u4", 11: "u2", 16: "u1"}
RANDOM = np.random.default_rng(7)
# Uneven fold, in no order.
TRACES = [(RANDOM.choice([3, 9, 10, 70000]), offset, RANDOM.integers(1, 100, 300))
          for offset in RANDOM.permutation(range(-900, 900, 45))]

FEET = {3255: ("h", 2)}
ONE_MORE_HEADER = {3507: ("I", 1)}
EXTENSION = {233: ("8s", b"SEG00001")}
PRIVATE = {1: ("240s", b"?" * 232 + b"PRIVATE1")}


def packed(size, order, fields):
    """A header with {byte, counted from 1: (struct's format, values...)}."""
    header = bytearray(size)
    for byte, (form, *values) in fields.items():
        struct.pack_into(order + form, header, byte - 1, *values)
    return bytes(header)


def seismic_file(traces=TRACES, order=">", code=5, interval=4000, su=False, binary=None, text=b""):
    """A trace is its CDP, offset and samples, then any more fields, then any additional headers."""
    lengths = {3217: ("H", interval), 3221: ("H", len(traces[0][2]) % 65536), 3225: ("H", code)}
    parts = [] if su else [packed(3600, order, {**lengths, **(binary or {})}), text]
    for cdp, offset, samples, *headers in traces:
        fields = {21: ("i", cdp), 37: ("i", offset), 115: ("HH", len(samples) % 65536, interval)}
        parts.append(packed(240, order, {**fields, **(headers[0] if headers else {})}))
        parts += [packed(240, order, header) for header in headers[1:]]
        parts.append(np.asarray(samples).astype(order + FORMATS.get(code, "f4")).tobytes())
    return b"".join(parts)


def revision(major, minor=0):
    return {3501: ("BB", major, minor)}


def revision_2(traces=TRACES, binary=None, **options):
    binary = {**revision(2), 3297: ("I", 0x01020304), **(binary or {})}
    return seismic_file(traces, binary=binary, **options)


def with_headers(*headers):
    return [(*trace, *headers) for trace in TRACES]


def of_id(code, cdp=3, length=300):
    return cdp, 50, np.full(length, np.nan), {29: ("h", code)}


def records(*texts, encoding="ascii"):
    return "".join(text.ljust(3200) for text in texts).encode(encoding)


def swapped_in_pairs(data):
    return np.frombuffer(data, "u2").byteswap().tobytes()


def stack(bench, data, velocity="0:1500,1:2500", faults=""):
    if isinstance(data, bytes):
        (bench.home / "gathers").write_bytes(data)
        data = "gathers"
    return bench.faulty(faults, "--gathers", data, "--velocity", velocity, "--save-outputs")


def section(run, variant="tuned"):
    assert run.code == 0 and run.statuses == {"ok"}, run
    return np.load(run.folder / f"outputs/moveout-stack-nmo.{variant}.device0.stack.npy")


@pytest.fixture(scope="module")
def plain_stack(tmp_path_factory):
    return section(stack(Bench(tmp_path_factory.mktemp("plain")), seismic_file()))


@public
@pytest.mark.parametrize("kind", ["cpu", "gpu"])
@pytest.mark.parametrize("file, velocity, answer", [
    ("cmp_synth.sgy", "0:1600,0.47:1700,1.1:1850,1.8:2030,2.6:2250", "cmp_synth.stack.npy"),
    ("public/seismiclab_cdp700.su", "0:2400,0.8:3100,2.2:4200", "cdp700.stack.npy")])
def test_it_meets_seismic_unix(bench, kind, file, velocity, answer):
    run = stack(bench, SEISMIC / file, velocity, f"type={kind}")
    expected = np.load(SEISMIC / answer)
    for variant in ("plain", "tuned"):
        assert np.abs(section(run, variant) - expected).max() <= 5e-4 * np.abs(expected).max()


@public
def test_one_survey_in_four_formats_gives_one_stack(bench):
    runs = [stack(bench, SEISMIC / f"public/segyio_{name}.sgy")
            for name in ("f3", "f3-lsb", "Format5msb", "Format6msb")]
    assert section(runs[0]).any() and "every offset is zero" in runs[0].out
    assert all(np.array_equal(section(run), section(runs[0])) for run in runs)


@public
def test_the_binary_headers_length_wins_where_it_fits(bench):
    assert section(stack(bench, SEISMIC / "public/segyio_viking_small.segy")).shape[1] == 600


@public
def test_unnormalised_ibm_floats(bench):
    file = SEISMIC / "public/obspy_00001034.sgy_first_trace"
    words = np.frombuffer(file.read_bytes()[3840:], "<u4")
    trace = (1 - 2.0 * (words >> 31)) * (words & 0xffffff) * 16.0 ** ((words >> 24 & 127) - 70.0)
    assert np.allclose(section(stack(bench, file))[0, 25:], trace[25:], rtol=1e-5, atol=0)


def test_byte_order_format_and_trace_order_change_nothing(bench):
    expected = section(stack(bench, seismic_file()))
    assert expected.shape == (4, 300)
    files = [seismic_file(TRACES[::-1]), seismic_file(su=True), seismic_file(order="<", su=True)]
    files += [seismic_file(order="<>"[code % 2], code=code) for code in FORMATS]
    for data in files:
        assert np.array_equal(section(stack(bench, data)), expected)


def test_feet_are_converted(bench):
    def at(step):  # 1250 feet are 381 metres
        return [(cdp, step * (i % 5 - 2), samples) for i, (cdp, _, samples) in enumerate(TRACES)]

    run, in_metres = stack(bench, seismic_file(at(1250), binary=FEET)), seismic_file(at(381))
    assert np.array_equal(section(run), section(stack(bench, in_metres)))
    assert "from feet to metres" in run.out


def test_feet_are_not_rounded_to_whole_metres(bench):
    exact = [(cdp, 0, samples, {}, {129: ("d", feet * 0.3048)}) for cdp, feet, samples in TRACES]
    assert np.array_equal(section(stack(bench, seismic_file(binary=FEET))),
                          section(stack(bench, revision_2(exact, ONE_MORE_HEADER))))


@pytest.mark.parametrize("options", [{}, {"su": True}, {"su": True, "order": "<"}], ids=str)
def test_dead_traces_are_left_out_and_counted(bench, plain_stack, options):
    loud = (9, 0, np.full(300, 1e6), {29: ("h", 2)})
    odd = (*of_id(2)[:3], {29: ("h", 2), 109: ("h", 77), 115: ("HH", 0, 0)})
    run = stack(bench, seismic_file([of_id(2), odd, *TRACES[:9], loud, *TRACES[9:]], **options))
    assert np.array_equal(section(run), plain_stack) and "3 dead traces left out" in run.out


def test_a_gather_of_dead_traces_has_no_stack(bench, plain_stack):
    run = stack(bench, seismic_file([*TRACES, of_id(2, cdp=5)]))
    assert np.array_equal(section(run), plain_stack)
    assert "no stack for 1 gather with no live trace, CDP 5" in run.out


@pytest.mark.parametrize("options, auxiliary, live", [
    ({}, range(4, 9), [-1, 0, 1, 9, 22]),
    ({"binary": revision(1)}, [8, 9, 10, 18, 22], [11, 17, 23, 16386]),
    ({"su": True}, [4, 10, 21], [0, 1, 12]),
    ({"binary": revision(2)}, [6, 23, 41, 16384 + 6], [-1, 12, 256, 16384 + 1])])
def test_each_revision_has_its_auxiliary_traces(bench, plain_stack, options, auxiliary, live):
    traces = [(*trace, {29: ("h", live[i % len(live)])}) for i, trace in enumerate(TRACES)]
    run = stack(bench, seismic_file([*traces, of_id(3), *map(of_id, auxiliary)], **options))
    assert np.array_equal(section(run), plain_stack)
    assert f"1 dummy trace and {len(auxiliary)} auxiliary traces left out" in run.out


SAME_SURVEY = {
    "additional headers": revision_2(with_headers({}, EXTENSION, PRIVATE), {3507: ("I", 2)}),
    "additional headers, little-endian":
        revision_2(with_headers({}, EXTENSION), ONE_MORE_HEADER, order="<"),
    "revision 2.1":
        revision_2(with_headers({}, EXTENSION), {**revision(2, 1), 3507: ("HH", 1, 18)}),
    "revision 2.0 from segyio": revision_2(with_headers({}, {}), {3507: ("H", 1)}),
    "private header alone": revision_2(with_headers({}, PRIVATE), ONE_MORE_HEADER),
    "each trace's count of headers": revision_2(
        [(*trace, {}, {**EXTENSION, 157: ("H", 1 + i % 3)}, *[PRIVATE] * (i % 3))
         for i, trace in enumerate(TRACES)], {3507: ("I", 3)}),
    "extension's values": revision_2(
        [(1, 0, samples, {115: ("HH", 0, 0)},
          {233: ("8s", "SEG00001".encode("cp037")), 25: ("q", int(cdp) << 32),
           129: ("dI4xd", offset, 300, 4000)}) for cdp, offset, samples in TRACES],
        {**ONE_MORE_HEADER, 3217: ("H", 0), 3221: ("H", 0)}),
    "extended length and interval": revision_2(
        with_headers({115: ("HH", 0, 0)}), {3217: ("H2xH", 1, 1), 3269: ("Id", 300, 4000)}),
    "fixed length": revision_2([(*trace, {115: ("HH", i, i)}) for i, trace in enumerate(TRACES)],
                               {3503: ("h", 1)}),
    "swapped pairs": swapped_in_pairs(revision_2()),
    "first trace's position": revision_2(binary={3521: ("Q", 3700)}, text=b"?" * 100),
    "text up to its end": revision_2(
        binary={3505: ("h", -1)}, text=records("((Us: Notes))", "more", "((SEG: EndText))")),
    "EBCDIC up to its end": seismic_file(
        binary={**revision(1), 3505: ("h", -1)},
        text=records("((Us: Notes))", "((seg:ENDTEXT))", encoding="cp037")),
    "trailer": revision_2(binary={3529: ("i", 2)}) + records("((Us: Notes))", "more"),
    "trailer of any length": revision_2(binary={3529: ("i", -1)}) + records("((Us: Notes))", ""),
    "trailer after the count": revision_2(binary={3513: ("Q", 40), 3529: ("i", -1)}) + records(""),
    "trailer after the last trace": revision_2(
        [*with_headers({}, {})[:-1], (*TRACES[-1], {}, {159: ("H", 5)})],
        {**ONE_MORE_HEADER, 3529: ("i", -1)}) + records(""),
    "tape label": b"   1SY2.0RECORD".ljust(128) + revision_2(),
    "sweep of another length": seismic_file([*TRACES, of_id(6, length=77)], binary=revision(1)),
    "junk for a revision": seismic_file(binary={3501: ("6s", b"@" * 6)}),
}
JUNK = {3261: ("240s", b"\2\1\4\3" * 60), 3507: ("94s", b"\1" * 94)}
UNUSED_FIELDS = {
    "revision 0": seismic_file(binary={**JUNK, 3503: ("hh", 1, -1)}),
    "revision 1": seismic_file(binary={**JUNK, **revision(1)}, order="<"),
    "scalar of coordinates": seismic_file(with_headers({69: ("hh", -10, -100)})),
    "weighting of floats": seismic_file(with_headers({169: ("h", 3)})),
}


@pytest.mark.parametrize("name", SAME_SURVEY)
def test_one_survey_in_each_form_gives_one_stack(bench, plain_stack, name):
    run = stack(bench, SAME_SURVEY[name])
    assert np.array_equal(section(run), plain_stack) and "ignored" not in run.out


@pytest.mark.parametrize("name", UNUSED_FIELDS)
def test_fields_that_do_not_apply_are_not_trusted(bench, plain_stack, name):
    assert np.array_equal(section(stack(bench, UNUSED_FIELDS[name])), plain_stack)


def test_an_interval_with_a_fraction(bench, plain_stack):
    """A 64th of the interval, at 64 times the velocity, moves each sample as far."""
    run = stack(bench, revision_2(interval=62, binary={3273: ("d", 62.5)}),
                velocity="0:96000,0.015625:160000")
    assert np.array_equal(section(run), plain_stack)


@pytest.mark.parametrize("kind", ["cpu", "gpu"])
def test_more_samples_than_16_bits_count(bench, kind):
    samples = RANDOM.integers(1, 100, 70000)
    data = revision_2([(1, 0, samples), (2, 700, samples)], {3269: ("I", 70000)})
    assert np.allclose(section(stack(bench, data, faults=f"type={kind}"))[0, 25:], samples[25:])


def test_integers_are_weighted(bench, plain_stack):
    traces = [(cdp, offset, samples << i % 4, {169: ("h", i % 4)})
              for i, (cdp, offset, samples) in enumerate(TRACES)]
    run = stack(bench, seismic_file(traces, code=3))
    assert np.array_equal(section(run), plain_stack) and "weighting factors" in run.out


@pytest.mark.parametrize("data, words", [
    (revision_2([*TRACES, of_id(1)], {3513: ("Q", 40)}), "1440 bytes ignored after trace 40"),
    (revision_2(binary={3505: ("h", 1)}, text=records("((SEG:Layout:text/xml))")),
     "not by the file's own"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_passed_over_is_said(bench, plain_stack, data, words):
    run = stack(bench, data)
    assert np.array_equal(section(run), plain_stack) and words in run.out


def test_zero_offsets_stack_to_the_mean_and_are_pointed_out(bench):
    run = stack(bench, seismic_file([(0, 0, samples) for _, _, samples in TRACES]))
    assert "every offset is zero" in run.out and "every CDP number is zero" in run.out
    assert np.allclose(section(run)[0, 25:], np.mean([t[2] for t in TRACES], axis=0)[25:])


def test_a_file_larger_than_a_buffer_goes_through_in_pieces(bench):
    pieces = stack(bench, seismic_file(), faults="largest-buffer=30000")
    assert np.array_equal(section(pieces), section(stack(bench, seismic_file())))


def test_a_wrong_stack_is_caught(bench):
    assert stack(bench, seismic_file([(1, 0, TRACES[0][2])]), faults="flip-bit=high").code == 1


@pytest.mark.parametrize("data, words", [
    (seismic_file()[:-7], "cut short"), (seismic_file()[:3000], "cut short"), (b"", "cut short"),
    (seismic_file()[:3600], "cut short"), (seismic_file(interval=0), "no sample interval"),
    (seismic_file(code=4), "format 4 is not supported"), (b"text " * 1000, "neither SEG-Y"),
    (seismic_file([(1, 0, [1, np.nan, 2])]), "sample 2 of trace 1"),
    (seismic_file([of_id(2), of_id(1)]), "sample 1 of trace 2"),
    (seismic_file([of_id(2)] * 2), "no live trace, only 2 dead traces"),
    (seismic_file([*TRACES, (1, 0, range(660))]), "trace 41 differs from the first in its number"),
    (revision_2(binary={3513: ("Q", 41)}), "promises 41 traces, but it has 40"),
    (revision_2(binary={3513: ("Q", 1 << 40)}), "more than 16777216 traces"),
    (revision_2(binary={3505: ("h", -1)}), "no ((SEG: EndText))"),
    (revision_2(binary={3521: ("Q", 100)}), "first trace among the file headers"),
    (revision_2(binary={3521: ("Q", 2 ** 64 - 1)}), "before trace 1"),
    (revision_2(binary={3273: ("d", -1)}), "interval of -1 us"),
    (revision_2(with_headers({}, {129: ("d", np.inf)}), ONE_MORE_HEADER), "offset of inf"),
    (revision_2(with_headers({}, {}), ONE_MORE_HEADER)[:-7], "trace 40 has only 1673 of its 1680"),
    (revision_2([(1, 0, range(140000))], {3269: ("I", 140000)}), "limit of 131072 samples"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_file_that_cannot_be_stacked(bench, data, words):
    run = stack(bench, data)
    assert run.code == 2 and words in run.err and "gathers" in run.err, run


@pytest.mark.parametrize("velocity, words", [("1500", "seconds and m/s"), ("0:1.5", "m/s"),
                                             ("800:2000", "in seconds"), ("1:99,0:99", "rise")])
def test_bad_velocities(bench, velocity, words):
    run = stack(bench, seismic_file(), velocity)
    assert run.code == 2 and words in run.err
