"""`bench compare` and `bench ab`."""
import json
from xml.etree import ElementTree

import pytest

from conftest import FAULTY, POCL

COPY = "bandwidth/copy"


def compare(bench, base, new, *options):
    folders = base.save("base"), new.save("new")
    outcome = bench("compare", *folders, "--json", *options)
    return outcome.code, json.loads(outcome.out)


def odd_ones(report):
    return {(case["case"], case["verdict"]) for case in report["cases"]
            if case["verdict"] not in ("same", "within noise", "inconclusive")}


@pytest.mark.parametrize("factor, options, verdict, code", [
    (1, [], "same", 0), (0.99, [], "same", 0), (0.9, [], "slower", 1), (1.1, [], "faster", 0),
    (0.96, [], "inconclusive", 0), (0.96, ["--threshold=2"], "slower", 1),
    (0.9, ["--threshold=20"], "same", 0)])
def test_verdicts_on_speed(bench, forge, factor, options, verdict, code):
    found, report = compare(bench, forge().as_gpu(), forge().as_gpu().scale(COPY, factor), *options)
    case = next(case for case in report["cases"] if case["case"] == COPY)
    assert (found, case["verdict"], case["ratio"]) == (code, verdict, factor)
    assert case["low"] < factor < case["high"]


@pytest.mark.parametrize("factor, verdict, strict_code", [(0.9, "within noise", 0),
                                                          (0.7, "inconclusive", 1)])
def test_one_process_on_a_cpu_proves_little_and_strict_fails_on_suspicion(bench, forge, factor,
                                                                          verdict, strict_code):
    code, report = compare(bench, forge(), forge().scale(COPY, factor))
    assert (code, report["cases"][0]["case"], report["cases"][0]["verdict"]) == (0, COPY, verdict)
    assert bench("compare", "base", "new", "--strict").code == strict_code


def test_a_longer_time_is_slower(bench, forge):
    code, report = compare(bench, forge(), forge().scale("build/empty", 5))
    assert code == 1 and odd_ones(report) == {("build/empty", "slower")}


@pytest.mark.parametrize("status, verdict", [("wrong", "newly wrong"), ("crashed", "newly failing"),
                                             ("skipped", "missing")])
def test_a_case_that_no_longer_passes(bench, forge, status, verdict):
    code, report = compare(bench, forge(), forge().change(COPY, status=status))
    assert code == 1 and odd_ones(report) == {(COPY, verdict)}
    assert bench("compare", "new", "base").code == 0


@pytest.mark.parametrize("status, verdict", [("wrong", "still wrong"),
                                             ("crashed", "still failing")])
def test_a_case_that_fails_in_both_runs(bench, forge, status, verdict):
    code, report = compare(bench, *(forge().change(COPY, status=status) for _ in range(2)))
    assert code == 1 and odd_ones(report) == {(COPY, verdict)}


def killed(forgery):
    forgery.run.update(state="running", results=forgery.run["results"][:3])


def emptied(forgery):
    forgery.run["results"] = []


def without_devices(forgery):
    forgery.run.update(results=[], devices=[])


def crashed_in_timing(forgery):
    for result in forgery.run["results"]:
        if result["metrics"]:
            result.update(status="crashed", metrics=[], limit=None)


def all_skipped(forgery):
    for result in forgery.run["results"]:
        result.update(status="skipped", metrics=[], limit=None)


@pytest.mark.parametrize("spoil", [killed, emptied, without_devices, crashed_in_timing,
                                   all_skipped])
def test_a_side_without_evidence_passes_nothing(bench, forge, spoil):
    base = forge()
    spoil(base)
    code, report = compare(bench, base, forge())
    assert (code, report["cases"][0]["verdict"]) == (1, "incomplete")
    assert report["headline"].startswith("NOT COMPARABLE")
    assert bench("compare", "new", "base").code == bench("compare", "base", "base").code == 1


@pytest.mark.parametrize("fields, words, advice", [
    ({"sizes": {"n": 5}}, "size n: 100003 -> 5", "--like"),
    ({"kernel_hash": "0"}, "kernel", "one version of bench"),
    ({"build_options": "-cl-fast-relaxed-math"}, "-> -cl-fast", "one version of bench"),
    ({"tuning": {"group": 2}}, "tuning group: 1 -> 2", "--like")])
def test_other_work_is_not_compared(bench, forge, fields, words, advice):
    code, report = compare(bench, forge(), forge().change(COPY, **fields))
    worst = report["cases"][0]
    assert (code, worst["verdict"], worst["ratio"]) == (1, "not compared", None)
    assert words in worst["detail"] and advice in worst["detail"]


def test_a_changed_fingerprint_is_shown(bench, forge):
    new = forge()
    new.result("numerics/fingerprint")["observed"]["fingerprint"]["subnormals"] = "mangled"
    code, report = compare(bench, forge(), new)
    assert code == 0 and odd_ones(report) == {("numerics/fingerprint", "changed")}


def test_it_leads_with_verdict_and_environment_and_points_to_causes(bench, forge):
    new = forge().as_gpu(driver_version="9.9").scale(COPY, 0.5)
    new.result(COPY)["telemetry"]["throttle_reasons"] = ["temperature"]
    new.result(COPY)["compiled"].update(binary_hash="beef", resources={"private bytes": 640})
    shown = bench("compare", forge().as_gpu().save("base"), new.save("new")).out
    assert shown.startswith("REGRESSION: 1 slower") and "-> 9.9" in shown.splitlines()[2]
    assert all(cause in shown for cause in ("-> temperature", "-> beef", "-> 640"))


def test_devices_are_matched_by_identity_not_by_index_or_name(bench, forge):
    base = forge().as_gpu(uuid="a").add_device(uuid="b").scale(COPY, 0.5)
    new = forge().as_gpu(uuid="b", name="Renamed").scale(COPY, 0.5).add_device(uuid="a")
    code, report = compare(bench, base, new.scale(COPY, 2))
    assert code == 0 and not odd_ones(report)


def test_a_vanished_device_fails(bench, forge):
    code, report = compare(bench, forge().as_gpu(uuid="a").add_device(uuid="b"),
                           forge().as_gpu(uuid="a"))
    assert code == 1 and {verdict for _, verdict in odd_ones(report)} == {"missing"}


@pytest.mark.parametrize("name", ["Model 9", "Renamed"])
def test_one_gpu_vouches_for_all_eight_of_a_node(bench, forge, name):
    node = forge().as_gpu(name=name, pci_address="0000:00:00.0")
    for i in range(1, 8):
        node.add_device(pci_address=f"0000:0{i}:00.0")
    code, report = compare(bench, forge().as_gpu(), node.scale(COPY, 0.5))
    assert code == 1 and odd_ones(report) == {(COPY, "slower")}
    assert [case["pci_address"] for case in report["cases"] if case["fails"]] == ["0000:07:00.0"]
    assert len({case["device"] for case in report["cases"] if case["ratio"]}) == 8
    assert f"Device 7: {name} at 0000:07:00.0" in bench("compare", "base", "new").out


def test_junit_and_markdown_keep_a_name_as_text(bench, forge):
    name = '<b>&"|x'
    base, new = forge().as_gpu(name=name), forge().as_gpu(name=name).scale(COPY, 0.5)
    outcome = bench("compare", base.save("base"), new.save("new"), "--markdown", "--junit=j.xml")
    suite = ElementTree.parse(bench.home / "j.xml").find("testsuite")
    assert suite.get("name").endswith(name) and suite.get("failures") == "1"
    assert suite.find("testcase/failure/..").get("name") == "bandwidth/copy tuned"
    assert r'\<b\>\&"\|x' in outcome.out and "| slower | bandwidth/copy tuned |" in outcome.out


def test_a_damaged_run_is_named(bench, forge):
    (forge().save("new") / "run.json").write_text('{"format_version": 1}')
    outcome = bench("compare", forge().save("base"), "new")
    assert outcome.code == 2 and "new/run.json" in outcome.err and not outcome.out


def ab(bench, faults, *args, **env):
    return bench("ab", "--base", POCL, "--new", FAULTY, "--quick", "--out=ab", "--set=n=1000",
                 *args, FAULTS=faults, **env)


def test_ab_saves_both_runs_and_gives_the_verdict_of_compare(bench):
    outcome = ab(bench, "flip-bit=kernel", "--only=bandwidth/[cw]*[ye]", FAULT_KERNEL="write_words")
    assert outcome.code == 1 and "1 newly wrong" in outcome.out, outcome
    assert outcome.out == bench("compare", "ab/base", "ab/new").out


def test_ab_spends_no_round_on_a_decided_case(bench):
    assert ab(bench, "", "--only", COPY, "--threshold=1e30").code == 0
    for side in ("base", "new"):
        run = json.loads((bench.home / "ab" / side / "run.json").read_text())
        assert len(run["results"][0]["metrics"][0]["rounds"]) == 2


def test_ab_fails_a_new_driver_that_does_not_load(bench):
    outcome = ab(bench, "crash=load", "--only", COPY)
    assert outcome.code == 1 and "SIGSEGV" in outcome.out and "missing" in outcome.out, outcome


@pytest.mark.parametrize("faults, options, words", [
    ("crash=launch", [], "still failing"), ("flip-bit=kernel", [], "still wrong"),
    ("", ["--expect", "gpu=8"], "expected gpu=8")])
def test_ab_fails_where_both_sides_do(bench, faults, options, words):
    outcome = bench("ab", "--base", FAULTY, "--new", FAULTY, "--quick", "--out=ab", "--set=n=1000",
                    "--only", COPY, "--rounds=2", *options, FAULTS=faults)
    assert outcome.code == 1 and outcome.out.startswith("FAILED ON BOTH SIDES"), outcome
    assert words in outcome.out


def test_ab_misses_a_case_that_does_not_fit_the_new_driver(bench):
    outcome = ab(bench, "largest-buffer=1000", "--only", COPY)
    assert outcome.code == 1 and "1 missing" in outcome.out, outcome
    assert "largest buffer" in outcome.out


@pytest.mark.parametrize("size", [1e300, -1, 0.5])
def test_a_size_that_is_no_count_is_refused(bench, forge, size):
    run = forge().change(COPY, sizes={"n": size}).save("run")
    outcome = bench("compare", run, run)
    assert outcome.code == 2 and "is not a count" in outcome.err


def test_a_value_of_the_wrong_type_is_named_by_its_key(bench, forge):
    run = forge().change(COPY, status=7).save("run")
    outcome = bench("compare", run, run)
    assert outcome.code == 2 and "results: status: type must be string" in outcome.err, outcome
