"""`bench compare` on runs of real devices: quiet on their noise, and awake to planted faults."""
import itertools
import json

import pytest

from recorded_runs import H100, H200_RUNS, POCL_EPYC, SICK, Recorded, named, needs_h200_runs

PAIRS = list(itertools.permutations(range(6), 2))


def failures(bench, base, new, *options):
    outcome = bench("compare", base, new, "--json", *options)
    failed = {case["label"]: case for case in json.loads(outcome.out)["cases"] if case["fails"]}
    assert outcome.code == (1 if failed else 0)
    return failed


def among_h200s(bench, *options, factor=1, wanted=named()):
    """The failures of each run, with a slowdown planted, against each of the others."""
    for i in range(6):
        Recorded(H200_RUNS / f"r{i}", bench.home).slow(factor, wanted).save(f"r{i}")
    return [failures(bench, H200_RUNS / f"r{a}", f"r{b}", *options) for a, b in PAIRS]


@needs_h200_runs
@pytest.mark.parametrize("options, most", [([], 0), (["--threshold=0.5"], 0), (["--strict"], 3)])
def test_an_unchanged_gpu_raises_no_alarm(bench, options, most):
    assert sum(map(bool, among_h200s(bench, *options))) <= most


@needs_h200_runs
@pytest.mark.parametrize("case", ["bandwidth/image", "compute/f32", "mandelbrot/f64", "blas/dgemm"])
def test_a_long_kernel_that_is_two_percent_slower(bench, case):
    for failed in among_h200s(bench, "--threshold=1", factor=1.02, wanted=named(case)):
        assert {one["case"] for one in failed.values()} == {case}


@needs_h200_runs
@pytest.mark.parametrize("factor, wanted, fewest", [
    (1 / 0.85, named("transfer/h2d-pinned", "transfer/d2h-pinned"), 27),
    (2, lambda result, metric: metric["name"] == "cold", 27),
    (2, named("latency/launch"), 24)], ids=["pinned", "cold builds", "latency"])
def test_slowdowns_that_the_host_could_hide(bench, factor, wanted, fewest):
    found = among_h200s(bench, factor=factor, wanted=wanted)
    assert sum(map(bool, found)) >= fewest
    assert not any(label.startswith(("algorithms", "blas")) for one in found for label in one)


def test_a_cpu_that_is_slower_in_everything(bench):
    new = Recorded(POCL_EPYC, bench.home).slow(1.35).save("new")
    assert any("CPU kernels together" in label for label in failures(bench, POCL_EPYC, new))
    assert not failures(bench, new, POCL_EPYC)


def test_a_neighbour_that_spoils_most_samples_of_a_cpu_case_is_no_regression(bench):
    new = Recorded(POCL_EPYC, bench.home).samples("compute/i32", [0.5, 0.5, 0.55, 0.55, 0.7, 1])
    assert not failures(bench, POCL_EPYC, new.save("new"))


@pytest.mark.parametrize("case, rounds, verdict", [
    ("compute/f32", [SICK], "slower"),
    ("compute/f32", [[share] for share in SICK], "slower"),
    ("compute/f32", [[0.5, 0.6, 1, 1, 1, 1]], "unsteady"),
    ("compute/f32", [[1], [1], [0.7], [0.8], [1], [1]], "unsteady"),
    ("transfer/h2d-pinned", [SICK], "slower"),
    ("transfer/h2d-pinned", [[0.6, 0.6, 0.65, 0.65, 0.7, 1]], "slower")])
def test_growing_scatter_is_never_a_reason_to_pass(bench, case, rounds, verdict):
    new = Recorded(H100, bench.home).samples(case, *rounds).save("new")
    failed, = failures(bench, H100, new).values()
    assert (failed["case"], failed["verdict"]) == (case, verdict)


@pytest.mark.parametrize("share, reason, fails", [
    (0.97, "the power cap", False), (0.9, "the power cap", True), (0.97, "temperature", True)])
def test_the_power_cap_excuses_a_little_and_heat_nothing(bench, share, reason, fails):
    new = Recorded(H100, bench.home).samples("compute/f32", [share] * 6)
    telemetry = new.result("compute/f32")["telemetry"]
    telemetry["throttle_reasons"] = [reason]
    telemetry["readings"]["clock_mhz"] = share * new.device["clock_mhz"]
    failed = failures(bench, H100, new.save("new"), "--threshold=1")
    assert bool(failed) == fails and all(reason in one["detail"] for one in failed.values())


def test_the_headline_says_what_could_have_been_seen_and_that_is_true(bench):
    report = json.loads(bench("compare", POCL_EPYC, POCL_EPYC, "--json").out)
    kernels, = (kind for kind in report["sensitivity"] if kind["kind"] == "CPU kernels")
    least = kernels["together_percent"]
    assert f"{least:.0f}% in all CPU kernels together" in report["headline"]
    for percent in (least - 1, least + 1):
        new = Recorded(POCL_EPYC, bench.home).slow(1 + percent / 100).save(str(percent))
        assert bool(failures(bench, POCL_EPYC, new)) == (percent > least)
