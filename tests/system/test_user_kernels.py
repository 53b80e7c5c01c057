"""`bench run --kernel`."""
import numpy as np
import pytest

from conftest import FAULTY, POCL, ROOT

SOURCE = """#include "half.h"
kernel void saxpy(float a, global const float* x, global float* y) {
  y[get_global_id(0)] += HALF * a * x[get_global_id(0)];
}
"""
TOML = """name = "saxpy"
source = "saxpy.cl"
kernel = "saxpy"
global = [1024]
bytes = 12288

[[arg]]
type = "float"
value = 4

[[arg]]
type = "float"
input = "x.npy"

[[arg]]
type = "float"
count = 1024
input = "x.npy"
output = true
expect = "y.npy"
"""
NO_EXPECT = ('expect = "y.npy"', "")


@pytest.fixture
def kernel(tmp_path):
    folder = tmp_path / "my kernels"
    folder.mkdir()
    x = np.arange(1024, dtype=np.float32)
    np.save(folder / "x.npy", x)
    np.save(folder / "y.npy", 3 * x)
    np.save(folder / "off.npy", np.nextafter(3 * x, np.float32(np.inf)))
    np.save(folder / "double.npy", x.astype(np.float64))
    (folder / "cut.npy").write_bytes((folder / "y.npy").read_bytes()[:-1])
    (folder / "half.h").write_text("#define HALF 0.5f\n")

    def write(*changes, **style):
        for name, text in (("saxpy.toml", TOML), ("saxpy.cl", SOURCE)):
            for old, new in changes:
                text = text.replace(old, new, 1)
            (folder / name).write_text(text, **style)
        return "--kernel", folder / "saxpy.toml"
    return write


def test_an_in_place_kernel_is_checked_timed_and_built(bench, kernel):
    run = bench.run(*kernel(), "--save-outputs")
    assert run.code == 0 and run.statuses == {"ok"}, run
    assert {(row["case"], row["metric"]) for row in run.rows} >= {
        ("user/saxpy", "time"), ("user/saxpy", "throughput"), ("user/saxpy/locale", ""),
        ("build/user/saxpy", "cold")}
    assert all("user/saxpy" in row["case"] for row in run.rows)
    assert np.load(run.folder / "outputs/user-saxpy.device0.arg3.npy")[5] == 15


def test_files_saved_on_windows_are_the_same_kernel(bench, kernel):
    def hashes(**style):
        run = bench.run(*kernel(**style), "--skip=build/*")
        return run.code, [result["kernel_hash"] for result in run.json["results"]]

    assert hashes(encoding="utf-8-sig", newline="\r\n") == hashes()


def test_like_repeats_it_and_compare_notices_a_changed_header(bench, kernel):
    first = bench.run(*kernel(), "--skip=build/*")
    (kernel()[1].parent / "half.h").write_text("#define HALF (1.0f / 2)\n")
    second = bench.run("--like", first.folder, *kernel(), "--skip=build/*", preset=())
    assert second.code == 0 and "not compared" in bench("compare", first.folder, second.folder).out


@pytest.mark.parametrize("tolerance, code", [("", 1), ("{ ulp = 1 }", 0), ("{ ulp = 0.5 }", 1),
                                             ("{ abs = 1e-3 }", 0), ("{ rel = 1e-9 }", 1)])
def test_tolerances(bench, kernel, tolerance, code):
    expect = '"off.npy"' + (f"\ntolerance = {tolerance}" if tolerance else "")
    assert bench.run(*kernel(('"y.npy"', expect)), "--skip=build/*", "--skip=*/locale").code == code


def test_a_write_past_the_end_is_caught(bench, kernel):
    run = bench.run(*kernel(("{\n", "{ y[1024] = 1;\n")), "--skip=build/*")
    assert run.code == 1 and "past the end" in run.out


def test_a_literal_that_breaks_under_a_comma_locale(bench, kernel):
    run = bench.faulty("truncate=locale", *kernel(("HALF *", "0.5f *")), "--skip=build/*")
    assert [row["case"] for row in run.rows if row["status"] == "wrong"] == ["user/saxpy/locale"]
    assert "LC_NUMERIC=C" in run.out


def test_without_a_reference_there_is_no_figure_unless_asked(bench, kernel):
    run = bench.run(*kernel(NO_EXPECT))
    assert run.statuses == {"skipped"} and "--unverified" in run.out and not run.rows[0]["median"]
    run = bench.run(*kernel(NO_EXPECT), "--unverified")
    assert run.statuses == {"unverified"} and run.rows[0]["median"] and "UNVERIFIED" in run.out
    for args in (["compare", run.folder, run.folder], ["export", run.folder, "--format=gbench"]):
        assert "unverified" in bench(*args).out


@pytest.mark.parametrize("fault, status", [("", "ok"), ("flip-bit=kernel", "wrong")])
def test_a_cpu_of_another_driver_is_the_reference(bench, kernel, fault, status):
    # It takes a third driver to tell which of two is wrong.
    run = bench.faulty(f"type=gpu,{fault}", "--driver", POCL, "--driver", "libRusticlOpenCL.so.1",
                       *kernel(NO_EXPECT), "--skip=build/*", RUSTICL_ENABLE="llvmpipe")
    assert run.statuses == {status}, run


def test_a_build_error_shows_the_compilers_log(bench, kernel):
    run = bench.run(*kernel(("HALF *", "nonsense *")))
    assert run.code == 2 and "saxpy.cl:3" in run.err and "nonsense" in run.err, run


@pytest.mark.parametrize("old, new, words", [
    ("[1024]", "[1024", "line 5"),
    ("global = ", "globl = ", "line 4: `globl` is not a key"),
    ("[1024]", "[1024]\nlocal = [7]", "line 5: `local`"),
    ("value = 4", "value = 1e99", "argument 1: `value` does not fit"),
    ('"float"', '"int"', "argument 1: the kernel's `float a`"),
    ("value = 4", "local_bytes = 4", "is a scalar"),
    ('[[arg]]\ntype = "float"\nvalue = 4', "", "takes 3 arguments"),
    ('kernel = "saxpy"', 'kernel = "daxpy"', "no kernel daxpy; it has: saxpy"),
    ("y.npy", "double.npy", "astype('float32')"),
    ("y.npy", "cut.npy", "promises 4096 bytes"),
    ("y.npy", "half.h", "not a .npy file"),
    ("count = 1024", "count = 1000", "has 1024 values"),
    ("bytes", "#" * 70000 + "\nbytes", "limit of 64 KiB"),
    ("bytes", "a." * 3000 + "bytes", "2000 dots"),
], ids=lambda text: text[:20])
def test_a_mistake_names_its_line_or_argument(bench, kernel, old, new, words):
    run = bench.run(*kernel((old, new)))
    assert run.code == 2 and words in run.err and not run.folder.exists(), run


def test_the_examples(bench):
    run = bench.faulty("type=gpu", "--driver", POCL, *(
        f"--kernel={ROOT}/examples/{name}/{name}.toml" for name in ("stencil", "reduction")))
    assert run.code == 0 and run.statuses == {"ok"} and "GFLOP/s" in run.out, run


def test_ab_takes_a_users_kernel(bench, kernel):
    outcome = bench("ab", "--base", POCL, "--new", FAULTY, *kernel(), "--rounds=1",
                    "--skip=build/*", FAULTS="flip-bit=kernel")
    assert outcome.code == 1 and "newly wrong" in outcome.out, outcome
