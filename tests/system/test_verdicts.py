"""OK means that all was checked, and all was well."""
import json
import shutil

import pytest

from conftest import BENCH, BUILD, FAULTY, sizes

COPY = ["--only=bandwidth/copy", "--set=n=100003"]
PINNED = ["--only=transfer/h2d-pinned", "--set=bytes=3e7"]


def assert_caution(measure, words):
    run = measure()
    verdict = next(line for line in run.out.splitlines() if line.startswith("CAUTION"))
    assert run.code == 0 and words in verdict and "\nOK" not in run.out, run
    assert measure("--strict").code == 1
    return run


def test_a_sound_run_passes_strictly_although_a_feature_is_lacking(bench):
    run = bench.faulty("no-fp64", *COPY, "--only=mandelbrot/f64", "--strict")
    assert run.code == 0 and "\nOK" in run.out and "skipped" in run.statuses, run


def test_checks_that_could_not_be_run(bench):
    run = assert_caution(lambda *more: bench.faulty("embedded", "--only=numerics/*", *more),
                         "could not be checked")
    assert "**CAUTION**" in bench("export", run.folder, "--format=markdown").out
    assert bench("report", run.folder, "--out=report").code == 0
    assert "CAUTION" in (bench.home / "report/index.html").read_text()


@pytest.mark.parametrize("case", ["bandwidth/copy", "numerics/functions"])
def test_a_case_that_fits_at_no_size(bench, case):
    assert_caution(lambda *more: bench.faulty("largest-buffer=65536", "--only", case,
                                              "--only=build/empty", *more), case)


def test_a_run_of_the_first_version_that_skipped_checks(bench, forge):
    run = forge().change("numerics/rounding", status="skipped",
                         detail="the embedded profile promises less")
    del run.run["cautions"]
    assert "**CAUTION**" in bench("export", run.save("old"), "--format=markdown").out


@pytest.mark.parametrize("bits, words", [("0x20", "temperature"), ("0x84", "the power brake")])
def test_heat_and_the_power_brake(bench, bits, words):
    assert_caution(lambda *more: bench.on_nvidia(*COPY, *more, FAKE_THROTTLE=bits),
                   f"slowed by {words}")


def test_the_power_cap_and_a_whole_link_are_normal(bench):
    assert bench.on_nvidia(*PINNED, "--strict", FAKE_THROTTLE="0x4").code == 0


def test_a_narrow_link(bench):
    assert_caution(lambda *more: bench.on_nvidia(*PINNED, *more, FAKE_NARROW_LINK="1"),
                   "8 lanes of 16")


def a_better_card(bench, folder):
    """Saves a run of a made-up GPU, a hundred times as fast as it will be. Gives the options."""
    options = ["--only=mandelbrot/f32", *sizes(width=300, height=300)]
    run = bench.faulty("type=gpu", *options).json
    for result in run["results"]:
        result["metrics"][0]["rounds"] = [[100 * result["metrics"][0]["median"]] * 6]
    folder.mkdir(parents=True)
    (folder / "run.json").write_text(json.dumps(run))
    return options


def test_a_card_well_below_the_reference_run_of_its_model(bench):
    shutil.copytree(BUILD / "bin", bench.home / "bin", ignore=shutil.ignore_patterns("*-tests"))
    options = a_better_card(bench, bench.home / "share/bench/reference/model")
    assert_caution(lambda *more: bench.faulty("type=gpu", *options, *more,
                                              program=bench.home / "bin" / BENCH.name),
                   "of the reference run of its model")


def test_a_card_below_a_baseline(bench):
    options = a_better_card(bench, bench.home / "good")
    run = bench.run(*options, "--baseline=good", driver=FAULTY, FAULTS="type=gpu")
    assert run.code == 1 and "mandelbrot/f32" in run.out.partition("Against the baseline")[2], run


def test_a_run_in_which_nothing_was_checked_does_not_pass(bench):
    run = bench.faulty("no-fp64", "--only=mandelbrot/f64")
    assert run.code == 3 and "NOT RUN" in run.out and "nothing could be checked" in run.err, run
