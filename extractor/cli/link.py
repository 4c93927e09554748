"""`wikianchor link`"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from extractor.batch.discovery import JSON_LINES, PathFilter, find_files
from extractor.batch.linker import Linker
from extractor.batch.planning import Destination, check_decoding, drop_non_pages, plan_outputs
from extractor.batch.routes import Action
from extractor.batch.sources import SourceReader
from extractor.batch.tasks import Result, read_tasks
from extractor.batch.undo.store import RecordStore
from extractor.batch.writers import ResultWriter
from extractor.cli import options as shared
from extractor.cli.base import model_option
from extractor.cli.config import ConfigurableCommand
from extractor.cli.progress import is_terminal_output, show_progress, show_status
from extractor.cli.startup import load_extractor
from extractor.file_io import STANDARD_STREAM, exit_on_termination, open_atomic_binary
from extractor.formats import INPUT_FORMATS, MARKUP_FORMATS, OUTPUT_FORMATS
from extractor.home import resolve_model_path
from extractor.site_tree import SiteLinker


@click.command(cls=ConfigurableCommand)
@click.argument("paths", nargs=-1, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@model_option
@click.option(
    "--input-format",
    type=click.Choice([*INPUT_FORMATS, JSON_LINES], case_sensitive=False),
    help="[default: by each file's suffix, else text]",
)
@shared.document_encoding_option
@shared.exclude_option
@click.option(
    "--format",
    "output_format",
    type=click.Choice(OUTPUT_FORMATS, case_sensitive=False),
    help="[default: terminal on a terminal, a markup file's own with --out-dir or --in-place, else json]",
)
@click.option("--out", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), help="Write to this file.")
@click.option("--out-dir", type=click.Path(file_okay=False, path_type=Path), help="Write a linked copy of the tree.")
@click.option("--in-place", is_flag=True, help="Add the links to the HTML, Markdown and wikitext files themselves.")
@click.option("--diff", is_flag=True, help="Print the changes of --in-place as a patch, and change no file.")
@click.option("--check", is_flag=True, help="Exit with 1 if --in-place would change a file, and change none.")
@click.option("--title", help="The page's own title, which is never linked.  [default: a wikitext file's name]")
@click.option("--headline", help="Context for the text, also linked on its own.")
@shared.exclude_section_option
@shared.add_link_options
@click.option("--explain", is_flag=True, help="Give each candidate's features, and why it was or was not linked.")
@shared.jobs_option
@exit_on_termination()
def link(paths: tuple[Path, ...], explain: bool, jobs: int, **parameters: Any) -> None:
    """Add links to files, directories or standard input."""
    destination = _select_destination(parameters, explain)
    project_directory = parameters["config"] and parameters["config"].parent
    options, encoding = shared.build_link_options(parameters), parameters["encoding"]
    path_filter = PathFilter(parameters["exclude"], project_directory)
    files = find_files(paths or [STANDARD_STREAM], parameters["input_format"], path_filter)
    if parameters["title"] and len(files) > 1:
        raise click.UsageError(f"--title applies to one page, but there are {len(files):,} input files.")

    model = resolve_model_path(parameters["model"])
    site_linker = SiteLinker(load_extractor(model))
    protected_paths = [model, *shared.get_option_files(parameters)]
    with show_status("Checking the files"):
        routes, tree = plan_outputs(paths, drop_non_pages(files, site_linker), destination, protected_paths)
    if explain and any(route.output_format in MARKUP_FORMATS for route in routes):
        raise click.UsageError("--explain needs --format json, tsv or terminal.")
    reader = SourceReader(encoding, parameters["headline"], parameters["title"])
    if destination.action in (Action.REPLACE, Action.COPY):
        with show_status("Checking the files"):
            check_decoding(routes, reader)
    if not paths and sys.stdin.isatty():
        click.echo("Reading text from the terminal. End it with Ctrl-D.", err=True)

    linker, store = Linker(options, explain, parameters["exclude_section"], encoding), RecordStore()
    tasks = read_tasks(routes, reader, store)
    if jobs == 1:
        results = linker.link_tasks(site_linker, tasks)
    else:
        from extractor.batch.parallel import link_in_parallel

        results = link_in_parallel(linker, model, tasks, jobs)
    if len(routes) == 1 and routes[0].file.format != JSON_LINES:
        results = _wait_for_document(results, routes[0].file.path)
    if tree:
        with show_status("Copying the other files"):
            tree.create()
    elif not routes:
        with open_atomic_binary(destination.path):  # every input is excluded: replace an earlier result
            pass
    writer = ResultWriter(routes, store, explain, parameters["out_dir"], project_directory)
    _write_results(writer, results, destination.action, is_check=parameters["check"])


def _select_destination(parameters: dict[str, Any], explain: bool) -> Destination:
    out, output_directory, output_format = parameters["out"], parameters["out_dir"], parameters["output_format"]
    if bool(out) + bool(output_directory) + parameters["in_place"] > 1:
        raise click.UsageError("Pass only one of --out, --out-dir and --in-place.")
    stream = out or STANDARD_STREAM
    if parameters["diff"] or parameters["check"]:
        if output_directory or (out and not parameters["diff"]):
            raise click.UsageError("--diff and --check preview --in-place. Only --diff can be combined with --out.")
        return Destination(Action.DIFF if parameters["diff"] else Action.CHECK, stream, output_format)
    if parameters["in_place"]:
        return Destination(Action.REPLACE, stream, output_format)
    if output_directory:
        return Destination(Action.COPY, output_directory, output_format or ("json" if explain else None))
    return Destination(Action.RENDER, stream, output_format or ("terminal" if is_terminal_output(stream) else None))


def _wait_for_document(results: Iterable[Result], path: Path) -> Iterator[Result]:
    with show_status("Linking", inputs=[path]):
        completed = list(results)
    yield from completed


def _write_results(writer: ResultWriter, results: Iterable[Result], action: Action, *, is_check: bool) -> None:
    """Write with a progress bar, print the summary, and exit with 1 if `is_check` and a file would change."""
    routes, summary = writer.routes, writer.summary
    total = None if any(route.file.format == JSON_LINES for route in routes) else len(routes)
    is_printed = sys.stdout.isatty() and any(route.destination == STANDARD_STREAM for route in routes)
    try:
        with show_progress("documents", total, is_enabled=total != 1 and not is_printed) as advance_progress:
            writer.write_results(results, advance_progress)
    except BaseException:
        if action == Action.REPLACE and summary.link_counts:
            click.echo(summary.format_report("Stopped after adding", "to"), err=True)
        raise
    if action != Action.RENDER:
        verb = "Would add" if action in (Action.DIFF, Action.CHECK) else "Added"
        click.echo(summary.format_report(verb, "to", lists_files=is_check), err=True)
    if is_check and summary.link_counts:
        sys.exit(1)
