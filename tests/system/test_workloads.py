"""A conforming driver is called right, at any size."""
import subprocess

import numpy as np
import pytest

from conftest import BENCH, OCLGRIND, SMALL, clover_runs_on_cpus, is_older, sizes

KERNELS = ["--skip", "build/*", "--skip", "numerics/*"]
EVERY_KERNEL = ["--only=*", *KERNELS]
SHAPES = {
    "least": sizes(n=16, bytes=256, width=1, height=1, iterations=4, samples=1, traces_in=1,
                   traces_out=1, values=1, steps=1, rows=1, stride=1, items=1, order=1, length=1,
                   keys=16, cdps=1, fold=1, trace_length=601),
    "primes": sizes(n=131101, bytes=65537, width=101, height=53, iterations=1009, samples=2003,
                    traces_in=37, traces_out=211, values=1009, steps=67, rows=67, stride=7,
                    items=1009, order=67, length=10007, keys=1009, cdps=3, fold=7,
                    trace_length=601),
    "deep": sizes(width=2, height=1031, iterations=200, samples=149, traces_in=503, traces_out=1009,
                  cdps=3, fold=331, trace_length=401),
    "needle": sizes(n=65536, bytes=4096, width=4099, height=1, iterations=200, samples=140009,
                    traces_in=3, traces_out=2, cdps=1, fold=2, trace_length=65535),
}


@pytest.mark.parametrize("kind", ["cpu", "gpu"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_kernel_is_right_at_awkward_sizes(bench, kind, shape):
    workloads = ["--only=mandelbrot/*", "--only=moveout-*"]
    cases = {"needle": [*workloads, "--only=vector-add/*", "--only=transfer/*"],
             "deep": workloads}.get(shape, EVERY_KERNEL)
    run = bench.faulty(f"type={kind}", *cases, *SHAPES[shape], "--timeout=300")
    assert run.code == 0, run
    for row in run.rows:
        if row["case"] != "compute/f16" and row["metric"] != "first-call":
            assert 0 < float(row["low"]) <= float(row["median"]) <= float(row["high"]), row


def complaints(run):
    """Oclgrind's own, not its compiler's about a loop that it will not unroll."""
    return [line for log in run.folder.glob("logs/*") for line in log.read_text().splitlines()
            if line and not line.startswith("== ") and line != "1 warning generated."]


@pytest.mark.parametrize("kind", ["cpu", "gpu"])
def test_every_kernel_is_clean_under_oclgrind(bench, kind):
    small = sizes(n=9001, bytes=301, width=11, height=6, iterations=200, samples=211, traces_in=19,
                  traces_out=21, values=1, steps=5, rows=1, items=1, cdps=2, fold=3,
                  trace_length=501)
    others = ["--skip=blas/*", "--skip=algorithms/*", "--skip=*/f16"]
    run = bench.faulty(f"type={kind}", *EVERY_KERNEL, *others, "--timeout=300", *small,
                       FAULT_DRIVER=OCLGRIND, OCLGRIND_DATA_RACES="1", OCLGRIND_CHECK_API="1",
                       ASAN_OPTIONS="new_delete_type_mismatch=0")  # in how Oclgrind frees images
    assert run.code == 0 and run.statuses == {"ok"}, run
    assert complaints(run) == []


TRACES = sizes(samples=101, traces_in=7, traces_out=5)
STAGED = {"staged": 1, "rows": 4, "outputs": 4, "batch": 1, "stage": 2}


@pytest.mark.parametrize("case, shape, tuning", [
    ("moveout-stack/random", TRACES, {"staged": 0, "direct-rows": 2, "direct-outputs": 2,
                                      "direct-run": 2}),
    ("moveout-stack/grid", TRACES, {**STAGED, "rows": 5, "run": 7, "batch": 2}),
    ("moveout-stack/random", TRACES, {**STAGED, "run": 2}),
    ("moveout-stack/random", sizes(samples=2503, traces_in=7, traces_out=2), {**STAGED, "run": 8}),
    ("moveout-stack/random", sizes(samples=8103, traces_in=3, traces_out=13),
     {**STAGED, "outputs": 12, "run": 8, "packing": 3, "unroll": 2}),
    ("moveout-stack/grid", sizes(samples=2503, traces_in=5, traces_out=27), {**STAGED, "run": 5}),
    ("mandelbrot/f32", sizes(width=11, height=6, iterations=200), {"pixels": 4}),
    ("mandelbrot/f32", sizes(width=3, height=70, iterations=200), {"columns": 1}),
    ("moveout-stack/nmo", sizes(cdps=3, fold=5, trace_length=401), {"shares": 2}),
    ("bandwidth/read", sizes(n=1001), {"group": 1, "steps": 4, "width": 16, "bypass-cache": 1}),
    ("bandwidth/write", sizes(n=1001), {"group": 1, "steps": 4, "width": 16, "bypass-cache": 0}),
])
def test_other_tunings_are_clean_under_oclgrind(bench, case, shape, tuning):
    first = bench.run("--only", case, *shape, driver=OCLGRIND)
    run = bench.run("--like", bench.retuned(first, tuning), driver=OCLGRIND, preset=(),
                    OCLGRIND_DATA_RACES="1")
    assert run.statuses == {"ok"}, run
    assert tuning.items() <= run.json["results"][-1]["tuning"].items()
    assert complaints(run) == []


def test_oclgrind_would_have_seen_a_race(bench):
    run = bench.faulty("replace=atomic_add(&block_sum>(block_sum += sum", "--only=bandwidth/read",
                       "--set=n=9001", FAULT_DRIVER=OCLGRIND, OCLGRIND_DATA_RACES="1")
    assert "data race" in (run.folder / "logs/device0.log").read_text()


def test_builds_are_timed_by_stage(bench):
    run = bench.run("--only=build/*", "--skip=*/blas", "--skip=*/algorithms")
    assert run.code == 0, run
    workloads = {"empty", "bandwidth", "mandelbrot", "moveout-stack", "vector-add"}
    assert {(row["case"], row["metric"], row["unit"]) for row in run.rows} == {
        (f"build/{name}", metric, "ms") for name in workloads
        for metric in ("cold", "cached", "from-binary", "first-launch")}


def test_throwaway_builds_stay_out_of_the_users_cache(bench, tmp_path):
    cache = tmp_path / "cache"
    run = bench.run("--only=build/empty", "--only=*locale", POCL_CACHE_DIR=str(cache))
    assert run.code == 0, run
    assert not list(cache.rglob("program.bc"))
    bench.run("--only=numerics/constants", POCL_CACHE_DIR=str(cache))
    assert list(cache.rglob("program.bc"))


def test_saved_outputs_are_what_numpy_expects(bench):
    run = bench.run("--only=mandelbrot/f32", "--only=transfer/duplex", "--save-outputs",
                    *sizes(width=61, height=37, iterations=300, bytes=7))
    outputs = run.folder / "outputs"
    counts = np.load(outputs / "mandelbrot-f32.tuned.device0.counts.npy")
    assert counts.shape == (37, 61) and counts.dtype == np.uint32
    assert counts[18, 47] == 300 and counts[0, 0] == 1  # the origin, and a corner
    assert np.load(outputs / "transfer-duplex.device0.upload.npy").shape == (7,)


def test_a_map_that_moves_nothing_is_labelled(bench):
    assert "zero-copy" in bench.run("--only=transfer/map").row("transfer/map")["detail"]


def test_doubles_are_skipped_where_unsupported(bench):
    run = bench.faulty("no-fp64", "--only=mandelbrot/f64", "--only=numerics/constants")
    assert run.code == 0
    assert run.row("mandelbrot/f64")["status"] == "skipped"
    assert run.row("numerics/constants")["status"] == "ok"


def test_a_kernels_lower_group_limit_is_respected(bench):
    run = bench.faulty("type=gpu,group-limit=64", *KERNELS, *SMALL)
    assert run.statuses == {"ok"}, run
    assert run.json["results"][0]["tuning"]["group"] == 64


@pytest.mark.parametrize("library, switch", [
    ("libRusticlOpenCL.so.1", {"RUSTICL_ENABLE": "llvmpipe"}),
    ("libMesaOpenCL.so.1", {"LP_CL": "1"}),
])
def test_mesa_gives_checked_figures_or_a_cause(bench, library, switch):
    run = bench.run(*SMALL, driver=library, **switch)
    if "LP_CL" in switch and not clover_runs_on_cpus():
        assert run.code == 3 and "[no-devices]" in run.out, run
        return
    assert run.json["state"] == "complete" and run.json["devices"], run
    for row in run.rows:
        assert row["status"] == "ok" or (row["detail"] and not row["median"])
    assert run.row("vector-add/f32")["median"] and run.row("transfer/d2d")["median"]


def test_bench_itself_links_no_opencl():
    libraries = subprocess.check_output(["ldd", BENCH], text=True)
    assert "libc.so" in libraries and "OpenCL" not in libraries


def test_a_known_fault_of_clblast_is_not_blamed_on_the_driver(bench):
    run = bench.faulty("vendor=Intel,name=Intel(R) Core(TM) i5-4590S CPU @ 3.00GHz",
                       "--only=blas/?gemm", "--only=build/empty", "--set=order=64", "--timeout=250")
    assert run.code == 0, run
    if is_older("libclblast-dev", "1.6.3"):
        assert "no fault of the driver" in run.out and "skipped" in run.statuses, run
    else:
        assert run.statuses == {"ok"}, run


def test_a_curve_has_a_point_for_each_size(bench):
    run = bench.run("--only=curve/h2d")
    assert [row["params"] for row in run.rows] == [f"bytes={256 * 4 ** i}" for i in range(10)]


def test_halves_that_a_device_does_not_claim_are_never_held_against_it(bench):
    run = bench.run("--only=compute/f16", "--only=build/empty", *sizes(values=1, steps=5),
                    driver=OCLGRIND)
    assert run.code == 0 and run.row("compute/f16")["status"] == "skipped", run
