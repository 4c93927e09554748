"""`wikianchor score`: link and mention metrics of any system's predictions."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import orjson

from extractor.cli.base import encoding_option
from extractor.cli.progress import show_status
from extractor.errors import WikianchorError
from extractor.file_io import STANDARD_STREAM, get_display_name

if TYPE_CHECKING:
    from extractor.corpus.document import Document
    from extractor.evaluation.link_metrics import LinkEvaluation

FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
LEVELS = ("link", "mention")


@click.command()
@click.argument("gold", type=FILE)
@click.argument("predictions", type=FILE)
@click.option("--compare", "other", type=FILE, metavar="OTHER", help="Another system's predictions, for a paired test.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@encoding_option
def score(gold: Path, predictions: Path, other: Path | None, as_json: bool, encoding: str) -> None:
    """Score predicted links against gold links.

    GOLD is a corpus in JSON Lines. PREDICTIONS is the JSON output of `wikianchor link`, or of any system that writes
    {"id", "anchors": [{"start", "end", "title", "score"}]}; "score" is optional.
    """
    from extractor.corpus.jsonl import read_documents
    from extractor.evaluation.link_metrics import compare_counts

    if [gold, predictions, other].count(STANDARD_STREAM) > 1:
        raise click.UsageError("Only one of GOLD, PREDICTIONS and OTHER can be standard input.")
    with show_status("Scoring", inputs=[gold, predictions, other]):
        documents = list(read_documents(gold, encoding))
        _check_gold(gold, documents)
        evaluation = _evaluate_file(predictions, documents, encoding)
        result = evaluation.to_dict()
        if other is not None:
            other_evaluation = _evaluate_file(other, documents, encoding)
            result["other"] = other_evaluation.to_dict()
            result["comparison"] = {
                "link": compare_counts(evaluation.link_counts, other_evaluation.link_counts),
                "mention": compare_counts(evaluation.mention_counts, other_evaluation.mention_counts),
            }
    if as_json:
        click.echo(orjson.dumps(result))
        return
    click.echo(f"{result['documents']:,} documents. In brackets: 95% bootstrap intervals over documents.")
    click.echo(_format_metrics(predictions, result))
    if other is not None:
        click.echo(_format_metrics(other, result["other"]))
        click.echo(f"\n{get_display_name(predictions)} minus {get_display_name(other)} (paired permutation test)")
        for level, comparison in result["comparison"].items():
            difference = _format_estimate(comparison["f1_difference"], comparison["interval"], "+.3f")
            click.echo(f"{level.title():<9}F {difference}  p = {comparison['p_value']:.4f}")


def _check_gold(path: Path, documents: list[Document]) -> None:
    if not any(document.anchors for document in documents):
        raise WikianchorError(f'{get_display_name(path)} has no gold links: no document has any "anchors".')
    _warn_about_ids(path, [item.id for item in documents if not item.has_anchors], 'without "anchors" not scored')
    if not any(anchor.title for document in documents for anchor in document.anchors):
        _warn(path, 'no anchor has a "title", so only the mention metrics are meaningful')


def _evaluate_file(path: Path, documents: list[Document], encoding: str) -> LinkEvaluation:
    from extractor.corpus.predictions import read_predictions
    from extractor.evaluation.link_metrics import evaluate_links

    predictions = read_predictions(path, documents, encoding)
    labelled = [document for document in documents if document.has_anchors]
    missing_ids = [document.id for document in labelled if document.id not in predictions.links]
    _warn_about_ids(path, missing_ids, "missing, scored as having no predicted link")
    _warn_about_ids(path, predictions.extra_ids, "not in the gold file, not scored")
    links = [link for document_links in predictions.links.values() for link in document_links]
    if links and not any(link.title for link in links):
        _warn(path, 'no anchor has a "title", so only the mention metrics are meaningful')
    if 0 < (unscored_count := sum(link.score is None for link in links)) < len(links):
        _warn(path, f'{unscored_count:,} of {len(links):,} anchors have no "score"')
    _warn_about_title_variants(path, {link.title for link in links if link.title}, labelled)
    return evaluate_links(labelled, (predictions.links.get(document.id, ()) for document in labelled))


def _warn_about_title_variants(path: Path, titles: set[str], documents: list[Document]) -> None:
    """Titles are compared exactly, so a system that writes `New_York` would lose those links unnoticed."""
    gold_titles = {anchor.title for document in documents for anchor in document.anchors if anchor.title}
    gold_keys = {tuple(title.replace("_", " ").split()) for title in gold_titles}
    if variants := [title for title in titles - gold_titles if tuple(title.replace("_", " ").split()) in gold_keys]:
        description = "differ from a gold title only in underscores or whitespace, and count as wrong"
        _warn(path, f"{len(variants):,} title(s) {description} (such as {min(variants)!r})")


def _warn_about_ids(path: Path, ids: list[str], description: str) -> None:
    if ids:
        _warn(path, f"{len(ids):,} document(s) {description} (first id: {ids[0]!r})")


def _warn(path: Path, message: str) -> None:
    click.echo(f"Warning: {get_display_name(path)}: {message}.", err=True)


def _format_metrics(path: Path, result: dict[str, Any]) -> str:
    from extractor.evaluation.link_metrics import METRIC_NAMES, TARGET_PRECISION

    lines = ["", get_display_name(path), f"{'':<9}{'Precision':<22}{'Recall':<22}F"]
    for level in LEVELS:
        cells = (_format_estimate(result[level][name], result[level]["intervals"][name]) for name in METRIC_NAMES)
        lines.append(f"{level.title():<9}{'  '.join(cells)}")
    for key in (f"recall_at_precision_{TARGET_PRECISION}", "calibration_error"):
        value = result["link"][key]
        lines.append(f"Link {key.replace('_', ' ')}: {'n/a' if value is None else format(value, '.3f')}")
    return "\n".join(lines)


def _format_estimate(value: float, interval: list[float], format_spec: str = ".3f") -> str:
    return f"{value:{format_spec}} [{interval[0]:{format_spec}}, {interval[1]:{format_spec}}]"
