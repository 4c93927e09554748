"""The results of a run as one self-contained HTML page, and the geometry of its SVG charts."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from extractor.evaluation import terminal
from extractor.evaluation.summary import JsonObject
from extractor.evaluation.terminal import list_measures

# The edges of the plot area in a view box of 360 by 280.
LEFT, RIGHT, TOP, BOTTOM = 44, 346, 10, 238
UNIT_TICKS = (0, 0.2, 0.4, 0.6, 0.8, 1)
MIN_TICK_DISTANCE = 28

type Scale = Callable[[float], float]


class Point(NamedTuple):
    x: float
    y: float
    label: str


class Line(NamedTuple):
    name: str
    points: list[Point]
    band: Sequence[tuple[float, float]] = ()  # the polygon of its confidence intervals


class Chart(NamedTuple):
    title: str
    x_name: str
    y_name: str
    x_ticks: dict[str, float]
    y_ticks: dict[str, float]
    lines: list[Line]


def render_report(results: JsonObject) -> str:
    environment = Environment(
        loader=PackageLoader("extractor.evaluation"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        labels=terminal,
        plot={"left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM},
        build_charts=_build_charts,
        compute_max_change=_compute_max_change,
    )
    environment.filters.update(ratio="{:.3f}".format, signed="{:+z.3f}".format, grouped="{:,}".format)
    return environment.get_template("report.html").render(results)


def _build_charts(experiment: JsonObject) -> list[Chart]:
    if "precision_recall" not in experiment:
        return []
    measures = list_measures(*experiment["learning_curve"])
    charts = [_build_precision_recall_chart(experiment["precision_recall"], *measure) for measure in measures.items()]
    return [*charts, _build_learning_chart(experiment["learning_curve"], measures)]


def _compute_max_change(rows: Sequence[JsonObject]) -> float:
    """Return the change in F that fills half of a bar's track."""
    changes = [row[key]["change"] for row in rows for key in list_measures(row) if "change" in row[key]]
    return max([0.01, *(abs(value) for change in changes for value in (change["f"], *change["interval"]))])


def _build_precision_recall_chart(curves: JsonObject, measure: str, measure_name: str) -> Chart:
    scale_x, scale_y = _create_scale(0, 1, LEFT, RIGHT), _create_scale(0, 1, BOTTOM, TOP)
    format_label = "Threshold {}: precision {precision:.3f}, recall {recall:.3f}, F {f:.3f}".format
    lines = []
    for name, curve in curves.items():
        points = [
            Point(
                scale_x(metrics["recall"]), scale_y(metrics["precision"]), format_label(point["threshold"], **metrics)
            )
            for point in curve
            if (metrics := point[measure])["recall"]  # precision is undefined without a link
        ]
        lines.append(Line(name, points))
    ticks = _create_ticks(UNIT_TICKS, scale_x), _create_ticks(UNIT_TICKS, scale_y)
    return Chart(f"{measure_name} precision and recall", "Recall", "Precision", *ticks, lines)


def _build_learning_chart(rows: Sequence[JsonObject], measures: dict[str, str]) -> Chart:
    sizes = [int(row["name"].split()[0]) for row in rows]
    bounds = [value for row in rows for measure in measures for value in row[measure]["intervals"]["f"]]
    low = min(math.floor(min(bounds) * 10), 9)
    high = max(math.ceil(max(bounds) * 10), low + 1)
    scale_x = _create_scale(math.log(sizes[0] / 1.3), math.log(sizes[-1] * 1.3), LEFT, RIGHT)
    xs, scale_y = [scale_x(math.log(size)) for size in sizes], _create_scale(low / 10, high / 10, BOTTOM, TOP)
    lines = []
    for measure, name in measures.items():
        items = [(x, row["name"], row[measure]) for x, row in zip(xs, rows, strict=True)]
        lower, upper = ([(x, scale_y(metrics["intervals"]["f"][side])) for x, _, metrics in items] for side in (0, 1))
        points = [Point(x, scale_y(metrics["f"]), f"{size}: F {metrics['f']:.3f}") for x, size, metrics in items]
        lines.append(Line(name, points, lower + upper[::-1]))
    x_ticks = {
        f"{size:,}": x for size, x in zip(sizes, xs, strict=True) if x == xs[-1] or xs[-1] - x > MIN_TICK_DISTANCE
    }
    y_ticks = _create_ticks([tenth / 10 for tenth in range(low, high + 1)], scale_y)
    return Chart("Learning curve", "Articles that the ranker is fitted to", "F", x_ticks, y_ticks, lines)


def _create_scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: round(start + (value - low) / (high - low) * (end - start), 1)


def _create_ticks(values: Sequence[float], scale: Scale) -> dict[str, float]:
    return {f"{value:.1f}": scale(value) for value in values}
