"""Links, pipes, lost output, and what an anonymous run must not hold."""
import json
import os
import re
import shutil
import socket
import subprocess

import pytest

from conftest import BENCH, FAULTY, POCL, ROOT, sizes

CONSTANTS = "--only=numerics/constants"
PICTURE = ["--only=mandelbrot/f32", *sizes(width=9, height=9)]


@pytest.fixture
def precious(tmp_path):
    """A folder with one file, neither of which may be touched."""
    folder = tmp_path / "precious"
    folder.mkdir()
    (folder / "file").write_text("mine")
    yield folder
    assert [(path.name, path.read_text()) for path in folder.iterdir()] == [("file", "mine")]


@pytest.mark.parametrize("name", ["x.xml.part", "x.xml"])
def test_a_link_in_the_place_of_a_file_is_not_written_through(bench, real_run, precious, name):
    (bench.home / name).symlink_to(precious / "file")
    assert bench("compare", real_run.folder, real_run.folder, "--junit=x.xml").code == 0
    assert "testsuite" in (bench.home / "x.xml").read_text()


@pytest.mark.parametrize("name", ["logs", "bugs", "pictures", "outputs", "report"])
def test_a_link_in_the_place_of_a_folder_is_refused(bench, precious, name):
    (bench.home / "run1").mkdir()
    (bench.home / "run1" / name).symlink_to(precious)
    run = bench.faulty("chatter,flip-bit=kernel", *PICTURE, "--save-outputs", "--report")
    assert run.code != 0 and "it is a link" in run.err, run


def test_a_report_is_not_written_through_links(bench, real_run, precious):
    (bench.home / "report").mkdir()
    (bench.home / "report/index.html").symlink_to(precious / "file")
    assert bench("report", real_run.folder, "--out=report").code == 0
    shutil.rmtree(bench.home / "report/plots")
    (bench.home / "report/plots").symlink_to(precious)
    assert bench("report", real_run.folder, "--out=report").code == 2


@pytest.mark.parametrize("make, words", [
    (os.mkfifo, "not a regular file"), (lambda path: path.symlink_to("../n0/run.json"), "a link")])
def test_a_fleet_names_a_run_that_is_no_plain_file(bench, forge, make, words):
    for name in ("n0", "n1", "n2"):
        forge().save(f"runs/{name}")
    (bench.home / "runs/n2/run.json").unlink()
    make(bench.home / "runs/n2/run.json")
    outcome = bench("-s9", "10", BENCH, "fleet", "runs", program="timeout")
    assert outcome.code == 2 and "runs/n2" in outcome.out and words in outcome.out, outcome


def test_a_pipe_that_the_user_names_is_read(bench, real_run):
    outcome = bench("-c", '"$0" export <(sleep 0.2; cat "$1") --format=csv', BENCH,
                    real_run.folder / "run.json", program="bash")
    assert outcome.code == 0 and "vector-add" in outcome.out, outcome


@pytest.mark.parametrize("kind", ["pipe", "link"])
def test_a_picture_that_is_no_plain_file_is_left_out(bench, kind):
    run = bench.run(*PICTURE)
    picture = next(run.folder.glob("pictures/*"))
    elsewhere = picture.rename(bench.home / "elsewhere.npy")
    os.mkfifo(picture) if kind == "pipe" else picture.symlink_to(elsewhere)
    assert bench("-s9", "60", BENCH, "report", run.folder, "--out=r", program="timeout").code == 0
    assert not list(bench.home.glob("r/plots/*pictures*"))


def test_a_run_of_endless_rounds_is_not_repeated(bench, forge):
    run = forge()
    run.run["rounds"] = 10 ** 15
    outcome = bench("-s9", "10", BENCH, "run", "--like", run.save("run"), program="timeout")
    assert outcome.code == 2 and "rounds" in outcome.err


@pytest.mark.parametrize("redirection", [">/dev/full", ">&-", "| true"])
def test_lost_output_is_an_error_and_the_run_is_finished(bench, redirection):
    outcome = bench("-c", f'set -o pipefail; "$0" "$@" {redirection}', BENCH, "run", "--driver",
                    FAULTY, "--all-devices", CONSTANTS, "--out=run", program="bash",
                    folder=bench.home / "run", FAULTS="devices=2")
    assert outcome.code == 2 and "cannot write to stdout" in outcome.err, outcome
    assert outcome.json["state"] == "complete" and len(outcome.rows) == 2


@pytest.fixture
def secret_place(tmp_path):
    folder = tmp_path / "project hush (v2)" / "inner hush"
    shutil.copytree(ROOT / "examples/reduction", folder)
    shutil.copy(FAULTY, folder)
    with open(folder / "reduction.cl", "a") as source:
        source.write(f"// From {folder}/reduction.cl on {socket.gethostname()}\n#warning look\n")
    return folder


def assert_nothing_private(bench, *places):
    files = [path for place in places for path in [place, *place.rglob("*")] if path.is_file()]
    for path in files:
        content = path.read_bytes()
        for secret in ("hush (", "hush/", " hush", "v2)", bench.home.name):
            assert secret.encode() not in content, (path, secret)
        # A short name may be part of another word, or of a picture.
        host = re.escape(socket.gethostname()).encode()
        assert not re.search(rb"\b%s\b" % host, re.sub(rb"base64,[^']*", b"", content)), path
    assert files


def test_anonymous_holds_in_every_file_of_ab(bench, secret_place):
    outcome = bench("ab", "--base", POCL, "--new", secret_place / "libfault_driver.so",
                    "--kernel", secret_place / "reduction.toml", "--skip=build/*", "--rounds=2",
                    "--only=bandwidth/copy", "--set=n=1000", "--anonymous", "--report",
                    "--out", secret_place / "out", "--junit", secret_place / "j.xml",
                    FAULTS="chatter,flip-bit=high,group-limit=64", FAULT_KERNEL="",
                    LD_LIBRARY_PATH=f"{secret_place}:{secret_place.parent}",
                    XDG_CACHE_HOME=str(secret_place / "cache hush"))
    assert outcome.code == 1 and list(secret_place.glob("out/new/bugs/*/kernel.cl")), outcome
    assert_nothing_private(bench, secret_place / "out", secret_place / "j.xml")


def test_an_anonymous_bug_reports_command_still_works(bench, secret_place):
    only = "--only=user/sum/locale"
    env = {"FAULTS": "flip-bit=high", "LD_LIBRARY_PATH": str(secret_place)}
    run = bench.run("--kernel", secret_place / "reduction.toml", only, "--anonymous",
                    driver=secret_place / "libfault_driver.so", **env)
    assert only in run.json["command"]
    assert_nothing_private(bench, run.folder)
    report = next(run.folder.glob("bugs/*locale*/report.txt")).read_text()
    command = report.partition("repeat")[2].strip()
    again = subprocess.run(command + " --out=again", shell=True, cwd=secret_place,
                           capture_output=True, env=bench.environment(
                               {**env, "PATH": f"{BENCH.parent}:{os.environ['PATH']}"}))
    results = json.loads((secret_place / "again/run.json").read_text())["results"]
    assert again.returncode == 1 and "user/sum/locale" in [one["name"] for one in results]
