"""Several runs: a comparison of two, a history, and the spread across nodes."""
import math
from operator import itemgetter

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from .style import (BLUE, GREEN, GREY, INK, PALETTE, RED, SHAPES, Axes, Content, grouped, legend,
                    literal, mark, number, plot_figures, row_note, row_panels, titled)

VERDICTS = {"slower": mark("<", RED), "unsteady": mark("X", RED),
            "inconclusive": mark("o", RED, hollow=True), "faster": mark(">", GREEN),
            "within noise": mark("o", GREY, hollow=True), "same": mark("o", BLUE)}


def speed_axis(axes: Axes, speeds: list[float], title: str) -> None:
    reach = min(max([0.12] + [1.1 * abs(math.log(speed)) for speed in speeds]), 8)
    axes.set_xscale("log")
    axes.set_xlim(math.exp(-reach), math.exp(reach))
    step = next(s for s in (1.05, 1.1, 1.25, 1.5, 2, 4, 10, 100) if reach / math.log(s) < 4)
    axes.set_xticks([step ** k for k in range(-3, 4) if abs(k * math.log(step)) <= reach])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value) + "×"))
    axes.axvline(1, color=INK, linewidth=0.8)
    axes.grid(axis="x")
    axes.set_xlabel(title)


def comparison(cases: list[Content], threshold_percent: float) -> Figure:
    figure, (axes,) = row_panels(f"New against base on device {cases[0]['device']}",
                                 [[case["label"] for case in cases]])
    rows = [(row, {**case, "median": case["ratio"]}) for row, case in enumerate(cases)]
    for verdict, alike in grouped(rows, lambda entry: entry[1]["verdict"]).items():
        plot_figures(axes, alike, VERDICTS[verdict])
    for row, case in enumerate(cases):
        row_note(axes, row, f"{case['ratio']:.3f}× {case['verdict']}")
    factor = 1 + threshold_percent / 100
    axes.axvspan(1 / factor, factor, color=BLUE, alpha=0.08, linewidth=0)
    ends = sorted((case["high"] / case["low"]) ** 0.5 for case in cases)
    speed_axis(axes, [case["ratio"] for case in cases] + [ends[len(ends) // 2]],
               f"speed, as a multiple of the base's; the band is ±{threshold_percent:g}%")
    shown = {case["verdict"] for case in cases}
    legend(figure, {verdict: style for verdict, style in VERDICTS.items() if verdict in shown})
    return figure


def names_of(series: list[Content]) -> list[str]:
    """A case that was run at several sizes or tunings has a series for each."""
    cases = [one["case"] for one in series]
    return [one["case"] + (" " + one["params"] if cases.count(one["case"]) > 1 else "")
            for one in series]


def spread(group: Content) -> Figure:
    series = group["series"]
    figure, (axes,) = row_panels(f"Spread across nodes: {group['name']}", [names_of(series)], 2.3)
    marks = {"a device": {**mark("|", BLUE), "markersize": 9}, "slow": VERDICTS["slower"]}
    for slow, style in enumerate(marks.values()):
        # Rounded, so that thousands of nodes make no more marks than can be seen.
        spots = {(float(f"{point['speed']:.3g}"), row) for row, one in enumerate(series)
                 for point in one["points"] if point["slow"] == slow}
        axes.plot([x for x, _ in sorted(spots)], [y for _, y in sorted(spots)], **style)
    for row, one in enumerate(series):
        slowest = sorted((p for p in one["points"] if p["slow"]), key=itemgetter("speed"))
        nodes = list(dict.fromkeys(point["node"].split("/")[-1] for point in slowest))
        row_note(axes, row, ", ".join(nodes[:2]) + (f" +{len(nodes) - 2}" if nodes[2:] else ""))
    speed_axis(axes, [point["speed"] for one in series for point in one["points"]],
               "speed, as a multiple of the typical device's")
    legend(figure, marks)
    return figure


def drivers_of(group: Content) -> list[str]:
    points = sorted((p for one in group["series"] for p in one["points"]),
                    key=itemgetter("started"))
    return list(dict.fromkeys(point["driver"] for point in points))


def history(group: Content) -> Figure:
    series, drivers = group["series"], drivers_of(group)
    runs = sorted({(p["started"], p["node"]) for one in series for p in one["points"]})
    place = {run: i for i, run in enumerate(runs, 1)}
    marks = {driver: {**mark(SHAPES[i % len(SHAPES)], PALETTE[i % len(PALETTE)]), "markersize": 3.5}
             for i, driver in enumerate(drivers)}
    rows, head = -(-len(series) // 4), 0.8 + 0.22 * -(-len(drivers) // 4)
    height = head + 1.35 * rows
    figure = titled(f"History by driver version: {group['name']}", height)
    for i, (name, one) in enumerate(zip(names_of(series), series)):
        row, column = divmod(i, 4)
        axes = figure.add_axes((0.075 + column * 0.245, 1 - (head + 1.35 * row + 0.8) / height,
                                0.17, 0.8 / height))
        for driver, points in grouped(one["points"], itemgetter("driver")).items():
            axes.plot([place[p["started"], p["node"]] for p in points],
                      [point["value"] for point in points], **marks[driver])
        axes.set_title(literal(name, 34), size=8, y=1)
        axes.set(xlim=(0.5, len(runs) + 0.5), xticks=[1, len(runs)],
                 ylim=(0, 1.15 * max(point["value"] for point in one["points"])))
        axes.set_xlabel("run, oldest first", size=7, labelpad=-7)
        axes.set_ylabel(literal(one["unit"]), size=7, labelpad=1)
        axes.yaxis.set_major_locator(MaxNLocator(2))
        axes.tick_params(labelsize=7)
    legend(figure, {f"driver {name}": style for name, style in marks.items()}, columns=4)
    return figure
