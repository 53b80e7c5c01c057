"""Runs the built program as a user would, in a folder and with a TMPDIR of the test's own."""
import copy
import csv
import json
import os
import resource
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BENCH_BUILD", ROOT / "build"))
BENCH = BUILD / "bin/bench"
FAULTY = str(BUILD / "lib/libfault_driver.so")
POCL = "libpocl.so.2"
OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
SEISMIC = ROOT.parent / "shared/seismic"

needs_free_addresses = pytest.mark.skipif(
    "SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text(),
    reason="ASan takes the address space for itself")

SMALL_ADD = ["--only", "vector-add/*", "--set", "n=100003"]


def sizes(**values):
    return [f"--set={key.replace('_', '-')}={value}" for key, value in values.items()]


SMALL = sizes(n=100003, bytes=100003, width=61, height=37, iterations=300, samples=503,
              traces_in=19, traces_out=23)


def is_older(package, version):
    installed = subprocess.check_output(["dpkg-query", "-W", "-f${Version}", package], text=True)
    return subprocess.run(["dpkg", "--compare-versions", installed, "lt", version]).returncode == 0


def clover_runs_on_cpus():
    return is_older("mesa-opencl-icd", "25")


def compile_c(output, source, *options):
    output.parent.mkdir(exist_ok=True)
    subprocess.run(["cc", "-x", "c", "-", "-x", "none", "-o", output, *options], input=source,
                   text=True, check=True)
    return output


def limited(kind, value):
    return lambda: resource.setrlimit(kind, (value, value))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


class Outcome:
    def __init__(self, process, folder):
        self.code, self.out, self.err = process.returncode, process.stdout, process.stderr
        self.folder = folder

    def __repr__(self):
        return f"exit {self.code}\n{self.out}{self.err}"

    @property
    def rows(self):
        return read_rows(self.folder)

    @property
    def host_rows(self):
        return read_rows(self.folder, of_host=True)

    @property
    def json(self):
        return json.loads((self.folder / "run.json").read_text())

    @property
    def statuses(self):
        return {row["status"] for row in self.rows}

    def row(self, case):
        return [row for row in self.rows + self.host_rows if row["case"] == case][-1]


def read_rows(folder, of_host=False):
    with open(folder / "results.csv", newline="", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file, strict=True)
                if row["case"].startswith("host/") == of_host]


class Bench:
    def __init__(self, home):
        self.home = home
        self.temp = home / "tmp"
        self.temp.mkdir()
        self.runs = 0

    def environment(self, extra):
        inherited = {key: value for key, value in os.environ.items()
                     if not key.startswith(("OCL_ICD", "OPENCL_", "FAULT", "SLURM"))}
        return {**inherited, "TMPDIR": str(self.temp), "XDG_CONFIG_HOME": str(self.home / "config"),
                **extra}

    def __call__(self, *args, folder=None, program=BENCH, before=None, **env):
        if OCLGRIND in (*args, *env.values()) and not Path(OCLGRIND).exists():
            pytest.skip("Oclgrind is not installed; Debian 13 has no package of it")
        process = subprocess.run([program, *args], cwd=self.home, env=self.environment(env),
                                 capture_output=True, text=True, errors="replace", timeout=600,
                                 preexec_fn=before)
        return Outcome(process, folder)

    def new_folder(self):
        self.runs += 1
        return self.home / f"run{self.runs}"

    def run(self, *args, driver=POCL, preset=("--quick",), **options):
        folder = self.new_folder()
        chosen = ["--driver", driver] if driver else []
        return self("run", *preset, "--out", folder, *chosen, *args, folder=folder, **options)

    def faulty(self, faults, *args, **options):
        return self.run(*args, driver=FAULTY, FAULTS=faults, **options)

    def on_nvidia(self, *args, faults="", **env):
        return self.faulty(f"type=gpu,nvidia,{faults}", *args,
                           LD_LIBRARY_PATH=str(BUILD / "lib/nvml"), **env)

    def retuned(self, outcome, tuning):
        """A run file that asks --like for the tuned cases of `outcome`, with other tuning."""
        run = outcome.json
        run["results"] = [{**result, "tuning": tuning} for result in run["results"]
                          if result["variant"] == "tuned"]
        (self.home / "like.json").write_text(json.dumps(run))
        return self.home / "like.json"

    def start(self, *args, **env):
        return subprocess.Popen([BENCH, *args], cwd=self.home, env=self.environment(env),
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def processes(self):
        """The live processes that descend from this test's commands."""
        mark = f"TMPDIR={self.temp}".encode()
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                if mark in (entry / "environ").read_bytes().split(b"\0"):
                    found.append(int(entry.name))
            except OSError:
                pass
        return found


@pytest.fixture
def bench(tmp_path):
    runner = Bench(tmp_path)
    yield runner
    wait_until(lambda: not runner.processes(), seconds=10)
    assert not list(runner.temp.iterdir())


@pytest.fixture
def vendors(tmp_path):
    def make(**files):
        folder = tmp_path / "vendors"
        folder.mkdir()
        for name, text in files.items():
            (folder / f"{name}.icd").write_bytes(text.encode())
        return str(folder)
    return make


class Forgery:
    """A real run with samples of our own, so that no test depends on how long anything took."""

    def __init__(self, run, home):
        self.run, self.home = copy.deepcopy(run), home
        self.device = self.run["devices"][0]
        for result in self.run["results"] + self.run["yardsticks"]:
            result["telemetry"]["shared"] = False
            for metric in result["metrics"]:
                metric["rounds"] = [[100.0] * 6]

    def result(self, case):
        return [result for result in self.run["results"] if result["name"] == case][-1]

    def as_gpu(self, **facts):
        self.device.update({"type": "gpu", "name": "Model 9", **facts})
        for result in self.run["results"]:
            if result["name"].startswith(("bandwidth/", "mandelbrot/")):
                result.update(paced_by="device", clock="event")
        return self

    def scale(self, case, factor):
        for metric in self.result(case)["metrics"]:
            metric["rounds"] = [[factor * x for x in samples] for samples in metric["rounds"]]
        return self

    def change(self, case, **fields):
        if "status" in fields:
            fields.update(metrics=[], limit=None)
        self.result(case).update(fields)
        return self

    def add_device(self, **facts):
        index = len(self.run["devices"])
        self.run["devices"].append({**self.device, "index": index, "position": index, **facts})
        self.run["results"] += [{**copy.deepcopy(result), "device": index}
                                for result in self.run["results"] if result["device"] == 0]
        return self

    def save(self, name):
        folder = self.home / name
        folder.mkdir(parents=True)
        self.run["host"]["name"] = folder.name if "/" in name else "host"
        (folder / "run.json").write_text(json.dumps(self.run))
        return folder


@pytest.fixture(scope="session")
def real_run(tmp_path_factory):
    run = Bench(tmp_path_factory.mktemp("real")).run(*SMALL)
    assert run.code == 0, run
    return run


@pytest.fixture
def forge(real_run, tmp_path):
    run = real_run.json
    return lambda: Forgery(run, tmp_path)
