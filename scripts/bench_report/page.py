"""Puts the page together. Whatever comes from a run goes through `escape`."""
import base64
from html import escape
from operator import itemgetter
from pathlib import Path
from typing import Iterator, Union

from . import changes, curves, pictures, rates
from .plots import Plot, save_all
from .style import Content, grouped

Parts = Iterator[Union[str, Plot]]

# Nothing on the page may run, or reach the network.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def tag(name: str, text: str, kind: str = "") -> str:
    return f"<{name}{f' class={kind}' if kind else ''}>{escape(text)}</{name}>"


def table(content: Content) -> str:
    if not content["rows"]:
        return ""
    kinds = ["number" if column["numeric"] else "" for column in content["columns"]]
    head = "".join(tag("th", c["title"], kind) for c, kind in zip(content["columns"], kinds))
    rows = ("".join(tag("td", *cell) for cell in zip(row, kinds)) for row in content["rows"])
    return f"<table><thead><tr>{head}</thead>{''.join(f'<tr>{row}' for row in rows)}</table>"


def banner(state: str, word: str, text: str) -> str:
    return f"<p class='banner {state}'>{tag('b', word)} {escape(text)}</p>"


def headline(text: str, fails: bool) -> str:
    word, _, rest = text.partition(": ")
    return banner("bad" if fails else "good", word, rest)


def problems(found: list[Content]) -> Parts:
    for cure, alike in grouped(found, itemgetter("cure")).items():
        yield "<ul>"
        for detail, same in grouped(alike, lambda p: f"{p['status']}: {p['detail']}").items():
            more = f" and {len(same) - 1} more" if same[1:] else ""
            yield f"<li>{tag('b', same[0]['subject'] + more)} {escape(detail)}"
        yield f"</ul><p class=cure><b>Cure:</b> {escape(cure)}</p>"


def verdicts(run: Content) -> Parts:
    for device in run["devices"]:
        state = {"OK": "good", "WRONG": "bad", "FAILED": "bad"}.get(device["verdict"], "unsure")
        yield banner(state, device["verdict"],
                     f"Device {device['label']} ({device['driver']}): {device['counts']}")
        yield from problems(device["problems"])
    if run["problems"]:
        yield banner("bad", "FAILED", "Outside any device:")
        yield from problems(run["problems"])


def comparison(content: Content) -> Parts:
    yield tag("h2", "Comparison")
    yield "<ul>" + "".join(tag("li", text) for text in content["environment"]) + "</ul>"
    for i, part in enumerate(content["tables"]):
        timed = [c for c in content["cases"] if c["device"] == part["device"] and c["ratio"]
                 and not c["negligible"]]
        yield tag("h3", part["title"])
        if timed:
            yield Plot(f"comparison-{i}", "Speed against the base run, worst first",
                       changes.comparison, (timed, content["threshold_percent"]))
        yield table(part["table"])


def many_runs(fleet: Content) -> Parts:
    yield tag("h2", "Fleet" if fleet["several_hosts"] else "History")
    yield table(fleet["findings"]) + table(fleet["models"])
    for i, group in enumerate(fleet["groups"]):
        if group["series"] and fleet["several_hosts"]:
            yield Plot(f"spread-{i}", "Spread across nodes", changes.spread, (group,))
        if group["series"] and (not fleet["several_hosts"] or changes.drivers_of(group)[1:]):
            yield Plot(f"history-{i}", "History by driver version", changes.history, (group,))


def device_section(device: Content) -> Parts:
    yield tag("h2", f"Device {device['label']}")
    if device["reference"]:
        yield tag("p", f"The reference run of this model is of {device['reference']}. "
                       "It is marked wherever it has a figure at the same sizes.")
    device["pictures"] = [p for p in device["pictures"] if pictures.planes_of(p) is not None]
    for key, name, description, draw in (
            ("rates", "throughput", "Throughput with intervals and limits", rates.throughput),
            ("points", "curves", "Figures against size", curves.by_size),
            ("roof", "roofline", "Roofline", curves.roofline),
            ("builds", "builds", "Build times by stage", rates.build_times),
            ("accuracy", "accuracy", "Error in ULP against the limits", rates.accuracy),
            ("pictures", "pictures", "The outputs as computed", pictures.outputs)):
        if device[key]:
            yield Plot(f"device{device['index']}-{name}", description, draw, (device,))
    if device["fingerprint"]:
        yield tag("p", "Left free by the specification: " + "; ".join(device["fingerprint"]) + ".")
    yield f"<details><summary>Every figure</summary>{table(device['table'])}</details>"


def body(content: Content) -> Parts:
    run = content["run"]
    yield tag("h1", f"bench: {run['title']}")
    if "comparison" in content:
        compared = content["comparison"]
        yield headline(compared["headline"], compared["verdict"] == "fail")
    if "fleet" in content:
        if content["fleet"]["several_hosts"]:
            yield headline(content["fleet"]["headline"], content["fleet"]["fails"])
        yield tag("p", "The verdicts and devices shown are the latest run's.")
    yield from verdicts(run)
    if "comparison" in content:
        yield from comparison(content["comparison"])
    if "fleet" in content:
        yield from many_runs(content["fleet"])
    measured = [device for device in run["devices"] if device["rates"]]
    if len(measured) > 1:
        yield Plot("overview", "Throughput of all devices", rates.overview, (measured,))
    for device in run["devices"]:
        yield from device_section(device)
    names = ("the base run", "the new run") if "comparison" in content else ("the run",)
    for name, origin in zip(names, content["origins"]):
        yield tag("h2", f"Where {name} came from") + table(origin)


def write_page(content: Content, out: Path) -> None:
    parts = list(body(content))
    drawings = iter(save_all([part for part in parts if isinstance(part, Plot)], out / "plots"))
    lines = [part if isinstance(part, str) else
             f"<img id={part.name} alt='{part.description}' "
             f"src='data:image/svg+xml;base64,{base64.b64encode(next(drawings)).decode()}'>"
             for part in parts]
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    head = ("<!doctype html><html lang=en><meta charset=utf-8>"
            f'<meta http-equiv=Content-Security-Policy content="{POLICY}">'
            "<meta name=viewport content='width=device-width, initial-scale=1'>"
            f"{tag('title', 'bench: ' + content['run']['title'])}<style>{style}</style>")
    (out / "index.html").write_text("\n".join([head, *lines, ""]), encoding="utf-8")
