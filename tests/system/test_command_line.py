"""Options, messages and the run folder."""
import getpass
import json
import os
import pty
import re
import socket
import subprocess

import pytest

from conftest import BENCH, FAULTY, POCL, ROOT, SMALL_ADD, wait_until

CHECK = ["--only", "numerics/constants"]


@pytest.mark.parametrize("args, words", [
    (["--frobnicate"], "--frobnicate"),
    (["--full"], "excludes"),
    (["--rounds=0"], "--rounds"),
    (["--timeout=0"], "--timeout"),
    (["--device=radeon"], "no such device; there is 0 ("),
    (["--only=nothing"], "bench list"),
    (["--only=mandelbrot"], "'mandelbrot/*'"),
    (["--skip=*"], "no case to run"),
    (["--set=depth=3"], "no selected case has the key depth"),
    (["--set=n=0"], "whole number"),
    (["--set=n=6e10"], "largest buffer"),
    (["--set=width=1e9"], "limit is 16777216"),
    (["--set=traces-in=1e6", "--set=traces-out=1e6"], "does not fit device 0"),
    (["--expect=gpu"], "gpu=8"),
    (["--driver=/nowhere/x.icd"], "no such library"),
])
def test_bad_usage_names_the_cause_and_writes_nothing(bench, args, words):
    run = bench.run(*args)
    assert run.code == 2 and words in run.err and not run.out, run
    assert not run.folder.exists()


def test_list_explains_every_case_that_runs(bench, real_run):
    listed, run = bench("list").out, real_run
    assert run.statuses == {"ok"}, run
    cases = {row["case"] for row in run.rows}
    assert {"numerics/constants", "numerics/constants-locale", "build/empty"} <= cases
    assert "build/mandelbrot" not in cases
    assert all(case in listed for case in cases)
    assert all(re.sub("numerics/.*", "numerics/*", case) in run.out for case in cases)
    assert "\033" not in run.out + run.err


def test_the_csv_has_the_documented_columns(bench):
    header = (bench.run(*CHECK).folder / "results.csv").read_bytes().split(b"\r\n")[0]
    assert header == (b"host,platform,device,driver_version,case,variant,params,metric,unit,"
                      b"median,low,high,samples,status,detail,device_index,pci_address")


def test_a_run_says_where_it_came_from(bench):
    run = bench.run(*SMALL_ADD, POCL_AFFINITY="0", SECRET_TOKEN="x").json
    assert run["format_version"] == 1 and run["environment"]["POCL_AFFINITY"] == "0"
    assert "SECRET_TOKEN" not in run["environment"]
    assert os.path.exists(run["drivers"][0]["file"]) and "libOpenCL" in run["drivers"][0]["loader"]
    assert all(result["kernel_hash"] for result in run["results"] if result["variant"] == "tuned")


def test_an_earlier_run_is_never_touched(bench):
    first = bench.run(*CHECK)
    before = first.json
    second = bench("run", *CHECK, "--out", first.folder)
    assert second.code == 2 and "already holds a run" in second.err and first.json == before


def test_runs_started_together_get_a_folder_each(bench):
    processes = [bench.start("run", "--driver", POCL, *CHECK) for _ in range(3)]
    assert [(process.communicate(), process.returncode)[1] for process in processes] == [0, 0, 0]
    assert len(list(bench.home.glob("results/*/run.json"))) == 3


def test_out_expands_node_and_time(bench):
    bench("run", "--driver", POCL, *CHECK, "--out=runs/%h/%t", SLURMD_NODENAME="n1")
    assert list(bench.home.glob("runs/n1/20*/run.json"))


def test_rounds_are_stored_apart(bench):
    run = bench.run("--only=bandwidth/copy", "--set=n=1000", "--rounds=3")
    rounds = run.json["results"][0]["metrics"][0]["rounds"]
    assert len(rounds) == 3 and int(run.rows[0]["samples"]) == sum(map(len, rounds))


def test_like_repeats_cases_sizes_and_tuning(bench):
    def plan(run):
        return [(r["name"], r["variant"], r["sizes"], r["tuning"]) for r in run.json["results"]]

    first = bench.run(*SMALL_ADD, "--only=mandelbrot/f32", "--set=width=9")
    assert plan(bench.run("--like", first.folder, preset=())) == plan(first)
    resaved = bench.home / "resaved.json"
    resaved.write_text(json.dumps(first.json, indent=4), encoding="utf-8-sig", newline="\r\n")
    assert plan(bench.run("--like", resaved, preset=())) == plan(first)
    refused = bench.run("--like", bench.retuned(first, {"group": 3}), preset=())
    assert refused.code == 0 and "not used: group=3" in refused.out, refused


@pytest.mark.parametrize("text, words", [
    ('{"format_version": 1, "program', "parse error"), ("[]", "no format_version"),
    ('{"format_version": 99}', "upgrade bench"), ("[" * 100000, "nested deeper")],
    ids=["truncated", "no run", "newer", "deep"])
def test_a_damaged_run_file_is_named(bench, text, words):
    (bench.home / "bad.json").write_text(text)
    run = bench.run("--like=bad.json", preset=())
    assert run.code == 2 and "bad.json" in run.err and words in run.err


def test_anonymous_runs_hold_nothing_local(bench):
    run = bench.faulty("chatter", *SMALL_ADD, "--anonymous", "--driver=libvanished.so",
                       LD_LIBRARY_PATH=str(bench.home))
    stored = "".join(path.read_text() for path in run.folder.rglob("*") if path.is_file())
    assert "chatter" in stored
    for secret in (str(bench.home), FAULTY, "/home/", "/usr/", f'"{socket.gethostname()}"',
                   f'"{getpass.getuser()}"'):
        assert secret not in stored


def test_a_hostile_device_name_stays_text(bench):
    run = bench.faulty('name==cmd|"x"\033[2J\udcff<b>', *CHECK)
    assert run.rows[0]["device"] == '\'=cmd|"x" [2J\ufffd<b>'
    assert run.json["devices"][0]["name"].startswith("=cmd") and "\033" not in run.out


def test_a_terminal_gets_progress_and_colour(bench):
    ours, theirs = pty.openpty()
    subprocess.run([BENCH, "run", "--driver", POCL, *CHECK], stdout=theirs, stderr=theirs,
                   cwd=bench.home, env=bench.environment({"TERM": "xterm", "NO_COLOR": ""}),
                   check=True)
    shown = os.read(ours, 65536).decode()
    assert "[1/1] numerics/constants: build" in shown and "\033[32m" in shown


@pytest.mark.parametrize("folder", sorted((ROOT / "results/reference").glob("*/")), ids=str)
def test_reference_runs_still_open(bench, folder):
    assert bench.run("--like", folder, *CHECK, preset=()).code == 0


def test_two_runs_at_once_say_that_they_share_a_device(bench):
    holder = bench.start("run", "--driver", FAULTY, *SMALL_ADD, "--out=held", FAULTS="hang=launch")
    wait_until(lambda: len(bench.processes()) >= 3)
    run = bench.run("--only=bandwidth/copy", "--set=n=1000")
    holder.terminate()
    holder.communicate()
    assert run.code == 0 and "another bench run" in run.err, run
    assert "device shared" in run.row("bandwidth/copy")["detail"]


def test_output_is_the_same_under_a_comma_locale(bench, real_run):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", bench.home / "de_DE"], check=True)
    german = {"LOCPATH": str(bench.home), "LC_ALL": "de_DE"}
    assert bench("%.1f", "2", program="/usr/bin/printf", **german).out == "2,0"
    for args in (["compare", "--threshold=2.5", real_run.folder, real_run.folder],
                 *(["export", real_run.folder, "--format", form]
                   for form in ("csv", "markdown", "gbench"))):
        assert bench(*args, **german).out == bench(*args).out != ""
    run = bench.run("--only=bandwidth/copy", "--set=n=1.5e3", **german)
    assert run.code == 0 and float(run.rows[0]["median"]) > 0 and not re.search(r"\d,\d", run.out)
