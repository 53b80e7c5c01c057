"""Quick runs with faults at random points, killed at random moments. SOAK_RUNS sets how many."""
import json
import os
import random
import subprocess

import pytest

from conftest import FAULTY, POCL, SMALL, read_rows, wait_until

PHASES = ["context", "build", "allocate", "upload", "launch", "time", "verify", "release"]
WRONG_ANSWERS = ["flip-bit=kernel", "never-runs", "never-runs=again", "overrun"]
KERNELS = {"mandelbrot": "mandelbrot/", "vector_add": "vector-add/", "copy_words": "bandwidth/copy",
           "moveout_stack": "moveout-stack/"}


def expected_exit(fault):
    if fault in WRONG_ANSWERS:
        return 1
    return 0 if fault == "error=release" else 3  # releasing has no error to return


@pytest.mark.parametrize("seed", range(int(os.environ.get("SOAK_RUNS", 4))))
def test_nothing_is_lost_or_left_behind(bench, seed):
    dice = random.Random(seed)
    kernel = dice.choice(list(KERNELS))
    fault = dice.choice(
        WRONG_ANSWERS if dice.random() < 0.3 else
        [f"{how}={phase}" for how in ("crash", "hang", "error") for phase in PHASES])
    folder = bench.new_folder()
    process = bench.start("run", "--quick", "--driver", FAULTY, "--timeout=2", "--out", folder,
                          *SMALL, FAULTS=fault, FAULT_KERNEL=kernel)
    finished = 0
    try:
        process.communicate(timeout=dice.uniform(0, 6) if seed % 2 else 300)
        assert process.returncode == expected_exit(fault)
    except subprocess.TimeoutExpired:
        finished = len(read_rows(folder)) if (folder / "run.json").exists() else 0
        process.kill()
        process.communicate()
        assert seed % 2, "it hung"
    wait_until(lambda: not bench.processes(), seconds=10)
    bench("devices", "--driver", POCL)  # sweeps up after a killed run

    if seed % 2 == 0:
        assert json.loads((folder / "run.json").read_text())["state"] == "complete"
    if (folder / "run.json").exists():
        assert bench("export", folder, "--format=csv").code == 0
        rows = read_rows(folder)
        assert len(rows) >= finished
        for row in rows:
            spoilt = fault in WRONG_ANSWERS and row["case"].startswith(KERNELS[kernel])
            assert not row["median"] or (row["status"] == "ok" and not spoilt), row
