"""host/*, the short rounds of a default run, and what compare makes of a busy host."""
import json
import resource

import pytest

from conftest import SMALL_ADD, limited, needs_free_addresses, sizes

NAMES = ["host/mandelbrot", "host/moveout-stack", "host/nmo", "host/sort", "host/vector-add"]


def rounds_of(result):
    return len(result["metrics"][0]["rounds"])


def test_a_run_times_the_host_before_and_after_and_gives_speed_ups(real_run, bench):
    yardsticks = {one["name"]: one for one in real_run.json["yardsticks"]}
    assert list(yardsticks) == NAMES and all(rounds_of(one) >= 2 for one in yardsticks.values())
    rows = real_run.host_rows
    assert [(row["device"], row["status"]) for row in rows] == [("", "ok")] * len(NAMES)
    line, = (line for line in real_run.out.splitlines() if line.startswith("  mandelbrot/f32"))
    shown = float(line.split("x host")[0].split()[-1])
    ratio = (float(real_run.row("mandelbrot/f32")["median"])
             / float(real_run.row("host/mandelbrot")["median"]))
    assert shown == pytest.approx(ratio, rel=0.06)
    for form in ("csv", "markdown", "gbench"):
        assert "host/sort" in bench("export", real_run.folder, "--format", form).out
    assert all(name in bench("list").out for name in NAMES)


def test_they_need_no_driver(bench, vendors):
    run = bench.run("--only", "host/*", "--skip", "host/nmo", driver=None,
                    OCL_ICD_VENDORS=vendors())
    assert run.code == 0 and [row["case"] for row in run.host_rows] == NAMES[:2] + NAMES[3:], run
    again = bench.run("--like", run.folder, driver=None, preset=())
    assert again.code == 0 and len(again.host_rows) == len(run.host_rows), again


def test_they_vouch_for_no_device(bench):
    run = bench.faulty("no-fp64", "--only", "compute/f64", "--only", "host/sort")
    assert run.code == 3 and "NOT RUN" in run.out and run.row("host/sort")["status"] == "ok", run
    assert bench("compare", run.folder, run.folder).code == 1


@needs_free_addresses
def test_they_leave_scarce_memory_to_the_cases(bench):
    run = bench.run("--only", "host/vector-add", "--only", "host/sort",
                    before=limited(resource.RLIMIT_DATA, 1 << 30))
    assert run.code == 0 and "ulimit -d" in run.row("host/vector-add")["detail"], run


@pytest.mark.parametrize("options, rounds", [([], 3), (["--rounds=2"], 2), (["--quick"], 1)])
def test_what_the_host_paces_gets_three_processes(bench, options, rounds):
    run = bench.faulty("type=gpu", "--only", "latency/*", "--only", "build/empty", "--only",
                       "mandelbrot/f32", *sizes(width=64, height=64), *options, preset=())
    found = {one["name"]: rounds_of(one) for one in run.json["results"] if one["metrics"]}
    assert found["latency/launch"] == rounds
    assert found["build/empty"] == (2 if rounds == 2 else 1)


def slowed(run, host=1.0, cases=1.0):
    for results, factor in ((run.run["yardsticks"], host), (run.run["results"], cases)):
        for metric in (metric for result in results for metric in result["metrics"]):
            scale = factor if metric["unit"] in ("ms", "us") else 1 / factor
            metric["rounds"] = [[scale * x for x in one] for one in metric["rounds"]]
    return run


def compare(bench, base, new, *options):
    outcome = bench("compare", base.save("base"), new.save("new"), "--json", *options)
    return outcome.code, json.loads(outcome.out)


@pytest.mark.parametrize("host, cases, word", [
    (1, 1.25, "REGRESSION"), (1, 2, "REGRESSION"), (1.1, 1.5, "REGRESSION"),
    (1.25, 1.25, "NO REGRESSION"), (2, 2, "NO REGRESSION"), (2, 5, "NOT COMPARABLE")])
def test_a_slower_host_excuses_as_much_as_it_may_explain(bench, forge, host, cases, word):
    code, report = compare(bench, forge(), slowed(forge(), host, cases))
    assert report["headline"].startswith(word) and code == (word != "NO REGRESSION")


def test_a_busy_host_is_named_and_leaves_it_undecided(bench, forge):
    code, report = compare(bench, forge(), slowed(forge(), 2, 2), "--strict")
    assert code == 1 and report["headline"].startswith("UNDECIDED")
    assert "a busier host may explain" in report["headline"]
    assert {"what": "the host's own speed on all cores", "base": "100%",
            "new": "50%"} in report["environment"]


def test_a_quieter_host_makes_no_driver_faster(bench, forge):
    code, report = compare(bench, slowed(forge(), 2, 2), forge())
    assert code == 0 and "faster" not in {case["verdict"] for case in report["cases"]}


@pytest.mark.parametrize("clock, verdict", [("event", "slower"), ("host", "not compared")])
def test_a_busy_host_excuses_no_kernel_that_a_gpu_has_timed(bench, forge, clock, verdict):
    new = slowed(forge().as_gpu(), host=3).scale("mandelbrot/f32", 0.1)
    code, report = compare(bench, forge().as_gpu(), new.change("mandelbrot/f32", clock=clock))
    failed = [(case["case"], case["verdict"]) for case in report["cases"] if case["fails"]]
    assert code == 1 and failed == [("mandelbrot/f32", verdict)]


def test_a_failure_of_the_machine_is_no_regression_and_no_pass(bench):
    base = bench.run(*SMALL_ADD)
    new = bench.run(*SMALL_ADD, POCL_EXTRA_BUILD_FLAGS="-Dget_global_id(d)=0")
    assert new.code == 3, new
    outcome = bench("compare", base.folder, new.folder)
    assert outcome.code == 1 and outcome.out.startswith("NOT COMPARABLE"), outcome
    assert "[build-options]" in outcome.out
