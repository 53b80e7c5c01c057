"""Each detector fires on a planted fault, and a wrong case has no figure."""
import pytest

from conftest import SMALL, SMALL_ADD, sizes

KERNELS = ["--skip=numerics/*", "--skip=transfer/*", *[s for s in SMALL if "bytes" not in s]]


def assert_all_wrong(run, words):
    assert run.code == 1 and "WRONG" in run.out, run
    for row in run.rows:
        assert row["status"] == "wrong" and words in row["detail"], row
        assert row["median"] == row["low"] == row["high"] == ""
    assert not any(result["metrics"] for result in run.json["results"])


@pytest.mark.parametrize("kind", ["cpu", "gpu"])
def test_one_flipped_bit_in_any_kernels_output(bench, kind):
    assert_all_wrong(bench.faulty(f"type={kind},flip-bit=kernel", *KERNELS), "1 of ")


@pytest.mark.parametrize("fault", ["flip-bit=high", "never-runs"])
def test_faults_in_peaks_libraries_and_curves(bench, fault):
    globs = ["compute/i*", "compute/f[36]*", "bandwidth/[mtdlis]*", "atomics/*", "blas/*", "*/nmo",
             "curve/[blr]*", "latency/*", "algorithms/sort"]
    if fault == "never-runs":
        globs.append("algorithms/reduce")  # its kernel writes to a buffer of the library's own
    run = bench.faulty(fault, *(f"--only={glob}" for glob in globs), "--timeout=300",
                       *sizes(n=131101, bytes=65537, values=1009, steps=67, rows=67, items=1009,
                              order=67, length=10007, cdps=3, fold=7, trace_length=601))
    assert_all_wrong(run, "")


def test_a_kernel_that_never_runs(bench):
    assert_all_wrong(bench.faulty("never-runs", *KERNELS), "never written")


def test_a_kernel_that_runs_only_for_the_first_check(bench):
    run = bench.faulty("never-runs=again", "--only=bandwidth/copy", "--set=n=1000")
    assert_all_wrong(run, "after timing")


@pytest.mark.parametrize("kind", ["cpu", "gpu"])
def test_a_missing_work_group(bench, kind):
    whole = ["--set=n=131072", "--set=height=80", "--set=traces-out=64"]
    run = bench.faulty(f"type={kind},missing-group", *KERNELS, *whole)
    assert_all_wrong(run, "never written")


@pytest.mark.parametrize("fault, words", [("overrun", "past the end"), ("underrun", "before the")])
def test_a_write_outside_the_output(bench, fault, words):
    assert_all_wrong(bench.faulty(fault, *SMALL_ADD), words)


@pytest.mark.parametrize("fault, words", [("flip-bit=transfer", "1 of "),
                                          ("no-transfer", "never written")])
def test_bytes_that_do_not_arrive(bench, fault, words):
    run = bench.faulty(fault, "--only=transfer/*", "--only=curve/?2?", "--set=bytes=100003")
    assert_all_wrong(run, words)


def test_a_read_back_that_moves_nothing(bench):
    run = bench.faulty("no-read", "--only=bandwidth/copy", "--set=n=1000")
    assert_all_wrong(run, "wrong, as reading it from the device moves nothing")


def test_a_fault_in_one_kernel_costs_only_its_cases(bench):
    run = bench.faulty("flip-bit=kernel", "--only=bandwidth/*", "--set=n=1000",
                       FAULT_KERNEL="write_words")
    assert [row["case"] for row in run.rows if row["status"] != "ok"] == ["bandwidth/write"]


def test_literals_truncated_under_a_comma_locale(bench):
    run = bench.faulty("truncate=locale", "--only=numerics/constants*")
    assert run.code == 1
    assert run.row("numerics/constants")["status"] == "ok"
    message = "0.5f was compiled as 0 under a decimal-comma locale; set LC_NUMERIC=C"
    assert run.row("numerics/constants-locale")["detail"].startswith(message)
    assert message in run.out


def test_the_locale_is_ours_whatever_the_user_has_set(bench):
    run = bench.faulty("truncate=locale", "--only=numerics/constants-locale", LC_ALL="C")
    assert run.statuses == {"wrong"}


@pytest.mark.parametrize("fault, message", [
    ("truncate=source", "0.5f was compiled as 0, a truncated constant"),
    ("truncate=options", "0.5f in a -D option was compiled as 0"),
    ("replace=10.0000105f>10.00001f", "10.0000105f was compiled as 10.00001"),
    ("replace=0x1.8p1f>0x1p1f", "0x1.8p1f was compiled as 2"),
    ("replace=X(0.1)>X(0.1f)", "0.1 was compiled as 0.10000000149011612"),
    ("replace=table[i]>(int)table[i]", "0.5f in a constant table was compiled as 0"),
])
def test_each_spelling_of_a_literal(bench, fault, message):
    assert_all_wrong(bench.faulty(fault, "--only=numerics/constants"), message)


@pytest.mark.parametrize("factor", ["0", "0.024", "0.5", "42", "-1"])
def test_a_false_timer_gives_way_to_the_host_clock(bench, factor):
    run = bench.faulty(f"timer={factor}", "--only=bandwidth/copy", "--set=n=1000000")
    assert run.code == 0
    assert run.json["results"][0]["clock"] == "host"
    assert "host clock used" in run.row("bandwidth/copy")["detail"] and "host clock" in run.out
