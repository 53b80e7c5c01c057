"""`bench tune`, and what later runs make of its file."""
import json

import pytest

from conftest import FAULTY, POCL

COPY = ["--only=bandwidth/copy", "--set=n=100003"]


def write_tuning(bench, real_run, tuning):
    device = real_run.json["devices"][0]
    file = bench.home / "config/bench/tuning.json"
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps({"format_version": 1, "entries": [
        {"platform": device["platform"], "device": device["name"], "name": "bandwidth/copy",
         "variant": "tuned", "sizes": {"n": 100003}, "tuning": tuning}]}))
    return file


def test_a_run_uses_and_records_the_tuning_at_its_sizes_only(bench, real_run):
    write_tuning(bench, real_run, {"steps": 2})
    result = bench.run(*COPY).json["results"][0]
    assert (result["tuning"]["steps"], result["tuning_source"]) == (2, "tune")
    for other in ("--no-tuning", "--set=n=7"):
        assert bench.run(*COPY, other).json["results"][0]["tuning_source"] == "default"


@pytest.mark.parametrize("planted", ["*(volatile global int*)0 = 0;", "return;"],
                         ids=["crash", "wrong"])
def test_bad_candidates_are_survived_and_never_kept(bench, real_run, planted):
    file = write_tuning(bench, real_run, {"steps": 2})
    steps = next(result["tuning"]["steps"] for result in real_run.json["results"]
                 if result["name"] == "bandwidth/read")
    loop = "FOR_EACH_VECTOR (i"
    fault = f"replace={loop}>\n#if STEPS != {steps}\n{planted}\n#endif\n{loop}"
    file.write_text(file.read_text().replace("copy", "read"))
    tune = bench("tune", "--driver", FAULTY, "--only=bandwidth/read", COPY[1], "--budget=6",
                 FAULTS=fault)
    assert tune.code == 0 and "wrong or failed" in tune.out, tune
    # The stored tuning was a bad one. It is gone, or a sound one has taken its place.
    assert [entry["tuning"]["steps"] for entry in json.loads(file.read_text())["entries"]] == (
        [] if "the defaults stay" in tune.out else [steps])
    run = bench.faulty(fault, "--only=bandwidth/read", COPY[1])
    assert run.statuses == {"ok"} and run.json["results"][0]["tuning"]["steps"] == steps


def test_a_damaged_tuning_file_is_named_and_kept(bench, real_run):
    file = write_tuning(bench, real_run, {})
    file.write_text("{")
    for command in ("run", "tune"):
        outcome = bench(command, "--driver", POCL, *COPY)
        assert outcome.code == 2 and "tuning.json" in outcome.err and file.read_text() == "{"


def test_tune_names_the_run_that_will_use_what_it_found(bench):
    tune = bench("tune", "--driver", POCL, "--quick", *COPY, "--budget=0.1")
    assert tune.code == 0 and "`bench run --quick --set n=100003` uses it" in tune.err, tune


def test_tuning_that_is_not_used_is_pointed_out(bench, real_run):
    file = write_tuning(bench, real_run, {"steps": 2})
    assert "bandwidth/copy (n=100003), as it was found at other" in bench.run(
        COPY[0], "--set=n=7").err
    assert "has no tuning for this device" in bench.run(
        "--only=bandwidth/read", "--set=n=7", "--tuning", file).err
    assert "note: for" not in bench.run(*COPY, "--tuning", file).err


def test_a_misspelt_key_is_pointed_out(bench, real_run):
    write_tuning(bench, real_run, {"widht": 8})
    run = bench.run(*COPY)
    assert "not used: widht=8" in run.out and run.json["results"][0]["tuning_source"] == "default"
