"""`bench fleet`."""
import csv
import io
import json

import pytest

from recorded_runs import H100, POCL_EPYC, SICK, Recorded, h100

COPY = "bandwidth/copy"


def node(forge, **facts):
    return forge().as_gpu(**facts).add_device()


def findings(bench, *options):
    outcome = bench("fleet", "runs", "--json", *options)
    found = json.loads(outcome.out)["findings"]
    return outcome.code, {(one["node"], one["finding"]) for one in found}


def test_a_healthy_fleet_is_quiet(bench, forge):
    for i in range(8):
        node(forge).scale(COPY, 1 + i / 500).save(f"runs/n{i}")
    assert findings(bench) == (0, set())


def test_each_kind_of_outlier_is_named(bench, forge):
    for i in range(6):
        node(forge).save(f"runs/n{i}")
    node(forge).scale(COPY, 0.9).save("runs/slow")
    node(forge).change(COPY, status="wrong").save("runs/wrong")
    node(forge).change(COPY, status="timeout").save("runs/failing")
    node(forge, driver_version="0.1").save("runs/old")
    forge().as_gpu().save("runs/short")
    (node(forge).save("runs/cut") / "run.json").write_text('{"format_version": 1, "pro')
    assert findings(bench) == (1, {
        ("slow", "slow"), ("wrong", "wrong"), ("failing", "failing"), ("old", "other driver"),
        ("short", "short of a device"), ("runs/cut", "damaged")})
    assert "bandwidth/copy tuned at 90%" in bench("fleet", "runs").out


def test_unlike_devices_are_not_held_against_each_other(bench, forge):
    for i in range(3):
        node(forge).save(f"runs/n{i}")
    for i in range(2):
        forge().as_gpu(name="Model 1").scale(COPY, 0.5).add_device().save(f"runs/small{i}")
    assert findings(bench) == (0, set())


def test_a_folder_without_runs_is_refused(bench):
    outcome = bench("fleet", ".")
    assert outcome.code == 2 and "no run" in outcome.err


def healthy_nodes(bench, count):
    for i in range(count):
        h100(bench).slow(1 + i / 500).save(f"runs/n{i}")


def overheating(run):
    run.result("compute/f32")["telemetry"]["throttle_reasons"] = ["temperature"]
    return run


FAULTS = {
    "not compared": lambda run: run.slow(10).each_result(sizes={"n": 5}).add_device(),
    "not compared, options": lambda run: run.change(COPY, build_options="-O0"),
    "missing cases": lambda run: run.change(COPY, status="skipped"),
    "slow": lambda run: run.samples("compute/f32", SICK),
    "unsteady": lambda run: run.samples("compute/f32", [0.5, 0.6, 1, 1, 1, 1]),
    "hot": overheating,
    "hot, not throttled": lambda run: run.readings(temperature_c=88),
    "short of link": lambda run: run.readings(pcie_width=8),
    "short of link, generation": lambda run: run.readings(pcie_generation=4),
    "short of memory": lambda run: run.facts(global_memory=70 << 30)}


@pytest.mark.parametrize("against", ["peers", "baseline"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_sick_card_is_named_by_its_address(bench, fault, against):
    healthy_nodes(bench, 5 if against == "peers" else 0)
    FAULTS[fault](h100(bench).facts(pci_address="0000:c1:00.0")).save("runs/sick")
    options = ["--baseline", H100] if against == "baseline" else []
    outcome = bench("fleet", "runs", "--json", *options)
    found = {(one["node"], one["finding"], one["pci_address"])
             for one in json.loads(outcome.out)["findings"]}
    assert (outcome.code, found) == (1, {("sick", fault.partition(",")[0], "0000:c1:00.0")})
    assert "0000:c1:00.0" in bench("fleet", "runs", *options).out


def test_a_node_that_never_ran_cases(bench):
    healthy_nodes(bench, 3)
    h100(bench).only(lambda result: not result["metrics"]).save("runs/idle")
    assert findings(bench) == (1, {("idle", "missing cases")})


@pytest.mark.parametrize("slow", [9, 14])
def test_a_majority_at_half_speed(bench, slow):
    healthy_nodes(bench, 16 - slow)
    for i in range(slow):
        h100(bench).slow(2).save(f"runs/slow{i}")
    assert findings(bench) == (1, {(f"slow{i}", "slow") for i in range(slow)})


def test_one_node_on_a_better_host_accuses_no_other(bench):
    healthy_nodes(bench, 7)
    h100(bench).slow(0.75, lambda result, metric: result["paced_by"] != "device").save("runs/best")
    assert findings(bench) == (0, set())


def test_a_cpu_that_is_slower_in_everything(bench):
    for i, factor in enumerate([1, 1.02, 1.05, 0.97, 1.35]):
        Recorded(POCL_EPYC, bench.home).slow(factor).save(f"runs/n{i}")
    assert findings(bench) == (1, {("n4", "slow")})


def test_cards_that_share_a_name_and_differ_in_compute_units(bench):
    healthy_nodes(bench, 4)
    for i in range(2):
        h100(bench).facts(compute_units=114).slow(132 / 114).save(f"runs/small{i}")
    assert findings(bench) == (0, set())


def test_a_card_without_peers_is_named_but_not_accused(bench):
    healthy_nodes(bench, 2)
    h100(bench).facts(name="Rare").save("runs/rare")
    assert findings(bench) == (0, {("rare", "no peer")})
    assert "1 device had figures with nothing to compare" in bench("fleet", "runs").out
    assert findings(bench, "--baseline", H100) == (1, {("rare", "not compared")})


def test_the_address_of_a_missing_card_is_named(bench):
    for i in range(2):
        h100(bench).add_device(pci_address="0000:c1:00.0").save(f"runs/n{i}")
    h100(bench).save("runs/short")
    finding, = json.loads(bench("fleet", "runs", "--json").out)["findings"]
    assert (finding["finding"], finding["pci_address"]) == ("short of a device", "0000:c1:00.0")


def test_only_a_baseline_shows_that_a_whole_delivery_is_slow(bench):
    for i in range(4):
        h100(bench).slow(2).save(f"runs/n{i}")
    assert findings(bench) == (0, set())
    assert findings(bench, "--baseline", "runs/n0") == (0, set())
    assert findings(bench, "--baseline", H100) == (1, {(f"n{i}", "slow") for i in range(4)})


def test_a_bad_baseline_is_refused(bench):
    healthy_nodes(bench, 2)
    killed = h100(bench)
    killed.run["state"] = "running"
    for name, run in {"killed": killed, "wrong": h100(bench).change(COPY, status="wrong"),
                      "empty": h100(bench).only(lambda result: False)}.items():
        outcome = bench("fleet", "runs", "--baseline", run.save(name))
        assert outcome.code == 2 and f"{name} cannot be a baseline" in outcome.err


def test_the_rows_of_identical_cards_can_be_told_apart(bench, forge):
    run = forge().as_gpu(pci_address="0000:00:00.0")
    for i in range(1, 4):
        run.add_device(pci_address=f"0000:0{i}:00.0")
    run.run["yardsticks"] = []
    header, *rows = csv.reader(io.StringIO(bench("export", run.save("run"), "--format=csv").out))
    assert header[-3:] == ["detail", "device_index", "pci_address"]
    assert {tuple(row[-2:]) for row in rows} == {(str(i), f"0000:0{i}:00.0") for i in range(4)}
