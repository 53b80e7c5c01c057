"""Rates that could be had without the work. tests/shortcuts/ tries every case in this way."""
import pytest

from conftest import sizes

HALVES = ["--only=compute/f16", *sizes(values=1, steps=67)]


@pytest.mark.parametrize("case, size, steps", [
    ("i8", [], 256), ("i8", [], 4096), ("i16", ["--set=steps=65536"], 0), ("f16", [], 3072)])
def test_arithmetic_with_fewer_steps_is_wrong(bench, case, size, steps):
    fault = f"replace=x[CHAINS];>x[CHAINS];\n#undef STEPS\n#define STEPS {steps}\n"
    run = bench.faulty(f"halves,nvidia,{fault}", f"--only=compute/{case}", *size, preset=())
    assert run.statuses == {"wrong"}, run


@pytest.mark.parametrize("fault", ["flip-bit=kernel", "never-runs=again", "nvidia,never-runs"])
def test_wrong_halves_are_no_skip_where_halves_work(bench, fault):
    assert bench.faulty("halves", *HALVES).statuses == {"ok"}
    run = bench.faulty(f"halves,{fault}", *HALVES)
    assert run.code == 1 and run.statuses == {"wrong"}, run


def test_halves_that_were_right_in_the_repeated_run_are_no_skip(bench):
    first = bench.faulty("halves", *HALVES)
    assert bench.faulty("halves,never-runs", "--like", first.folder, preset=()).code == 1


def test_the_multiply_of_halves_is_checked(bench):
    run = bench.faulty("halves,nvidia,replace=((x) * (m) + (d))>((x) + (d))", *HALVES)
    assert run.statuses == {"wrong"}, run


def test_latency_needs_its_pass_over_the_working_set(bench):
    run = bench.faulty("never-runs", "--only=curve/latency", "--set=bytes=1e6",
                       FAULT_KERNEL="touch")
    assert run.statuses == {"wrong"}, run


def test_a_map_that_shows_old_contents_is_wrong(bench):
    run = bench.faulty("stale-map", "--only=transfer/map", "--set=bytes=100003")
    assert run.statuses == {"wrong"} and "old contents" in run.out, run


def test_few_iterations_still_show_a_short_block(bench):
    run = bench.faulty("replace=step < BLOCK>step < BLOCK - 2", "--only=mandelbrot/f32",
                       "--set=iterations=72")
    assert [row["status"] for row in run.rows] == ["ok", "wrong"], run


def test_a_small_picture_still_shows_late_steps(bench):
    run = bench.faulty("replace=++count) STEP>++count) if (count < 2000) STEP",
                       "--only=mandelbrot/f32", *sizes(width=3, height=3))
    assert [row["status"] for row in run.rows] == ["wrong", "ok"], run


@pytest.mark.parametrize("case, size", [("curve/latency", "bytes=255"), ("algorithms/*", "keys=1"),
                                        ("mandelbrot/f32", "iterations=1")])
def test_a_size_that_leaves_nothing_to_check_is_refused(bench, case, size):
    run = bench.run("--only", case, "--set", size)
    assert run.code == 2 and "too small" in run.err, run


def test_a_stack_of_zeros_has_no_figure(bench):
    run = bench.run("--only=*/nmo", *sizes(cdps=1, fold=1, trace_length=2))
    assert run.code == 3 and run.statuses == {"skipped"} and "all zeros" in run.out, run
    assert "moveout-stack/nmo" in bench("export", run.folder, "--format=csv").out


@pytest.mark.parametrize("case, size, recorded", [
    ("curve/latency", "bytes=268435455", "bytes=134217728"),
    ("curve/bandwidth", "n=1000", "bytes=2048 n=1000"),
    ("atomics/global", "items=1", "items=65536")])
def test_rows_carry_the_sizes_that_were_measured(bench, case, size, recorded):
    run = bench.run("--only", case, "--set", size)
    assert [row["params"] for row in run.rows] == [recorded], run
