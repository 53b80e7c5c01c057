"""Limits and telemetry: is my number normal?"""
import pytest

from conftest import sizes

COPY = ["--only=bandwidth/copy", "--set=n=100003"]


def test_limits_come_from_the_attributes_and_the_link(bench):
    run = bench.on_nvidia("--only=compute/f32", "--only=transfer/h2d-pinned",
                          *sizes(values=1, steps=8, bytes=1000))
    device = run.json["devices"][0]
    peak, transfer = run.json["results"]
    assert peak["limit"]["value"] == pytest.approx(
        256 * device["compute_units"] * device["clock_mhz"] / 1000)
    assert transfer["limit"]["value"] == pytest.approx(31.5, rel=1e-3)
    assert peak["telemetry"]["readings"]["power_w"] == 250.5


def test_without_attributes_a_peak_of_the_run_is_the_limit(bench):
    run = bench.run("--only=compute/f32", "--only=mandelbrot/f32", *sizes(values=1, width=9))
    peak, _, mandelbrot = run.json["results"]
    assert peak["limit"] is None and mandelbrot["limit"]["is_measured"]
    assert mandelbrot["limit"]["value"] == pytest.approx(peak["metrics"][0]["median"] / 8, 1e-4)


def test_a_figure_above_its_limit_is_pointed_out(bench):
    assert "above its estimated limit, from a bus of 8 bits" in bench.on_nvidia(*COPY).out


@pytest.mark.parametrize("bits, flagged", [("0x4", True), ("0x1", False)])
def test_throttling_is_flagged_but_idling_is_not(bench, bits, flagged):
    run = bench.on_nvidia(*COPY, FAKE_THROTTLE=bits)
    assert run.code == 0 and ("throttled by the power cap" in run.rows[0]["detail"]) == flagged
