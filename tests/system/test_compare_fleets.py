"""`bench compare` of two fleets' folders, before and after a roll-out."""
import json
from xml.etree import ElementTree

from recorded_runs import H100, h100, named


def failures(bench):
    outcome = bench("compare", "before", "after", "--json")
    return outcome.code, {(case["node"], case["verdict"])
                          for case in json.loads(outcome.out)["cases"] if case["fails"]}


def test_each_node_is_held_against_its_own_run(bench):
    for i in range(4):
        h100(bench).slow(1 + i).save(f"before/n{i}")
        h100(bench).slow(1 + i).facts(driver_version="600").save(f"after/n{i}")
    (bench.home / "after/n0").rename(bench.home / "after/n0-later")
    assert failures(bench) == (0, set())
    shown = bench("compare", "before", "after").out
    assert "0 of 4 nodes named" in shown and shown.count("-> 600") == 1


def test_nodes_that_are_slower_gone_new_or_damaged_are_named(bench):
    for name in ("fine", "slow", "gone", "cut"):
        h100(bench).save(f"before/{name}")
    for name in ("fine", "cut", "added"):
        h100(bench).save(f"after/{name}")
    (bench.home / "after/cut/run.json").write_text("{")
    h100(bench).slow(1.1, named("compute/f32")).save("after/slow")
    assert failures(bench) == (1, {("slow", "slower"), ("gone", "missing"), ("cut", "incomplete"),
                                   ("added", "not compared")})
    shown = bench("compare", "before", "after", "--junit=j.xml").out
    assert "slow, device 0: NVIDIA H100 80GB HBM3 at 0000:" in shown and "fine" not in shown
    suites = ElementTree.parse(bench.home / "j.xml").findall("testsuite")
    assert sorted(suite.get("failures") for suite in suites) == ["0", "1", "1", "1", "1"]


def test_a_slowdown_too_small_for_any_node_shows_over_all(bench):
    for i in range(40):
        h100(bench).save(f"before/n{i}")
        h100(bench).slow(1.15, named("transfer/h2d-pinned")).save(f"after/n{i}")
    assert failures(bench) == (1, {("", "slower")})


def test_a_run_and_a_fleet_are_refused_with_advice(bench):
    h100(bench).save("after/n0")
    outcome = bench("compare", H100, "after")
    assert outcome.code == 2 and "--baseline" in outcome.err
