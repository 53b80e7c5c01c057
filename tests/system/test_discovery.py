"""Which drivers are found, and what is said of those that do not work."""
import json
import shutil

import pytest

from conftest import BENCH, FAULTY, POCL

CHECK = ["--only", "numerics/constants"]


def listing(bench, *args, **env):
    outcome = bench("devices", "--json", *args, **env)
    return outcome.code, json.loads(outcome.out)


def test_a_driver_named_in_many_ways_counts_once(bench, vendors):
    file = listing(bench, "--driver", POCL)[1]["drivers"][0]["file"]
    code, found = listing(bench, OCL_ICD_VENDORS=vendors(a=POCL, b=file),
                          OCL_ICD_FILENAMES=f"{POCL}:{FAULTY}")
    assert code == 0 and len(found["devices"]) == 2
    assert [driver["library"] for driver in found["drivers"]] == [POCL, FAULTY]


def test_an_unregistered_driver_is_used_and_pointed_out(bench, vendors):
    run = bench.run(*CHECK, driver=None, OPENCL_VENDOR_PATH=vendors())
    assert run.code == 0 and run.statuses == {"ok"}
    assert "other programs may not see it" in run.err


def test_ocl_icd_vendors_turns_that_search_off(bench, vendors):
    run = bench.run(*CHECK, driver=None, OCL_ICD_VENDORS=vendors())
    assert run.code == 3 and "no OpenCL device" in run.rows[0]["detail"]


def test_driver_option_replaces_discovery(bench, vendors):
    folder = vendors(pocl=POCL)
    for path in (folder, f"{folder}/pocl.icd", POCL):
        code, found = listing(bench, "--driver", path, OCL_ICD_FILENAMES=FAULTY)
        assert code == 0 and [driver["library"] for driver in found["drivers"]] == [POCL]


def test_a_platform_without_devices_is_a_note(bench, vendors):
    run = bench.run(*CHECK, driver=None, OCL_ICD_VENDORS=vendors(a=FAULTY, b=POCL),
                    FAULTS="devices=0")
    assert run.code == 0 and "has no devices" in run.err


@pytest.mark.parametrize("text, cause", [("libvanished.so.1", "cannot open shared object"),
                                         ("", "names no library"),
                                         ("liba.so\nlibb.so\n", "one line"),
                                         (FAULTY, "gives no platform")])
def test_a_vanished_gpu_never_passes_as_a_good_cpu_run(bench, vendors, text, cause):
    run = bench.run(*CHECK, driver=None, OCL_ICD_VENDORS=vendors(gpu=text, pocl=POCL),
                    FAULTS="no-platform")
    failed, good = run.rows
    assert run.code == 3 and good["status"] == "ok"
    assert failed["status"] == "error" and cause in failed["detail"] and "gpu.icd" in run.out


def test_asking_for_the_vanished_gpu_is_a_failure_not_a_typo(bench, vendors):
    run = bench.run(*CHECK, "--device=gpu", driver=None,
                    OCL_ICD_VENDORS=vendors(gpu="libvanished.so.1", pocl=POCL))
    assert run.code == 3


@pytest.mark.parametrize("form", ["{}\r\n", "\ufeff{}\n", "  {} \n\n"])
def test_an_untidy_icd_file_works_and_is_pointed_out(bench, vendors, form):
    code, found = listing(bench, OCL_ICD_VENDORS=vendors(pocl=form.format(POCL)))
    assert code == 0 and len(found["devices"]) == 1
    assert "other programs may not see" in found["notes"][0]


def test_the_first_gpu_is_the_default(bench):
    run = bench.run(*CHECK, "--driver", FAULTY, FAULTS="type=gpu,name=Pretend GPU")
    assert [row["device"] for row in run.rows] == ["Pretend GPU"] and "Pretend GPU" in run.err


def test_fewer_devices_than_expected(bench):
    assert bench.faulty("type=gpu,devices=2", *CHECK, "--expect=gpu=2").code == 0
    run = bench.faulty("type=gpu,devices=2", *CHECK, "--expect=gpu=8")
    assert run.code == 3 and "expected gpu=8, but found 2" in run.out


def test_devices_shows_the_properties_that_matter(bench):
    text = bench("devices", "--driver", POCL).out
    for words in ("OpenCL C 1.2", "compute units", "MHz", "global memory", "work-group",
                  "round-to-nearest", "timer resolution", "cl_khr_fp64"):
        assert words in text


def test_a_missing_worker_is_named(bench, tmp_path):
    alone = shutil.copy(BENCH, tmp_path)
    for command, worker in (("run", "bench-worker"), ("devices", "bench-lister")):
        outcome = bench(command, program=alone)
        assert outcome.code == 2 and worker in outcome.err


def test_libraries_in_the_current_folder_are_not_loaded(bench):
    for library in ("libstdc++.so.6", "libOpenCL.so.1"):
        (bench.home / library).write_text("not a library")
    assert bench("devices", "--driver", POCL).code == 0
    assert bench.run("--only=numerics/constants").code == 0
