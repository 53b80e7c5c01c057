"""A sound driver is not blamed for the machine that it runs on, nor for our own faults."""
import json
import os
import resource
import signal
import subprocess
import time

import pytest

from conftest import (BENCH, FAULTY, POCL, compile_c, limited, needs_free_addresses, read_rows,
                      sizes, wait_until)

CHECKS = ["--only=numerics/constants*", "--only=build/empty"]
CONSTANTS = "--only=numerics/constants"

needs_mounts = pytest.mark.skipif(
    subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode != 0,
    reason="this user may make no mount namespace")


def after(bench, script, command, *args, **env):
    """Runs bench where `script` has run, with mounts of its own."""
    folder = bench.new_folder()
    out = ["--out", folder] if command == "run" else []
    return bench("-rm", "sh", "-ec", f'{script}\nexec "$@"', "sh", BENCH, command, "--driver", POCL,
                 *out, *args, program="unshare", folder=folder, **env)


def mounted(folder, options):
    fill = f"; head -c 1000000 /dev/zero >{folder}/filling || true" if "size" in options else ""
    return f"mkdir -p {folder}; mount -t tmpfs -o {options} tmpfs {folder}{fill}"


def findings(outcome):
    return [(one["id"], one["severity"]) for one in json.loads(outcome.out)["findings"]
            if one["severity"] != "note"]


def finding_of(run):
    return next(result["finding"] for result in run.json["results"] if result["finding"])


FLAWS = [("noexec", "noexec"), ("size=64k", "is full"), ("ro", "cannot be written")]


@needs_mounts
@pytest.mark.parametrize("options, words", FLAWS)
def test_a_temporary_folder_that_does_not_work_is_passed_over(bench, options, words):
    run = after(bench, mounted("tmp", options), "run", *CHECKS)
    assert run.code == 0 and run.statuses == {"ok"} and words in run.err, run
    assert "Healthy" in after(bench, mounted("tmp", options), "doctor").out


@pytest.mark.parametrize("name", ["a:b", "a b", "it's", "absent/", "/".join(["y" * 200] * 5)],
                         ids=lambda name: name[:8])
def test_an_odd_temporary_folder(bench, name):
    if not name.endswith("/"):
        (bench.home / name).mkdir(parents=True)
    run = bench.run(*CHECKS, TMPDIR=str(bench.home / name))
    assert run.code == 0 and run.statuses == {"ok"}, run


@needs_mounts
def test_no_temporary_folder_that_works(bench):
    script = "; ".join(f"mount --bind {folder} {folder}; mount -o remount,bind,noexec {folder}"
                       for folder in ("/tmp", "/var/tmp", "/dev/shm"))
    if BENCH.is_relative_to("/tmp") or BENCH.is_relative_to("/var/tmp"):
        script += f"; mount --bind {BENCH.parent} {BENCH.parent}" + (
            f"; mount -o remount,bind,exec {BENCH.parent}")
    run = after(bench, script, "run", "--only=build/empty", TMPDIR="/tmp", HOME="/tmp",
                XDG_RUNTIME_DIR="")
    assert run.code == 3 and finding_of(run) == "temp-folder" and "noexec" in run.out, run
    assert "vendor" not in run.out


def assert_worked_around(launch, finding, words):
    run = launch("run", *CHECKS)
    assert run.code == 0 and run.statuses == {"ok"}, run
    assert "CAUTION" in run.out and f"[{finding}]" in run.out and words in run.out, run
    doctor = launch("doctor", "--json")
    assert (doctor.code, findings(doctor)) == (0, [(finding, "warning")]) and words in doctor.out


@needs_mounts
@pytest.mark.parametrize("variable", ["HOME", "XDG_CACHE_HOME"])
@pytest.mark.parametrize("options, words", FLAWS)
def test_a_cache_that_the_driver_cannot_use(bench, variable, options, words):
    script = "unset XDG_CACHE_HOME; " + mounted("home", options) + f"; export {variable}=$PWD/home"
    assert_worked_around(lambda *args: after(bench, script, *args), "cache", words)


def plainly(bench, *prefix, **env):
    def launch(command, *args):
        folder = bench.new_folder()
        out = ["--out", folder] if command == "run" else []
        return bench(*prefix, BENCH, command, "--driver", POCL, *out, *args, program="env",
                     folder=folder, **env)

    return launch


def test_a_home_that_is_missing(bench):
    assert_worked_around(plainly(bench, "-u", "XDG_CACHE_HOME", HOME="/proc/nobody"), "cache",
                         "/proc/nobody")


def test_a_damaged_cache(bench):
    launch = plainly(bench, POCL_CACHE_DIR=str(bench.home / "cache"))
    assert launch("run", CONSTANTS).code == 0
    for library in (bench.home / "cache").rglob("*.so"):
        library.write_text("damaged")
    assert_worked_around(launch, "cache", "is damaged")


def test_an_empty_environment(bench):
    launch = plainly(bench, "-i", f"TMPDIR={bench.temp}", f"POCL_CACHE_DIR={bench.home}/cache")
    run = launch("run", *CHECKS)
    assert run.code == 0 and run.statuses == {"ok"}, run
    if "[linker]" not in run.out:
        pytest.skip("this PoCL finds its linker without a PATH")
    assert findings(launch("doctor", "--json")) == [("linker", "warning")]


@needs_mounts
def test_no_linker_at_all(bench):
    script = """mkdir -p upper work
                mount -t overlay -o lowerdir=/usr/bin,upperdir=upper,workdir=work overlay /usr/bin
                rm -f /usr/bin/ld /usr/bin/*-ld"""
    run = after(bench, script, "run", "--only=build/empty", PATH="/usr/bin")
    if not run.folder.exists():
        pytest.skip("no overlay can be mounted here")
    assert run.code == 3 and finding_of(run) == "linker", run
    assert 'Executable "ld" doesn' in run.out and "not the device" in run.out
    assert findings(after(bench, script, "doctor", "--json", PATH="/usr/bin")) == [
        ("linker", "error")]


def test_a_linker_that_does_not_work(bench):
    run = bench.faulty("refuse=error: linker command failed with exit code 1", CONSTANTS)
    assert run.code == 3 and finding_of(run) == "linker", run


def test_a_compiler_older_than_the_processor(bench):
    fault = "refuse=error: unknown target CPU 'generic'"
    run = bench.faulty(fault, CONSTANTS)
    assert run.code == 3 and "older than this processor" in run.out, run
    assert findings(bench("doctor", "--json", "--driver", FAULTY, FAULTS=fault)) == [
        ("old-compiler", "error")]


@needs_free_addresses
@pytest.mark.parametrize("kind, name", [(resource.RLIMIT_AS, "ulimit -v"),
                                        (resource.RLIMIT_DATA, "ulimit -d")])
def test_a_size_beyond_a_memory_limit_is_refused(bench, kind, name):
    run = bench.run("--only=vector-add/*", "--set=n=2.6e8", before=limited(kind, 4000000 << 10))
    assert run.code == 2 and name in run.err and not run.folder.exists(), run


@needs_mounts
@pytest.mark.parametrize("line, file", [("0::/job/step", "job/memory.max"),
                                        ("4:memory:/job/step", "memory/memory.limit_in_bytes")])
def test_sizes_are_planned_within_a_control_group(bench, line, file):
    (bench.home / "groups").write_text(line + "\n")
    script = f"""mount -t tmpfs tmpfs /sys/fs/cgroup; mkdir -p $(dirname /sys/fs/cgroup/{file})
                 echo {1 << 30} >/sys/fs/cgroup/{file}; mount --bind groups /proc/$$/cgroup"""
    run = after(bench, script, "run", "--only=bandwidth/copy")
    assert run.code == 0 and run.rows[0]["params"] == f"n={1 << 25}", run
    run = after(bench, script, "run", "--only=bandwidth/copy", "--set=n=1e8")
    assert run.code == 2 and "cgroup's memory limit of 1 GiB" in run.err, run


@needs_free_addresses
def test_too_small_a_stack(bench):
    outcome = bench("doctor", "--driver", POCL, before=limited(resource.RLIMIT_STACK, 65536))
    assert outcome.code == 2 and "ulimit -s" in outcome.err, outcome


def test_too_few_open_files(bench):
    for command in ("run", "doctor"):
        outcome = bench(command, "--driver", POCL, before=limited(resource.RLIMIT_NOFILE, 16))
        assert outcome.code == 2 and "ulimit -n" in outcome.err, outcome


def test_a_failure_under_a_tight_limit_accuses_nobody(bench):
    run = bench.run("--only=build/empty", before=limited(resource.RLIMIT_FSIZE, 9000))
    assert run.code == 3 and finding_of(run) == "limit" and "ulimit -f" in run.out, run


def start_timing(bench):
    """A run in which a launch takes long enough to be met. Gives its process and its worker."""
    process = bench.start("run", "--driver", FAULTY, "--out=run", "--timeout=3",
                          "--only=bandwidth/copy", "--set=n=1000", FAULTS="linger=timing")
    wait_until((bench.home / "timing").exists)
    return process, next(pid for pid in bench.processes() if pid != process.pid)


@pytest.mark.parametrize("stopped", ["both", "worker"])
def test_stopped_time_does_not_count(bench, stopped):
    process, worker = start_timing(bench)
    pids = [process.pid, worker] if stopped == "both" else [worker]
    for pid in pids:
        os.kill(pid, signal.SIGSTOP)
    time.sleep(4)
    for pid in pids:
        os.kill(pid, signal.SIGCONT)
        time.sleep(0.2)
    out, _ = process.communicate()
    assert process.returncode == 0 and "\nOK" in out, out
    result = json.loads((bench.home / "run/run.json").read_text())["results"][0]
    assert result["seconds"]["time"] < 4  # it was measured again


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_worker_that_is_killed_from_outside(bench, how):
    process, worker = start_timing(bench)
    os.kill(worker, how)
    out, _ = process.communicate()
    assert process.returncode == 3 and "[killed]" in out and "vendor" not in out, out
    assert how.name in read_rows(bench.home / "run")[0]["detail"]


@needs_free_addresses
@pytest.mark.parametrize("program, words", [("bench-worker", "[bench-bug]"),
                                            ("bench", "a bug in bench")])
def test_a_crash_in_our_own_code_is_ours(bench, program, words):
    """Only the table of moveout-stack/grid calls lround."""
    shim = compile_c(bench.home / "shim.so", f"""
        extern char* program_invocation_short_name;
        long lround(double x) {{
          if (!strcmp(program_invocation_short_name, "{program}")) *(volatile int*)0 = 0;
          return x < 0 ? x - 0.5 : x + 0.5;
        }}""", "-shared", "-fPIC", "-include", "string.h")
    run = bench.run("--only=moveout-stack/grid", "--only=transfer/d2d", LD_PRELOAD=str(shim),
                    *sizes(samples=503, traces_in=19, traces_out=23, bytes=100))
    assert run.code != 0 and words in run.out + run.err and "vendor" not in run.out, run
    bench("devices", "--driver", POCL)  # sweeps up after a crash


@pytest.mark.parametrize("fault", ["never-runs", "never-runs=zeros"])
def test_a_device_that_runs_nothing_is_said_to_once(bench, fault):
    run = bench.faulty(fault, "--only=numerics/[crus]*")
    assert run.code == 1 and run.out.count("runs no kernel") == 1, run
    assert "truncated" not in run.out and "LC_NUMERIC" not in run.out
    assert len(list(run.folder.glob("bugs/*"))) == 1


def test_literals_that_are_wrong_in_any_locale_are_not_blamed_on_one(bench):
    run = bench.faulty("truncate=source", "--only=numerics/constants*")
    assert run.statuses == {"wrong"} and "LC_NUMERIC" not in run.out, run


def test_options_from_the_environment_are_not_blamed_on_the_driver(bench):
    run = bench.run("--only=numerics/unsafe-math", POCL_EXTRA_BUILD_FLAGS="-cl-fast-relaxed-math")
    assert run.code == 1 and "[build-options]" in run.out and "vendor" not in run.out, run


@pytest.mark.parametrize("variable, finding", [("POCL_EXTRA_BUILD_FLAGS", "build-options"),
                                               ("POCL_AFFINITY", "driver-variable")])
def test_a_variable_under_which_the_driver_fails_is_named(bench, variable, finding):
    env = {"FAULTS": f"crash=launch,only-with={variable}", variable: "-w"}
    run = bench.run(CONSTANTS, driver=FAULTY, **env)
    assert finding_of(run) == finding and f"{variable}=-w" in run.out, run
    assert findings(bench("doctor", "--json", "--driver", FAULTY, **env)) == [(finding, "error")]
