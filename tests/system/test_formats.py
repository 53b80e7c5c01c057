"""Files of format 1 stay readable, and a format can gain keys."""
import csv
import io
import json
import shutil

import pytest

from conftest import FAULTY, ROOT, read_rows

FORMAT_1 = ROOT / "tests/fixtures/format-1"
RIGHT, WRONG = FORMAT_1 / "right", FORMAT_1 / "wrong"
AS_IN_THE_FIXTURES = {"driver": FAULTY, "FAULTS": "name=Fixture device"}


def stored(folder):
    return json.loads((folder / "run.json").read_text())


def subjects(results):
    return {(result["name"], result["variant"]) for result in results}


@pytest.mark.parametrize("folder", [RIGHT, WRONG], ids=["right", "wrong"])
def test_export_gives_every_stored_cell(bench, folder):
    exported = list(csv.DictReader(io.StringIO(bench("export", folder, "--format=csv").out)))
    rows = read_rows(folder)
    assert len(exported) == len(rows)
    for row, again in zip(rows, exported):
        for column, cell in row.items():
            # The stored figures were made before their samples were rounded.
            if column in ("median", "low", "high") and cell:
                assert float(again[column]) == pytest.approx(float(cell), rel=1e-4)
            else:
                assert again[column] == cell


def test_compare_judges_every_case(bench):
    outcome = bench("compare", RIGHT, RIGHT, "--json")
    cases = json.loads(outcome.out)["cases"]
    assert outcome.code == 0
    assert {(case["case"], case["variant"]) for case in cases} >= subjects(stored(RIGHT)["results"])
    assert "1 newly wrong" in bench("compare", RIGHT, WRONG).out


def test_fleet_reads_both(bench):
    report = json.loads(bench("fleet", FORMAT_1, "--json").out)
    found = {one["finding"] for one in report["findings"]}
    assert report["nodes"] == 2 and "wrong" in found and "damaged" not in found


def test_report_shows_every_case_and_the_picture(bench):
    assert bench("report", RIGHT, "--out=report").code == 0
    page = (bench.home / "report/index.html").read_text()
    assert all(name in page for name in ("bandwidth/copy", "mandelbrot/f32", "build/empty"))
    assert list((bench.home / "report/plots").glob("*picture*"))


def test_like_repeats_cases_sizes_and_tuning(bench):
    run = bench.run("--like", RIGHT, "--rounds=1", preset=(), **AS_IN_THE_FIXTURES)
    assert run.code == 0, run
    repeated = {(result["name"], result["variant"]): result for result in run.json["results"]}
    for result in stored(RIGHT)["results"]:
        again = repeated[result["name"], result["variant"]]
        assert again["sizes"] == result["sizes"]
        assert again["tuning"].items() >= result["tuning"].items()


def test_the_tuning_file_is_used(bench):
    file = shutil.copy(FORMAT_1 / "tuning.json", bench.home)
    entry, = json.loads((FORMAT_1 / "tuning.json").read_text())["entries"]
    run = bench.run("--tuning", file, "--only", entry["name"],
                    *(f"--set={key}={value}" for key, value in entry["sizes"].items()),
                    **AS_IN_THE_FIXTURES)
    tuned, = (result for result in run.json["results"] if result["variant"] == "tuned")
    assert tuned["tuning_source"] == "tune" and tuned["tuning"].items() >= entry["tuning"].items()


def records_of(run):
    result = next(result for result in run["results"] if result["name"] == "bandwidth/copy")
    return {"run": run, "host": run["host"], "driver": run["drivers"][0],
            "device": run["devices"][0], "result": result, "metric": result["metrics"][0],
            "telemetry": result["telemetry"], "compiled": result["compiled"]}


def export(bench, run):
    (bench.home / "edited.json").write_text(json.dumps(run))
    return bench("export", "edited.json", "--format=csv")


NEEDED = {"run": {"format_version", "drivers", "devices", "results"},
          "result": {"device", "name", "status"}, "metric": {"name", "unit", "rounds"}}


@pytest.mark.parametrize("record", records_of(stored(RIGHT)))
def test_a_key_may_be_absent_unless_no_default_can_stand_for_it(bench, record):
    for key in records_of(stored(RIGHT))[record]:
        run = stored(RIGHT)
        del records_of(run)[record][key]
        outcome = export(bench, run)
        if key in NEEDED.get(record, ()):
            assert outcome.code == 2 and "edited.json" in outcome.err, key
            assert key.rstrip("s") in outcome.err
        else:
            assert outcome.code == 0 and "bandwidth/copy" in outcome.out, (key, outcome)


def test_unknown_keys_are_ignored(bench):
    run = stored(RIGHT)
    for record in records_of(run).values():
        record["added_later"] = [1]
    assert export(bench, run).out == export(bench, stored(RIGHT)).out != ""


@pytest.mark.parametrize("run, cause", [
    ({"format_version": 1}, "it has no results"),
    ({**stored(RIGHT), "host": 7}, "host: type must be object"),
    (json.loads((FORMAT_1 / "tuning.json").read_text()), "it has no results")],
    ids=["bare", "mistyped", "tuning"])
def test_what_is_no_run_is_refused(bench, run, cause):
    outcome = export(bench, run)
    assert outcome.code == 2 and "edited.json" in outcome.err and cause in outcome.err, outcome
