"""Each finding fires on its fault, alone, and a healthy machine gets none."""
import json
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import (BENCH, FAULTY, POCL, clover_runs_on_cpus, compile_c, limited,
                      needs_free_addresses)

RUSTICL = "libRusticlOpenCL.so.1"


def doctor(bench, *args, **options):
    """The exit status, the errors and warnings as (id, severity), and all the findings' words."""
    outcome = bench("doctor", "--json", *args, **options)
    findings = json.loads(outcome.out)["findings"]
    for finding in findings:
        assert list(finding) == ["id", "severity", "subject", "cause", "fix"]
        assert all(finding.values())
    faults = [(f["id"], f["severity"]) for f in findings if f["severity"] != "note"]
    return outcome.code, faults, " ".join(" ".join(f.values()) for f in findings)


@pytest.fixture
def system_loader(bench):
    listing = json.loads(bench("devices", "--json", "--driver", POCL).out)
    return Path(listing["drivers"][0]["loader"])


@pytest.fixture
def old_loader(tmp_path):
    """A folder with a libOpenCL.so.1 that ends at OPENCL_1.0."""
    script = tmp_path / "versions"
    script.write_text("OPENCL_1.0 { global: cl*; };")
    return compile_c(tmp_path / "old/libOpenCL.so.1", "int clGetPlatformIDs() { return 0; }",
                     "-shared", "-fPIC", "-Wl,-soname,libOpenCL.so.1",
                     f"-Wl,--version-script={script}").parent


def test_a_healthy_machine(bench, vendors):
    folder = vendors(pocl=POCL + "\n", rusticl=RUSTICL, clover="libMesaOpenCL.so.1")
    code, faults, words = doctor(bench, OCL_ICD_VENDORS=folder, OCL_ICD_FILENAMES=POCL)
    assert (code, faults) == (0, [])
    assert "export RUSTICL_ENABLE=" in words
    assert ("export LP_CL=1" in words) == clover_runs_on_cpus()
    assert "Healthy" in bench("doctor", OCL_ICD_VENDORS=folder).out


@pytest.mark.parametrize("fault, code, finding, severity, evidence", [
    ("crash=load", 3, "crash", "error", "in phase load: killed by SIGSEGV"),
    ("crash=launch", 3, "crash", "error", "in phase launch"),
    ("crash=release", 3, "crash", "error", "in phase release"),
    ("hang=list", 3, "driver-load", "error", "no answer"),
    ("no-platform", 3, "driver-load", "error", "gives no platform"),
    ("devices=0", 3, "no-devices", "error", "no devices"),
    ("error=context", 3, "context", "error", "CL_DEVICE_NOT_AVAILABLE"),
    ("hang=build,devices=3", 3, "build-hang", "error", "no answer within 3 s"),
    ("error=build", 3, "build-failed", "error", "the build log is empty"),
    ("error=launch", 3, "launch", "error", "CL_OUT_OF_RESOURCES"),
    ("hang=launch", 3, "hang", "error", "in phase launch"),
    ("never-runs", 1, "wrong-result", "error", "never written"),
    ("truncate=source", 1, "float-constants", "error", "0.5f was compiled as 0"),
    ("truncate=locale", 0, "locale", "warning", "is right with LC_NUMERIC=C"),
    ("timer=42", 0, "timer", "warning", "of the time"),
    pytest.param("fixed-addresses", 0, "address-space", "warning", "0x200000000",
                 marks=needs_free_addresses),
])
def test_a_faulty_driver(bench, fault, code, finding, severity, evidence):
    found = doctor(bench, "--driver", FAULTY, "--timeout=3", FAULTS=fault)
    assert found[:2] == (code, [(finding, severity)]) and evidence in found[2]


@pytest.mark.parametrize("text, evidence", [
    ("", "names no library"), ("libvanished.so", "not there"), (POCL + "\r\n", "CRLF"),
    ("\ufeff" + POCL, "byte-order mark"), (POCL + " \n", "stray spaces")])
def test_a_bad_icd_file(bench, vendors, text, evidence):
    code, faults, words = doctor(bench, OCL_ICD_VENDORS=vendors(bad=text))
    assert (code, faults) == (3, [("icd-file", "error")])
    assert evidence in words and "bad.icd" in words


def test_the_cure_for_an_icd_file_cures_it(bench, vendors):
    folder = vendors(**{"it's $(bad)": POCL + "\r\n"})
    fix = json.loads(bench("doctor", "--json", OCL_ICD_VENDORS=folder).out)["findings"][0]["fix"]
    subprocess.run(fix.replace("sudo ", ""), shell=True, check=True, capture_output=True)
    assert doctor(bench, OCL_ICD_VENDORS=folder)[:2] == (0, [])


def test_no_driver(bench, vendors):
    assert doctor(bench, OCL_ICD_VENDORS=vendors())[:2] == (3, [("no-driver", "error")])


def test_a_driver_registered_twice(bench, vendors):
    found = doctor(bench, OCL_ICD_VENDORS=vendors(a=POCL, b=POCL))
    assert found[:2] == (0, [("duplicate-driver", "warning")]) and "b.icd" in found[2]


def test_a_driver_that_nothing_registers(bench, vendors):
    found = doctor(bench, OPENCL_VENDOR_PATH=vendors())
    assert found[:2] == (3, [("unregistered-driver", "error")]) and "tee" in found[2]


def test_a_driver_that_only_one_loader_sees(bench, vendors):
    folder = vendors(pocl=POCL)
    found = doctor(bench, OCL_ICD_VENDORS=folder, OCL_ICD_FILENAMES=FAULTY)
    assert ("unregistered-driver", "warning") in found[1] and "get ocl-icd do not" in found[2]
    found = doctor(bench, OCL_ICD_VENDORS=f"{folder}/pocl.icd")
    assert found[1] == [("unregistered-driver", "warning")] and "get Khronos" in found[2]


def test_a_library_that_lacks_a_dependency(bench, tmp_path):
    gone = compile_c(tmp_path / "libgone.so", "int f() { return 0; }", "-shared", "-fPIC")
    driver = compile_c(tmp_path / "libdriver.so", "int f(); int g() { return f(); }", "-shared",
                       "-fPIC", gone)
    gone.unlink()
    found = doctor(bench, "--driver", driver)
    assert found[:2] == (3, [("driver-load", "error")])
    assert "libgone.so: cannot open shared object" in found[2]


def test_a_driver_that_needs_its_own_cpp_library(bench, tmp_path):
    """As Intel's runtime from conda-forge: it wants a version that the system's libstdc++ lacks."""
    system = Path(subprocess.check_output(["cc", "-print-file-name=libstdc++.so.6"],
                                          text=True).strip())
    folder = tmp_path / "own"
    script = tmp_path / "versions"
    script.write_text("CXXABI_TM_9 { global: __cxa_tm_cleanup; };")
    stub = compile_c(folder / "libstdc++.so.6", "void __cxa_tm_cleanup() {}", "-shared", "-fPIC",
                     "-Wl,-soname,libstdc++.so.6", f"-Wl,--version-script={script}")
    driver = compile_c(folder / "libdriver.so",
                       "void __cxa_tm_cleanup(); void g() { __cxa_tm_cleanup(); }",
                       "-shared", "-fPIC", stub, "-Wl,--no-as-needed", FAULTY, "-Wl,-rpath,$ORIGIN")
    # The real library with one rarely used version renamed; its hash is stored beside it.
    old, new = (elf_hash(name).to_bytes(4, "little") for name in ("CXXABI_TM_1", "CXXABI_TM_9"))
    stub.write_bytes(system.read_bytes().replace(b"CXXABI_TM_1", b"CXXABI_TM_9").replace(old, new))

    found = doctor(bench, "--driver", driver)
    assert found[:2] == (0, [("driver-load", "warning")]) and f"LD_PRELOAD={stub}" in found[2]
    assert bench.run("--only=numerics/constants", driver=driver).statuses == {"ok"}


def elf_hash(name):
    value = 0
    for byte in name.encode():
        value = (value << 4) + byte
        value = (value ^ (value >> 24 & 0xf0)) & 0x0fffffff
    return value


def test_a_variable_that_hides_the_devices(bench):
    found = doctor(bench, "--driver", FAULTY, FAULTS="hidden-by=CUDA_VISIBLE_DEVICES",
                   CUDA_VISIBLE_DEVICES="")
    assert found[:2] == (3, [("no-devices", "error")]) and "unset CUDA_VISIBLE_DEVICES" in found[2]
    assert "unset POCL_CACHE_DIR" in doctor(bench, "--driver", POCL, POCL_CACHE_DIR="/proc/no")[2]


def test_drivers_that_fail_only_together(bench, vendors):
    folder = vendors(a=RUSTICL, b=FAULTY, c="libMesaOpenCL.so.1")
    found = doctor(bench, OCL_ICD_VENDORS=folder, FAULTS=f"conflict={RUSTICL}")
    assert found[:2] == (3, [("driver-conflict", "error")])
    assert "a.icd" in found[2] and "b.icd" in found[2] and "c.icd" not in found[2]


@needs_free_addresses
def test_a_low_address_limit(bench):
    limit = limited(resource.RLIMIT_AS, 16 << 30)
    assert doctor(bench, "--driver", POCL, before=limit)[:2] == (0, [("address-space", "warning")])
    found = doctor(bench, "--driver", FAULTY, FAULTS="fixed-addresses", before=limit)
    assert ("address-space", "error") in found[1]


def assert_loader_fault(bench, finding, evidence, **options):
    code, faults, words = doctor(bench, "--driver", POCL, **options)
    assert (code, faults) == (3, [(finding, "error")]) and evidence in words
    run = bench.run(**options)
    assert run.code == 3 and f"[{finding}]" in run.out and evidence in run.out
    assert run.rows[0]["detail"] in words


def test_a_missing_loader(bench, tmp_path):
    for name in ("bench-worker", "bench-lister"):
        worker = Path(shutil.copy(BENCH.with_name(name), tmp_path))
        worker.write_bytes(worker.read_bytes().replace(b"libOpenCL.so.1\0", b"libOpenCL.so.7\0"))
    assert_loader_fault(bench, "loader-missing", "libOpenCL.so.7",
                        program=shutil.copy(BENCH, tmp_path))


def test_an_old_loader_that_shadows_the_systems(bench, old_loader):
    assert_loader_fault(bench, "loader-too-old", "OPENCL_1.1 (clCreateSubBuffer",
                        LD_LIBRARY_PATH=str(old_loader))
    assert f"Take {old_loader} out of LD_LIBRARY_PATH" in doctor(
        bench, "--driver", POCL, LD_LIBRARY_PATH=str(old_loader))[2]


def test_a_driver_under_the_loaders_name(bench, tmp_path):
    pocl = json.loads(bench("devices", "--json", "--driver", POCL).out)["drivers"][0]["file"]
    (tmp_path / "libOpenCL.so.1").symlink_to(pocl)
    assert_loader_fault(bench, "loader-is-driver", "libpocl", LD_LIBRARY_PATH=str(tmp_path))


def test_a_loader_older_than_the_drivers(bench, tmp_path, system_loader):
    copy = tmp_path / "libOpenCL.so.1"
    copy.write_bytes(system_loader.read_bytes())
    code, faults, words = doctor(bench, "--driver", POCL, LD_LIBRARY_PATH=str(tmp_path))
    assert faults == [] and "loader-shadowed" in words
    copy.write_bytes(system_loader.read_bytes().replace(b"OPENCL_3.", b"OPENCX_3."))
    assert doctor(bench, "--driver", POCL, LD_LIBRARY_PATH=str(tmp_path))[:2] == (
        0, [("loader-too-old", "warning")])


def test_an_app_is_read_and_never_run(bench, tmp_path, old_loader, system_loader):
    source = """int clSVMAlloc(), clGetPlatformIDs(), creat();
                int main() { return creat("ran", 0) + clGetPlatformIDs() + clSVMAlloc(); }"""
    good = compile_c(tmp_path / "good", source, "-w", system_loader)
    assert doctor(bench, "--driver", POCL, "--app", good)[:2] == (0, [])
    bad = compile_c(tmp_path / "bad", source, "-w", system_loader, "-Wl,-rpath,$ORIGIN/old")
    code, faults, words = doctor(bench, "--driver", POCL, "--app", bad)
    assert (code, faults) == (3, [("loader-too-old", "error")])
    assert "bad needs OPENCL_2.0 (clSVMAlloc), which" in words and str(old_loader) in words
    assert not (tmp_path / "ran").exists()


def test_an_app_that_is_no_opencl_program(bench):
    assert "does not link an OpenCL loader" in doctor(bench, "--driver", POCL, "--app=/bin/true")[2]
    for path, cause in ((__file__, "not a readable"), ("nowhere", "no such file")):
        outcome = bench("doctor", "--app", path)
        assert outcome.code == 2 and cause in outcome.err


@pytest.mark.parametrize("fault, case", [
    ("replace=X((uint)a / (uint)b>X((uint)a / (uint)b + 1", "numerics/integers"),
    ("option=-cl-denorms-are-zero", "numerics/subnormals"), ("no-transfer", "transfer/d2d")])
def test_it_sees_the_answers_that_a_run_sees(bench, fault, case):
    code, faults, words = doctor(bench, "--driver", FAULTY, FAULTS=fault)
    assert (code, faults) == (1, [("wrong-result", "error")]) and case in words


def test_arithmetic_that_cannot_be_checked_is_not_healthy(bench):
    assert doctor(bench, "--driver", FAULTY, FAULTS="embedded")[:2] == (
        0, [("unchecked", "warning")])
