"""Who vouches for a user's kernel, and what is said when drivers disagree."""
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from conftest import FAULTY, OCLGRIND, POCL, ROOT, clover_runs_on_cpus

RUSTICL, CLOVER = "libRusticlOpenCL.so.1", "libMesaOpenCL.so.1"
MESA = {"RUSTICL_ENABLE": "llvmpipe", "LP_CL": "1"}
MISCOMPILES = ROOT.parent / "shared/miscompiles"
TIMED = ["--skip=build/*", "--skip=*/locale"]
TWICE = "y[i] = 2 * x[i]"
# Long enough that the time which a planted fault takes is no slowdown.
SLOWLY = "uint s = i; for (int n = 0; n < 9999; ++n) s = s * s + n; y[i] = s >> 8"
# Rounds otherwise in each launch, as atomics do only when the machine lets them.
IN_ANY_ORDER = "type=gpu,jitter"

needs_oclgrind = pytest.mark.skipif(not Path(OCLGRIND).exists(), reason="Oclgrind is not installed")


@pytest.fixture
def kernel(tmp_path):
    def write(body=TWICE, output="", head="", options="", items=256):
        x = np.arange(1, items + 1, dtype=np.float32)
        np.save(tmp_path / "x.npy", x)
        np.save(tmp_path / "y.npy", 2 * x)
        (tmp_path / "k.cl").write_text(f"""{head}
            kernel void k(global const float* x, global float* y) {{
              const size_t i = get_global_id(0);
              {body};
            }}""")
        (tmp_path / "k.toml").write_text(f"""
            name = "k"
            source = "k.cl"
            kernel = "k"
            options = '{options}'
            global = [{items}]
            [[arg]]
            type = "float"
            input = "x.npy"
            [[arg]]
            type = "float"
            count = {items}
            output = true
            {output}""")
        return ["--kernel=k.toml", *TIMED]

    return write


def detail(run):
    return run.rows[0]["detail"]


def by_device(run):
    devices = {device["index"]: device for device in run.json["devices"]}
    return {devices[result["device"]]["platform"]: result for result in run.json["results"]}


def assert_accuses_nobody(run, finding):
    assert run.code == 3 and run.statuses == {"skipped"} and f"[{finding}]" in run.out, run
    assert not any(row["median"] for row in run.rows) and not (run.folder / "bugs").exists()


@pytest.mark.parametrize("fault", ["", "flip-bit=high"])
@pytest.mark.parametrize("output, name", [('expect = "y.npy"', "`expect`"), ("", "Portable")])
def test_the_reference_is_always_named(bench, kernel, fault, output, name):
    run = bench.faulty(f"type=gpu,{fault}", "--reference", POCL, *kernel(output=output))
    assert run.statuses == {"wrong" if fault else "ok"}, run
    assert re.search(f"reference: [^;]*{name}", run.out), run


def test_a_wrong_reference_does_not_make_the_right_device_wrong(bench):
    if not MISCOMPILES.exists():
        pytest.skip("shared/miscompiles is absent")
    if bench.run("--kernel", MISCOMPILES / "min-max/k.toml", *TIMED).code == 0:
        pytest.skip("this PoCL gets the kernel right")
    run = bench.run("--kernel", MISCOMPILES / "min-max/noexpect.toml", *TIMED, "--driver", POCL,
                    "--all-devices", driver=RUSTICL, **MESA)
    results = by_device(run)
    assert results["rusticl"]["status"] == "ok" and results["rusticl"]["metrics"], run
    assert "outvoted" in results["rusticl"]["detail"]
    assert results["Portable Computing Language"]["status"] == "wrong", run


@needs_oclgrind
def test_two_platforms_of_mesa_do_not_outvote_pocl(bench, kernel):
    if not clover_runs_on_cpus():
        pytest.skip("this Mesa has no Clover on CPUs")
    loop = "uint s = i; for (int n = 0; n < 100000 * x[0]; ++n) s = s * s + n; y[i] = s >> 8"
    run = bench.run(*kernel(loop, items=2), "--driver", RUSTICL, "--driver", CLOVER,
                    "--all-devices", **MESA)
    assert {name: (result["status"], bool(result["metrics"]))
            for name, result in by_device(run).items()} == {
        "Portable Computing Language": ("ok", True), "rusticl": ("wrong", False),
        "Clover": ("wrong", False)}, run


def test_two_versions_of_a_driver_do_not_vouch_for_each_other(bench, kernel):
    run = bench.faulty("version=6.0", "--driver", POCL, "--all-devices", *kernel())
    assert_accuses_nobody(run, "unchecked")
    assert "not independent" in run.out
    run = bench.faulty("version=6.0", "--reference", POCL, *kernel())
    assert run.statuses == {"unverified"} and "not independent" in run.out, run


# The test driver computes 3x, PoCL 2x, and any other 5x.
THREE_ANSWERS = {
    "head": "#ifdef POCL_DEVICE_ADDRESS_BITS\n#define F (2)\n#else\n#define F 5\n#endif",
    "body": "y[i] = F * x[i]"}


def test_a_dispute_that_nothing_settles_accuses_neither(bench, kernel):
    arguments = "type=gpu,replace=(2)>(3)", "--driver", POCL, *kernel(**THREE_ANSWERS)
    run = bench.faulty(*arguments, "--all-devices")
    assert_accuses_nobody(run, "drivers-disagree")
    assert "largest difference: abs 256, rel 0.5," in detail(run)
    run = bench.faulty(*arguments, "--unverified")
    assert run.statuses == {"unverified"} and run.rows[0]["median"] and "disagree" in run.out, run
    assert bench.faulty(*arguments, "--reference", POCL).statuses == {"wrong"}


def test_a_build_without_optimisation_settles_it(bench, kernel):
    run = bench.faulty("type=gpu,flip-bit=high,only-optimised", "--driver", POCL,
                       *kernel(**THREE_ANSWERS))
    assert run.statuses == {"wrong"} and "this device without optimisation" in detail(run), run


@needs_oclgrind
def test_a_race_is_not_held_against_a_driver(bench, kernel):
    run = bench.faulty("type=gpu,flip-bit=high", "--driver", POCL,
                       *kernel(f"{TWICE}; if (i == 1) y[0] = 7", items=2))
    assert_accuses_nobody(run, "kernel-undefined")
    assert "data race" in detail(run)


def test_reference_needs_a_device(bench, kernel):
    run = bench.run(*kernel(), "--reference", FAULTY, FAULTS="no-platform")
    assert run.code == 2 and "gives no device" in run.err and not run.folder.exists(), run


def test_reference_is_not_itself_measured(bench, kernel):
    run = bench.run(*kernel(), "--reference", RUSTICL, "--all-devices", **MESA)
    assert run.statuses == {"ok"} and len(run.json["devices"]) == 1, run
    assert "reference: llvmpipe" in detail(run)


@pytest.mark.parametrize("unit", ["abs", "rel", "ulp"])
def test_the_largest_error_does_as_a_tolerance(bench, kernel, unit):
    body, expect = "y[i] = 2.001f * x[i]", 'expect = "y.npy"\n'
    run = bench.run(*kernel(body, expect))
    error = float(re.search(f"largest error:.*{unit} ([-+.e0-9]+)", detail(run))[1])
    for share, code in ((1, 0), (0.98, 1)):
        tolerance = f"tolerance = {{ {unit} = {share * error} }}"
        assert bench.run(*kernel(body, expect + tolerance)).code == code


def ab(bench, faults, *arguments):
    return bench("ab", "--quick", "--base", POCL, "--new", FAULTY, "--rounds=1", "--out=ab",
                 "--threshold=1000", *arguments, FAULTS=faults)


@pytest.mark.parametrize("fault, output, code", [
    ("flip-bit=high", "", 1), ("flip-bit=kernel", "", 1), ("", "", 0),
    ("flip-bit=kernel", "tolerance = { ulp = 1 }", 0),
    ("flip-bit=high", "tolerance = { ulp = 1 }", 1)])
def test_ab_holds_outputs_against_the_bases(bench, kernel, fault, output, code):
    outcome = ab(bench, fault, *kernel(SLOWLY, output))
    assert outcome.code == code and "unverified" in outcome.out, outcome
    assert outcome.out.startswith("REGRESSION: 1 outputs changed") == bool(code), outcome


@pytest.mark.parametrize("output, without_files", [
    ("", "outputs changed"), ("tolerance = { ulp = 1 }", "not compared")])
def test_compare_holds_unverified_outputs_against_the_bases(bench, kernel, output, without_files):
    base = bench.run(*kernel(output=output), "--unverified")
    new = bench.faulty("flip-bit=high", *kernel(output=output), "--unverified")
    outcome = bench("compare", base.folder, new.folder)
    assert outcome.code == 1 and "1 of 256 values in arg2 differ" in outcome.out, outcome
    shutil.rmtree(base.folder / "outputs")
    outcome = bench("compare", base.folder, new.folder)
    assert outcome.code == 1 and without_files in outcome.out, outcome


def test_like_repeats_an_unverified_run(bench, kernel):
    base = bench.run(*kernel(), "--unverified")
    again = bench.run("--like", base.folder, *kernel(), preset=())
    assert again.statuses == {"unverified"} and again.rows[0]["median"], again
    assert bench("compare", base.folder, again.folder, "--threshold=1000").code == 0


@pytest.mark.parametrize("output", ["", 'expect = "y.npy"'])
def test_an_answer_that_differs_from_run_to_run_is_not_called_wrong(bench, kernel, output):
    base = bench.faulty("type=gpu", "--driver", POCL, *kernel(output=output))
    run = bench.faulty(IN_ANY_ORDER, "--driver", POCL, *kernel(output=output)[:1])
    assert_accuses_nobody(run, "kernel-varies")
    assert "differs from run to run (largest difference: abs" in detail(run)
    outcome = bench("compare", base.folder, run.folder)
    assert outcome.code == 1 and outcome.out.startswith("NOT COMPARABLE"), outcome
    tolerant = kernel(output=output + "\ntolerance = { ulp = 255 }")
    assert bench.faulty(IN_ANY_ORDER, "--driver", POCL, *tolerant).statuses == {"ok"}


def test_a_varying_answer_is_no_change_but_may_still_be_wrong(bench, kernel):
    outcome = ab(bench, "jitter", *kernel(SLOWLY))
    assert outcome.out.startswith("NOT COMPARABLE") and "from run to run" in outcome.out, outcome
    run = bench.faulty(IN_ANY_ORDER, *kernel("y[i] = 3 * x[i]", 'expect = "y.npy"'))
    assert run.statuses == {"wrong"}, run


def test_floats_added_with_atomics_are_never_newly_wrong(bench, kernel):
    adding = kernel("""volatile global uint* sum = (volatile global uint*)y;
        uint seen = *sum, old;
        do {
          old = seen;
          seen = atomic_cmpxchg(sum, old, as_uint(as_float(old) + sin(x[i]) + 1));
        } while (seen != old)""", 'input = "x.npy"', items=1 << 16)
    runs = [bench.faulty("type=gpu", "--driver", POCL, *adding) for _ in range(3)]
    assert not any("wrong" in run.statuses for run in runs), runs
    if not any("from run to run" in run.out for run in runs):
        pytest.skip("the additions always came in one order")


@pytest.mark.parametrize("anonymous", [[], ["--anonymous"]])
def test_a_bugs_folder_repeats_it_elsewhere(bench, kernel, tmp_path, anonymous):
    private = tmp_path / "private place"
    (private / "deep").mkdir(parents=True)
    (tmp_path / "near").mkdir()
    (private / "factor.h").write_text('#include "deep/factor.h"\n#define F (ONE + ONE)\n')
    (private / "deep/factor.h").write_text(f"#define ONE UNIT  // as in {private}/notes\n")
    (tmp_path / "near/alice.h").write_text("#define ZERO 0\n")
    arguments = kernel("y[i] = F * x[i] + ZERO", options="-I near -DUNIT=1",
                       head=f'#include "{private}/factor.h"\n#include <alice.h>')
    faults = "type=gpu,flip-bit=high"
    run = bench.faulty(faults, "--reference", POCL, *arguments, *anonymous, USER="alice")
    folder = shutil.move(run.folder / "bugs/user-k.device0", tmp_path / "elsewhere")
    for gone in (private, tmp_path / "near"):
        shutil.rmtree(gone)
    for gone in tmp_path.glob("*.*"):
        gone.unlink()

    assert bench.run("--kernel", folder / "case.toml").statuses == {"ok"}
    assert bench.faulty(faults, "--kernel", folder / "case.toml", *TIMED).statuses == {"wrong"}
    everything = b"".join(file.name.encode() + file.read_bytes() for file in folder.iterdir())
    for secret in (b"private place", b"alice", bytes(tmp_path)):
        assert (secret in everything) != bool(anonymous), secret


def test_compare_notices_another_version_of_a_library(bench, tmp_path):
    arguments = "--only=blas/axpy", "--only=algorithms/reduce", "--set=length=4096"
    base = bench.run(*arguments)
    libraries = {result["library"].split()[0] for result in base.json["results"]}
    assert libraries == {"CLBlast", "Boost"}
    shutil.copy(next(Path("/usr/lib").glob("*/libclblast.so.1")), tmp_path / "libclblast.so.1.99.0")
    (tmp_path / "libclblast.so.1").symlink_to("libclblast.so.1.99.0")
    new = bench.run(*arguments, LD_LIBRARY_PATH=str(tmp_path))
    outcome = bench("compare", base.folder, new.folder, "--json")
    cases = json.loads(outcome.out)["cases"]
    verdicts = {case["verdict"] for case in cases if "CLBlast 1.99.0" in case["detail"]}
    assert outcome.code == 1 and verdicts == {"not compared"}, outcome
