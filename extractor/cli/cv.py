"""`wikianchor cv`"""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from extractor.cli.base import PlainCommand, encoding_option
from extractor.cli.train import gold_path_type, preset_option, stats_option
from extractor.file_io import STANDARD_STREAM, check_outputs, open_atomic, open_atomic_binary
from extractor.home import get_published_path

# The width of the widest table, for an output that is not a terminal.
FILE_WIDTH = 130
REPORT_NAME = "index.html"


@click.command(cls=PlainCommand, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@stats_option
@preset_option
@click.option(
    "--gold",
    multiple=True,
    type=gold_path_type,
    help="Labelled documents (JSON Lines) for the paper's experiments 1 and 2. Repeats.",
)
@click.option("--gold-only", is_flag=True, help="Skip the cross-validation on articles.")
@click.option("--ablation", is_flag=True, help="Exclude each feature group in turn.")
@click.option("--sweeps", is_flag=True, help="Try pair thresholds from 10 to 30, and the three rules for theta.")
@click.option("--curves", is_flag=True, help="Measure the precision-recall and learning curves.")
@click.option("--json", "as_json", is_flag=True, help="Print every result as JSON.")
@click.option(
    "--report",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Directory to write index.html into. Implies --ablation and --curves.",
)
@click.option(
    "--predictions",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Parquet file to write the candidates to, with their features, labels and predictions.",
)
@click.option("--guess-names", is_flag=True, help="Also link names that the model lacks. Their pages may not exist.")
@click.option("--articles", type=click.IntRange(2), default=1000, help="The most articles to use, drawn at random.")
@click.option("--folds", type=click.IntRange(2), default=10, help="Folds, by document.")
@click.option(
    "--training-tokens",
    type=click.IntRange(1, 2**62),
    default=600_000,
    help="About how many tokens of the other folds each fold's ranker is fitted to.",
)
@click.option("--study-folds", type=click.IntRange(1), default=2, help="Folds that ablation, sweeps and curves use.")
@click.option("--min-pair-docs", type=click.IntRange(1), help="Pair threshold.  [default: that of the tables]")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="Seed of the draw and of the folds.")
@click.option("--jobs", type=click.IntRange(1), help="Models to fit at once.  [default: one for each core]")
@encoding_option
def cv(
    stats: Path | None,
    gold: tuple[Path, ...],
    as_json: bool,
    report: Path | None,
    predictions: Path | None,
    jobs: int | None,
    encoding: str,
    **settings: Any,
) -> None:
    """Cross-validate by document, and run the paper's experiments."""
    from rich.console import Console, Group

    from extractor.corpus.jsonl import read_documents
    from extractor.evaluation.experiments import Settings, evaluate
    from extractor.evaluation.report import render_report
    from extractor.evaluation.terminal import render_results
    from extractor.jit import announce_compilation

    if predictions == STANDARD_STREAM:
        raise click.UsageError("--predictions needs a file, because the results go to standard output.")
    stats, report_path = stats or get_published_path("stats"), report and report / REPORT_NAME
    check_outputs([STANDARD_STREAM, report_path, predictions], [stats, *gold])
    documents = [document for path in gold for document in read_documents(path, encoding)] if gold else None
    if report:
        report.mkdir(parents=True, exist_ok=True)
        settings |= {"ablation": True, "curves": True}
    announce_compilation()
    # The outputs are opened first, so that an unwritable path fails before the run.
    with (
        open_atomic(report_path) if report_path else nullcontext() as report_stream,
        open_atomic_binary(predictions) if predictions else nullcontext() as predictions_stream,
        Console(stderr=True).status("Starting") as status,
    ):
        results = evaluate(
            stats,
            Settings(**settings),
            documents,
            jobs=jobs or -1,
            progress=status.update,
            predictions=predictions_stream,
        )
        if report_stream:
            report_stream.write(render_report(results))

    if as_json:
        click.echo(json.dumps(results, ensure_ascii=False, indent=2).encode())
    else:
        Console(width=None if Console().is_terminal else FILE_WIDTH).print(Group(*render_results(results)))
    for path in filter(None, (report_path, predictions)):
        click.echo(f"Wrote {path}", err=True)
