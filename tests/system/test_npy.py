"""The .npy files that `bench run --kernel` reads and writes, with NumPy as the judge."""
import io
import struct

import numpy as np
import pytest

VALUES = np.arange(1, 7).reshape(2, 3)
TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4",
         "long": "i8", "ulong": "u8", "half": "f2", "float": "f4", "double": "f8"}
PLAIN = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }"


def npy(header=PLAIN, dtype="<f4", version=1):
    length = struct.pack("<H" if version == 1 else "<I", len(header) + 1)
    return (b"\x93NUMPY" + bytes([version, 0]) + length + header.encode() + b"\n"
            + VALUES.astype(dtype).tobytes())


def copy(bench, files):
    """Runs a kernel that has each (type, content) as an output which it leaves as it is."""
    toml = 'name = "keep"\nsource = "keep.cl"\nkernel = "keep"\nglobal = [1]\n'
    for i, (name, data) in enumerate(files):
        (bench.home / f"{i}.npy").write_bytes(data)
        toml += f'[[arg]]\ntype = "{name}"\ninput = "{i}.npy"\noutput = true\nexpect = "{i}.npy"\n'
    arguments = ", ".join(f"global {name}* a{i}" for i, (name, _) in enumerate(files))
    (bench.home / "keep.cl").write_text(f"kernel void keep({arguments}) {{}}\n")
    (bench.home / "keep.toml").write_text(toml)
    return bench.run("--kernel", "keep.toml", "--skip=build/*", "--skip=*/locale", "--save-outputs")


def assert_read_as_numpy_does(bench, files):
    run = copy(bench, files)
    assert run.code == 0 and run.statuses == {"ok"}, run
    for i, (name, data) in enumerate(files):
        saved = np.load(run.folder / f"outputs/user-keep.device0.arg{i + 1}.npy")
        assert saved.dtype == TYPES[name] and np.array_equal(saved, np.load(io.BytesIO(data))), data


@pytest.mark.filterwarnings("ignore:.*Python 2")
@pytest.mark.parametrize("header", [
    "{'shape': (2, 3), 'fortran_order': False, 'descr': '<f4'}",
    '{"descr":"<f4","fortran_order":False,"shape":(6,)}',
    "{ 'fortran_order' : False ,\n\t'descr' : \"<f4\" , 'shape' : ( 3 , 1 , 2 , ) , }  # by hand",
    "{u'descr': u'<f4', u'fortran_order': False, u'shape': (2L, 3L)}",
    "{'descr': '<f4', 'fortran_order': True, 'shape': (6, 1)}",
    PLAIN.ljust(9000)], ids=["order", "quotes", "spacing", "python-2", "fortran-column", "long"])
def test_any_header_that_numpy_loads(bench, header):
    versions = (1, 2) if "2L" in header else (1, 2, 3)
    assert_read_as_numpy_does(bench, [("float", npy(header, version=v)) for v in versions])


@pytest.mark.parametrize("spell", [
    "<{0.kind}{0.itemsize}", ">{0.kind}{0.itemsize}", "={0.kind}{0.itemsize}",
    "|{0.kind}{0.itemsize}", "{0.kind}{0.itemsize}", "{0.name}", ">{0.char}"])
def test_any_spelling_of_a_type(bench, spell):
    spellings = {name: spell.format(np.dtype(code)) for name, code in TYPES.items()}
    assert_read_as_numpy_does(bench, [(name, npy(PLAIN.replace("<f4", spelling), spelling))
                                      for name, spelling in spellings.items()])


def test_the_first_of_two_arrays_saved_to_one_file(bench):
    assert_read_as_numpy_does(bench, [("float", npy() + npy(dtype="<i4"))])


@pytest.mark.parametrize("data, words", [
    (npy(PLAIN.replace("False", "True")), "Fortran order"),
    (npy(PLAIN.replace("<f4", "<i4")), "astype('float32')"),
    (npy(PLAIN.replace("'<f4'", "[('x', '<f4')]")), "plain array"),
    (npy(PLAIN.replace("'shape': (2, 3), ", "")), "damaged"),
    (npy(PLAIN.replace("2, 3", "2 3")), "damaged"),
    (npy(PLAIN.replace("2, 3", "-2, 3")), "damaged"),
    (npy(version=4), "version 4"), (npy()[:40], "cut short"),
    (npy(PLAIN.ljust(20000)), "limit of 10000 bytes"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_file_that_cannot_be_used(bench, data, words):
    run = copy(bench, [("float", data)])
    assert run.code == 2 and words in run.err and "0.npy" in run.err, run
