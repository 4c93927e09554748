"""The results of a run as tables for a terminal, and the headings that the HTML report shares."""

from collections.abc import Iterator

from rich.box import SIMPLE_HEAD
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from extractor.evaluation.link_metrics import TARGET_PRECISION
from extractor.evaluation.summary import RECALL_KEY, JsonObject

EXPERIMENTS = {
    "wikipedia": ("Articles", "Cross-validation by article"),
    "experiment_1": ("Experiment 1", "Trained on the articles, tested on the labelled documents"),
    "experiment_2": ("Experiment 2", "Trained on the articles and the other folds of the labelled documents"),
}
MEASURES = {"link": "Link", "end_to_end": "Mention", "candidates": "Candidate"}
RATIOS = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f": "F"}
# Tables whose rows are subsets of the test documents.
SUBSETS = {"halves": "By half", "lengths": "By length in characters"}
# Tables whose rows are models on the same documents.
COMPARISONS = {
    "baselines": "Baselines",
    "test_baselines": "Baselines on the test half",
    "ablation": "Ablation",
    "pair_threshold": "Pair threshold",
    "theta": "Rule for theta",
    "learning_curve": "Learning curve",
}


def list_measures(*rows: JsonObject) -> dict[str, str]:
    """Return the names of the measures that any of `rows` has, the headline first."""
    return {key: name for key, name in MEASURES.items() if any(row[key] for row in rows)}


def list_ranking_metrics(link: JsonObject) -> dict[str, str]:
    """Return the formatted metrics that depend on the scores of links, by label."""
    metrics = {f"Link recall at precision {TARGET_PRECISION}": f"{link[RECALL_KEY]:.3f}"}
    for subset, label in ((link, "links"), (link["seen_once"], "links whose phrase was a link only once")):
        if subset["links"]:
            metrics[f"Calibration error of {subset['links']:,} {label}"] = f"{subset['calibration_error']:.3f}"
    return metrics


def render_results(results: JsonObject) -> Iterator[RenderableType]:
    settings, tables = results["settings"], results["tables"]
    yield Text(
        f"Preset {settings['preset']}{' with guessed names' if settings['guess_names'] else ''}, "
        f"{settings['articles']:,} of {tables['articles']:,} articles of {tables['site']}, {settings['folds']} folds. "
        "In brackets: 95% bootstrap intervals over documents."
    )
    for key, experiment in results["experiments"].items():
        yield Text("\n{}. {}".format(*EXPERIMENTS[key]), style="bold")
        yield Text(
            f"{experiment['documents']:,} documents, {experiment['anchors']:,} anchors, {experiment['coverage']:.1%} "
            f"of them among the candidates. Ranker fitted to {experiment['training_articles']:,} articles."
        )
        yield _render_measures(experiment)
        if experiment["link"]:
            yield from (Text(f"{label}: {value}") for label, value in list_ranking_metrics(experiment["link"]).items())
            yield _render_errors(experiment["errors"])
        for name, heading in (COMPARISONS | SUBSETS).items():
            if experiment.get(name):
                yield _render_rows(heading, experiment[name])
        if experiment["targets"]["counts"]["links"]:
            yield _render_targets(experiment["targets"])
    yield from map(Text, results["notes"])


def _render_measures(experiment: JsonObject) -> Table:
    table = _create_table("Measure", *RATIOS.values())
    for key, name in list_measures(experiment).items():
        metrics = experiment[key]
        ratios = (f"{metrics[ratio]:.3f}" if ratio in metrics else "" for ratio in RATIOS if ratio != "f")
        table.add_row(name, *ratios, _format_estimate(metrics, "f"), style=None if table.rows else "bold")
    return table


def _render_errors(errors: JsonObject) -> Table:
    table = _create_table("Link errors", "Missed", "False")
    for cause, counts in errors.items():
        table.add_row(cause.replace("_", " ").capitalize(), f"{counts['missed']:,}", f"{counts['false']:,}")
    return table


def _render_rows(heading: str, rows: list[JsonObject]) -> Table:
    has_changes, measures = any("change" in row["end_to_end"] for row in rows), list_measures(*rows)
    columns = [title for name in measures.values() for title in (f"{name} F", "Change")[: 1 + has_changes]]
    table = _create_table(heading, "Docs", *columns)
    for row in rows:
        cells: list[str] = []
        for metrics in (row[key] for key in measures):
            if has_changes:  # only the headline measure has an interval, to keep the table narrow
                cells += (
                    [f"{metrics['f']:.3f}", _format_change(metrics, with_interval=not cells)] if metrics else ["", ""]
                )
            else:
                cells.append(_format_estimate(metrics, "f") if metrics else "")
        table.add_row(row["name"], f"{row['documents']:,}", *cells)
    return table


def _render_targets(targets: JsonObject) -> Table:
    table = _create_table(f"Targets of {targets['counts']['links']:,} ambiguous links", "")
    table.add_row("Accuracy of the most common", _format_estimate(targets, "commonest_accuracy"))
    table.add_row("Accuracy of this model", _format_estimate(targets, "accuracy"))
    table.add_row("Error reduction", _format_estimate(targets, "error_reduction"))
    table.add_row("  where the gold target is a candidate", _format_estimate(targets, "reachable_error_reduction"))
    return table


def _format_estimate(metrics: JsonObject, ratio: str) -> str:
    return "{:.3f} ({:.3f}, {:.3f})".format(metrics[ratio], *metrics["intervals"][ratio])


def _format_change(metrics: JsonObject, *, with_interval: bool) -> str:
    change = metrics.get("change")
    template = "{:+z.3f} ({:+z.3f}, {:+z.3f})" if with_interval else "{:+z.3f}"
    return template.format(change["f"], *change["interval"]) if change else ""


def _create_table(label_heading: str, *value_headings: str) -> Table:
    columns = (Column(heading, justify="right", overflow="fold") for heading in value_headings)
    return Table(Column(label_heading, overflow="fold"), *columns, box=SIMPLE_HEAD, collapse_padding=True)
