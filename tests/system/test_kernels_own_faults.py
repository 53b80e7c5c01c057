"""What a user's kernel does wrong is not held against the driver, nor the other way round."""
import numpy as np
import pytest

from conftest import FAULTY, POCL

TOML = """name = "twice"
source = "twice.cl"
kernel = "twice"
global = [1024]
[[arg]]
type = "float"
input = "x.npy"
[[arg]]
type = "float"
output = true
expect = "y.npy"
"""
TIMED = ["--kernel=twice.toml", "--skip=build/*", "--skip=*/locale"]


@pytest.fixture
def kernel(tmp_path):
    def write(statement):
        x = np.arange(1024, dtype=np.float32)
        np.save(tmp_path / "x.npy", x)
        np.save(tmp_path / "y.npy", 2 * x)
        (tmp_path / "twice.toml").write_text(TOML)
        (tmp_path / "twice.cl").write_text(f"""
            kernel void twice(global float* x, global float* y) {{
              const size_t i = get_global_id(0);
              y[i] = 2 * x[i];
              {statement};
            }}""")
        return TIMED

    return write


def assert_kernels_fault(run, code, words):
    assert run.code == code and words in run.rows[0]["detail"], run
    assert "the cause is your kernel" in run.out and "vendor" not in run.out, run


@pytest.mark.parametrize("statement, words", [
    ("x[1024] = 1", "past the end of arg1"), ("x[-1] = 1", "before the start of arg1"),
    ("if (i == 0) y[1024] += 1", "past the end of arg2"), ("x[i] += 1", "changes arg1"),
    ("if (i == 0) x[0] = -0.0f", "changes arg1")])
def test_a_stray_write_names_its_argument(bench, kernel, statement, words):
    assert_kernels_fault(bench.run(*kernel(statement)), 1, words)


@pytest.mark.parametrize("kind, value", [("uint8", 0xfb), ("uint8", 0x5a), ("int8", -4)])
def test_an_answer_that_looks_like_the_poison_must_still_be_written(bench, kind, value):
    np.save(bench.home / "y.npy", np.full(64, value, kind))
    element = {"uint8": "uchar", "int8": "char"}[kind]
    (bench.home / "idle.cl").write_text(f"kernel void idle(global {element}* y) {{}}")
    (bench.home / "idle.toml").write_text(
        'name = "idle"\nsource = "idle.cl"\nkernel = "idle"\nglobal = [64]\n[[arg]]\n'
        f'type = "{element}"\noutput = true\nexpect = "y.npy"\ntolerance = {{ abs = 1 }}')
    assert bench.run("--kernel=idle.toml").statuses == {"wrong"}


def test_a_crash_far_outside_a_buffer_names_it(bench, kernel):
    run = bench.run(*kernel("for (int k = 0; k < 4096; ++k) x[1024 + 4096 * i + k] = 1"))
    assert_kernels_fault(run, 2, "past the end of arg1")


def test_a_kernel_that_crashes_every_driver(bench, kernel):
    run = bench.run(*kernel("x[1L << 45] = 1"), "--driver", FAULTY, "--all-devices")
    assert_kernels_fault(run, 2, "also fails on")


def test_a_crash_that_no_other_driver_can_settle_accuses_neither(bench, kernel):
    run = bench.run(*kernel("x[1L << 45] = 1"))
    assert run.code == 3 and "[kernel-or-driver]" in run.out and "vendor" not in run.out, run


@pytest.mark.parametrize("fault, finding", [("crash=launch", "crash"), ("overrun", "wrong-result")])
@pytest.mark.parametrize("others, target", [([], ""), (["--driver", POCL], "twice")])
def test_a_drivers_fault_is_not_put_on_a_sound_kernel(bench, kernel, fault, finding, others,
                                                      target):
    run = bench.faulty(f"type=gpu,{fault}", *kernel(""), *others, FAULT_KERNEL=target)
    assert f"[{finding}]" in run.out and "your kernel" not in run.out, run


def test_a_compiler_that_builds_nothing_is_not_a_bad_input_file(bench, kernel):
    run = bench.faulty("refuse=error: libclc is missing", *kernel(""))
    assert run.code == 3 and "[build-failed]" in run.out, run


def test_like_runs_no_kernel_that_the_command_line_does_not_name(bench, kernel):
    first = bench.run(*kernel(""), "--only=numerics/constants")
    refused = bench.run("--like", first.folder, preset=())
    assert refused.code == 2 and "--kernel" in refused.err and not refused.folder.exists(), refused
    without = bench.run("--like", first.folder, "--skip=*user/*", preset=())
    assert [row["case"] for row in without.rows] == ["numerics/constants"]
    assert len(bench.run("--like", first.folder, *TIMED, preset=()).rows) == len(first.rows)


def test_a_kernel_without_a_reference_does_not_pass(bench, kernel):
    options = kernel("")
    (bench.home / "twice.toml").write_text(TOML.replace('expect = "y.npy"', "count = 1024"))
    assert bench.run(*options).code == 3
