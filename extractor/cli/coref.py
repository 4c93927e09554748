"""`wikianchor coref`: coreference corpora and the Japanese resolver."""

import json
from collections import Counter
from pathlib import Path

import click

from extractor.cli.base import encoding_option
from extractor.cli.progress import show_status, track_items
from extractor.coref.io.detection import FORMAT_BY_SUFFIX
from extractor.file_io import check_outputs, get_display_name, open_atomic

INPUT = click.Path(exists=True, allow_dash=True, path_type=Path)

out_option = click.option(
    "-o", "--out", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), default="-", help="File to write."
)
from_option = click.option(
    "--from",
    "input_format",
    type=click.Choice(["sgml", "conll", "conllu", "jsonl", "knp", "hobbs", "text"], case_sensitive=False),
    help="Format of the input.  [default: by its content]",
)
to_option = click.option(
    "--to",
    "output_format",
    type=click.Choice(["sgml", "conll", "conllu", "jsonl"], case_sensitive=False),
    help="Format to write.  [default: by the suffix of --out, or else sgml]",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, with scores from 0 to 1.")


@click.group()
@click.pass_context
def coref(context: click.Context) -> None:
    """Check, convert, score, view and resolve coreference.

    Input is COREF SGML, CoNLL-2012, CoNLL-U (CorefUD), JSON Lines, KNP or Hobbs's notation: a file, a directory,
    or - for standard input.
    """
    context.obj = Counter()


@coref.result_callback()
@click.pass_obj
def print_warnings(warnings: Counter[str], _: None) -> None:
    for description, count in (+warnings).items():
        click.echo(f"Note: {description}: {count:,}", err=True)


@coref.command("validate")
@click.argument("paths", nargs=-1, required=True, type=INPUT)
@click.option(
    "--spec",
    type=click.Choice(["hobbs", "1", "2.3"], case_sensitive=False),
    help="Version of the specification.  [default: 2.3, or hobbs for that notation]",
)
@encoding_option
def validate_files(paths: tuple[Path, ...], spec: str | None, encoding: str) -> None:
    """List problems with line and column. Exits with 1 if there are any."""
    from extractor.coref.formats import list_files, validate_file

    files = [file for path in paths for file in list_files(path)]
    count = 0
    for file in files:
        with show_status("Validating", inputs=[file]):
            problems = validate_file(file, encoding, spec)
        for problem in problems:
            click.echo(problem)
            count += 1
    click.echo(f"Files checked: {len(files):,}. Problems: {count:,}.", err=True)
    if count:
        raise SystemExit(1)


@coref.command("convert")
@click.argument("path", type=INPUT)
@from_option
@to_option
@out_option
@click.option("--ident-only", is_flag=True, help="From SGML to SGML, drop version 1's other link types too.")
@click.option("--pretokenized", is_flag=True, help="For CoNLL: spaces delimit words and newlines delimit sentences.")
@encoding_option
@click.pass_obj
def convert_corpus(
    warnings: Counter[str],
    path: Path,
    input_format: str | None,
    output_format: str | None,
    out: Path,
    ident_only: bool,
    pretokenized: bool,
    encoding: str,
) -> None:
    """Write a corpus in another format, and report what was dropped."""
    from extractor.coref.formats import read_corpus, write_corpus

    check_outputs([out], [path])
    output_format = output_format or _get_output_format(out)
    preserved_format = None if ident_only and output_format == "sgml" else output_format
    with show_status("Reading", inputs=[path]):
        documents = read_corpus(
            path, encoding, warnings=warnings, input_format=input_format, preserved_format=preserved_format
        )
    with open_atomic(out, source=path) as stream, show_status("Writing", output=out):
        write_corpus(documents, output_format, stream, warnings, pretokenized=pretokenized)


@coref.command("score")
@click.argument("key", type=INPUT)
@click.argument("response", type=INPUT)
@json_option
@encoding_option
@click.pass_obj
def score_response(warnings: Counter[str], key: Path, response: Path, as_json: bool, encoding: str) -> None:
    """Score RESPONSE against KEY: MUC, B³, CEAF-m, CEAF-e, BLANC and the CoNLL mean."""
    from extractor.coref import scoring
    from extractor.coref.formats import read_corpus
    from extractor.coref.metrics.chain_metrics import LABELS

    with show_status("Scoring", inputs=[key, response]):
        scores = scoring.score(
            read_corpus(key, encoding, warnings=warnings), read_corpus(response, encoding, warnings=warnings), warnings
        )
    if as_json:
        click.echo(json.dumps({name: item._asdict() for name, item in scores.items()}))
    else:
        _print_table({LABELS[name]: item for name, item in scores.items()})


@coref.command("agree")
@click.argument("paths", nargs=-1, required=True, type=INPUT)
@json_option
@encoding_option
@click.pass_obj
def report_agreement(warnings: Counter[str], paths: tuple[Path, ...], as_json: bool, encoding: str) -> None:
    """Measure the consistency of two or more annotators, one path each, against MUC-6's 80% threshold."""
    from extractor.coref.formats import read_corpus
    from extractor.coref.scoring import AGREEMENT_THRESHOLD, measure_agreement

    if len(paths) < 2 or len(set(paths)) < len(paths):
        raise click.UsageError("Give two or more different paths, one for each annotator.")
    with show_status("Measuring agreement", inputs=paths):
        result = measure_agreement(
            {str(path): read_corpus(path, encoding, warnings=warnings) for path in paths}, warnings
        )
    if as_json:
        pairs = [
            {"key": key, "response": response, **{name: item._asdict() for name, item in scores.items()}}
            for (key, response), scores in result.scores_by_pair.items()
        ]
        summary = {"mean": result.mean_muc._asdict(), "bar": AGREEMENT_THRESHOLD, "consistent": result.is_consistent}
        click.echo(json.dumps({"pairs": pairs, **summary}, ensure_ascii=False))
        return
    rows = {f"MUC, {key} / {response}": scores["muc"] for (key, response), scores in result.scores_by_pair.items()}
    _print_table({**rows, "Mean": result.mean_muc})
    verdict = "Meets" if result.is_consistent else "Does not meet"
    click.echo(f"{verdict} MUC-6's threshold of {AGREEMENT_THRESHOLD:.0%} in both recall and precision.")


@coref.command("view")
@click.argument("path", type=INPUT)
@click.argument("other", type=INPUT, required=False)
@out_option
@encoding_option
@click.pass_obj
def write_view(warnings: Counter[str], path: Path, other: Path | None, out: Path, encoding: str) -> None:
    """Write an HTML page that highlights the chains and, given OTHER, shows where the two differ."""
    from extractor.coref.formats import read_corpus
    from extractor.coref.view import render_view

    check_outputs([out], [path, other])
    with show_status("Rendering", inputs=[path, other]):
        versions = [
            (get_display_name(item), read_corpus(item, encoding, warnings=warnings)) for item in (path, other) if item
        ]
        page = render_view(versions, warnings)
    with open_atomic(out, source=path) as stream:
        stream.write(page)


@coref.command("resolve")
@click.argument("path", type=INPUT, default="-")
@from_option
@to_option
@out_option
@click.option("--gold-mentions", is_flag=True, help="Cluster the input's own mentions instead of detecting mentions.")
@click.option("--baseline", is_flag=True, help="Use exact string match only.")
@encoding_option
@click.pass_obj
def resolve_corpus(
    warnings: Counter[str],
    path: Path,
    input_format: str | None,
    output_format: str | None,
    out: Path,
    gold_mentions: bool,
    baseline: bool,
    encoding: str,
) -> None:
    """Find the chains in Japanese text, or in a corpus, whose own chains they replace."""
    from extractor.coref.formats import read_corpus, write_corpus
    from extractor.coref.resolver import resolve_document

    check_outputs([out], [path])
    with show_status("Reading", inputs=[path]):
        documents = read_corpus(path, encoding, warnings=warnings, input_format=input_format, default_format="text")
    if gold_mentions and not any(document.chains for document in documents):
        raise click.UsageError("--gold-mentions needs input with marked mentions, and this has none.")
    tracked = track_items(documents, "documents", output=out)
    resolved = (resolve_document(item, gold_mentions=gold_mentions, baseline=baseline) for item in tracked)
    with open_atomic(out, source=path) as stream:
        write_corpus(resolved, output_format or _get_output_format(out), stream, warnings)


def _get_output_format(out: Path) -> str:
    return FORMAT_BY_SUFFIX.get(out.suffix.lower(), "sgml")


def _print_table(rows: dict[str, tuple[float, float, float]]) -> None:
    # The labels come last, so that wide characters in a path cannot misalign the columns.
    click.echo(f"{'Recall':>7}{'Precision':>11}{'F':>8}")
    for label, (recall, precision, f1) in rows.items():
        click.echo(f"{100 * recall:7.2f}{100 * precision:11.2f}{100 * f1:8.2f}  {label}")
