"""`bench report`, as a browser shows it."""
import base64
import csv
import os
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np

from conftest import ROOT, sizes

COPY = "bandwidth/copy"
HOSTILE = '=<script>"a"</script>$\\x$ & co'


class Page(HTMLParser):
    """The document that headless Chromium makes of a report."""

    def __init__(self, folder):
        super().__init__()
        self.text, self.tags, self.plots = "", set(), {}
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.feed(subprocess.run(
            ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             f"--user-data-dir={folder.parent / 'browser'}", *as_root, "--dump-dom",
             (folder / "index.html").as_uri()], capture_output=True, text=True, timeout=120,
            check=True).stdout)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        attrs = dict(attrs)
        assert "href" not in attrs or "//" not in attrs["href"]
        if tag == "img":
            svg = base64.b64decode(attrs["src"].removeprefix("data:image/svg+xml;base64,"))
            self.plots[attrs["alt"]] = " ".join(ElementTree.fromstring(svg).itertext())

    def handle_data(self, data):
        self.text += data


def report(bench, *runs):
    outcome = bench("report", *runs, "--out=report")
    assert outcome.code == 0 and outcome.err.count("\n") == 1, outcome
    return Page(bench.home / "report")


def test_the_reference_run_has_every_plot(bench):
    page = report(bench, ROOT / "results/reference/nvidia-h200")
    assert page.text.index("OK") < page.text.index("Where the run came from")
    plots = bench.home / "report/plots"
    for name in ("throughput", "curves", "roofline", "builds", "accuracy", "pictures"):
        assert (plots / f"device0-{name}.png").read_bytes().startswith(b"\x89PNG")
        assert (plots / f"device0-{name}.svg").exists()
    throughput = page.plots["Throughput with intervals and limits"]
    assert all(word in throughput for word in ("GB/s", "of limit", "plain", "reference run"))


def test_a_wrong_result_leads_with_its_cure_and_has_a_map(bench):
    run = bench.faulty("flip-bit=kernel", "--only=mandelbrot/f32", "--report",
                       *sizes(width=61, height=37))
    page = Page(run.folder / "report")
    assert run.code == 1 and page.text.index("WRONG") < page.text.index("Cure: Do not trust")
    assert "differing pixels" in page.plots["The outputs as computed"]
    planes = np.load(run.folder / run.json["results"][0]["picture"])
    assert np.argwhere(planes[1]).tolist() == [[36, 60]]


def test_a_hostile_name_stays_text_everywhere(bench, forge):
    runs = [forge().as_gpu(name=HOSTILE, platform=HOSTILE).save(name) for name in ("a", "b")]
    page = report(bench, *runs)
    assert HOSTILE in page.text and "script" not in page.tags
    assert all(HOSTILE in text for text in page.plots.values())
    for file in (bench.home / "report").glob("*.csv"):
        cells = [cell for row in csv.reader(file.open(newline="")) for cell in row]
        assert any(HOSTILE in cell for cell in cells)
        assert not any(cell.startswith("=") for cell in cells)


def test_two_runs_are_compared_worst_first(bench, forge):
    page = report(bench, forge().as_gpu().save("a"), forge().as_gpu().scale(COPY, 0.5).save("b"))
    plot = page.plots["Speed against the base run, worst first"]
    assert "REGRESSION 1 slower" in page.text
    assert plot.index("0.500× slower") < plot.index("1.000× same")


def test_more_runs_make_a_history(bench, forge):
    page = report(bench, *(forge().as_gpu(driver_version=f"5{i}").save(f"r{i}") for i in range(3)))
    assert "driver 52" in page.plots["History by driver version"]


def test_a_fleet_names_its_outliers(bench, forge):
    for i in range(5):
        forge().as_gpu().scale(COPY, 0.5 if i == 3 else 1).save(f"runs/node{i}")
    plot = report(bench, "runs").plots["Spread across nodes"]
    assert "node3" in plot and "node2" not in plot


def test_without_matplotlib_it_says_what_to_install(bench, real_run):
    outcome = bench("report", real_run.folder, "--out=report", BENCH_PYTHON="/bin/false")
    assert outcome.code == 2 and "python3-matplotlib" in outcome.err
