"""`wikianchor corpus`: the annotation workflow, from documents to a gold corpus."""

from pathlib import Path

import click
import orjson

from extractor.annotation.agreement import measure_agreement
from extractor.annotation.document import read_annotated_documents, write_annotated_documents
from extractor.annotation.label_studio import LABELLING_CONFIG, encode_task, read_export
from extractor.annotation.passes import read_passes
from extractor.annotation.selection import count_selection
from extractor.annotation.voting import find_disagreements, merge_passes
from extractor.cli.base import encoding_option, model_option
from extractor.cli.progress import show_status, track_items
from extractor.cli.startup import load_extractor
from extractor.corpus.jsonl import write_records
from extractor.errors import WikianchorError
from extractor.file_io import check_outputs, open_atomic
from extractor.home import get_published_path

FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)

file_argument = click.argument("file", type=FILE)
files_argument = click.argument("files", type=FILE, nargs=-1, required=True)
out_option = click.option("-o", "--out", type=FILE, default="-", help="File to write.  [default: standard output]")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
votes_option = click.option(
    "--votes", type=click.IntRange(min=1), help="Votes that an anchor needs.  [default: a majority, at least 2]"
)


@click.group()
def corpus() -> None:
    """Build and check anchor corpora."""


@corpus.command("prepare")
@file_argument
@model_option
@click.option(
    "--min-anchor-count",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    help="Offer phrases that the model's site links at least this many times.",
)
@click.option("--nested", is_flag=True, help="Also offer phrases that lie inside longer ones.")
@encoding_option
@out_option
def prepare_corpus(
    file: Path, model: Path | None, min_anchor_count: int, nested: bool, encoding: str, out: Path
) -> None:
    """Add the candidates that annotators decide on to the documents in FILE (JSON Lines)."""
    from extractor.annotation.prepare import prepare_documents

    check_outputs([out], [file, model or get_published_path("model")])
    documents = track_items(read_annotated_documents(file, encoding), "documents", output=out)
    prepared = prepare_documents(documents, load_extractor(model), min_anchor_count=min_anchor_count, nested=nested)
    with open_atomic(out, source=file) as stream:
        write_annotated_documents(prepared, stream)


@corpus.command("export")
@file_argument
@click.option("--config", type=FILE, help="Also write the project's labelling interface (XML) here.")
@encoding_option
@out_option
def export_tasks(file: Path, config: Path | None, encoding: str, out: Path) -> None:
    """Write prepared documents as Label Studio tasks."""
    check_outputs([out, config], [file])
    with show_status("Converting", inputs=[file]):
        tasks = [encode_task(annotated) for annotated in read_annotated_documents(file, encoding)]
    with open_atomic(out, source=file) as stream:
        stream.write(orjson.dumps(tasks).decode() + "\n")
    if config:
        with open_atomic(config) as stream:
            stream.write(LABELLING_CONFIG)


@corpus.command("import")
@file_argument
@click.option("--annotator", help="Name for the labels, if they are one person's.  [default: Label Studio's user]")
@encoding_option
@out_option
def import_annotations(file: Path, annotator: str | None, encoding: str, out: Path) -> None:
    """Read Label Studio's JSON export into JSON Lines, with a pass for each annotator."""
    check_outputs([out], [file])
    with show_status("Converting", inputs=[file]):
        tasks = list(read_export(file, encoding, annotator=annotator))
    labelled = [annotated for annotated in tasks if annotated.passes]
    if not labelled:
        raise WikianchorError(f"No task in {file} has a submitted annotation.")
    with open_atomic(out, source=file) as stream:
        write_annotated_documents(labelled, stream)
    click.echo(f"Imported {len(labelled):,} of {len(tasks):,} tasks: those with a submitted annotation.", err=True)


@corpus.command("merge")
@files_argument
@votes_option
@click.option("--drop-nil", is_flag=True, help="Omit anchors that have no title.")
@encoding_option
@out_option
def merge_annotations(files: tuple[Path, ...], votes: int | None, drop_nil: bool, encoding: str, out: Path) -> None:
    """Merge the annotators' labels in FILES by vote."""
    check_outputs([out], files)
    with show_status("Merging", inputs=files):
        merged = [
            merge_passes(annotated, min_votes=votes, drop_nil=drop_nil) for annotated in read_passes(files, encoding)
        ]
    with open_atomic(out, source=files[0]) as stream:
        write_annotated_documents(merged, stream)


@corpus.command("disagreements")
@files_argument
@json_option
@encoding_option
@out_option
def list_disagreements(files: tuple[Path, ...], as_json: bool, encoding: str, out: Path) -> None:
    """List the phrases on which annotators differ."""
    from extractor.annotation.report import encode_disagreement, format_disagreement

    check_outputs([out], files)
    with show_status("Reading", inputs=files):
        documents = read_passes(files, encoding)
    if all(len(annotated.passes) < 2 for annotated in documents):
        raise WikianchorError("No document has two passes to compare. Add the other annotators' files.")
    records = (
        encode_disagreement(annotated.document, disagreement)
        for annotated in documents
        for disagreement in find_disagreements(annotated)
    )
    with open_atomic(out, source=files[0]) as stream:
        if as_json:
            write_records(records, stream)
        else:
            stream.writelines(format_disagreement(record) + "\n" for record in records)


@corpus.command("report")
@files_argument
@votes_option
@json_option
@encoding_option
def report_agreement(files: tuple[Path, ...], votes: int | None, as_json: bool, encoding: str) -> None:
    """Print pairwise agreement, F and kappa, and the anchors before and after selection."""
    from rich.console import Console

    from extractor.annotation.report import build_agreement_table, build_selection_table

    with show_status("Measuring agreement", inputs=files):
        documents = read_passes(files, encoding)
        selection = count_selection(merge_passes(annotated, min_votes=votes) for annotated in documents)
        agreement = measure_agreement(documents)
    if as_json:
        click.echo(orjson.dumps({"documents": len(documents), "agreement": agreement, "selection": selection}))
    else:
        Console().print(build_agreement_table(agreement), build_selection_table(selection))
