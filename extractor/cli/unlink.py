"""`wikianchor unlink`"""

import sys
from pathlib import Path

import click
from xxhash import xxh3_128_digest

from extractor.batch.diff import format_diff, get_patch_path
from extractor.batch.discovery import InputFile, PathFilter, find_files
from extractor.batch.rewriting import FileSkippedError, rewrite_file
from extractor.batch.summary import Summary
from extractor.batch.undo.records import compute_digest
from extractor.batch.undo.store import STORE_NAME, delete_record
from extractor.batch.undo.unlinking import Removal, plan_removals
from extractor.cli.base import validate_encoding
from extractor.cli.progress import show_progress, show_status
from extractor.file_io import STANDARD_STREAM, check_outputs, exit_on_termination, open_atomic_binary
from extractor.formats import MARKUP_FORMATS


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--in-place", is_flag=True, help="Remove the links from the files themselves.")
@click.option("--diff", is_flag=True, help="Print the changes as a patch, and change no file.")
@click.option("--check", is_flag=True, help="Exit with 1 if a file would change, and change none.")
@click.option("--exclude", metavar="GLOB", multiple=True, help="Skip the paths that match this .gitignore pattern.")
@click.option(
    "--encoding", callback=validate_encoding, help="Encoding of the files.  [default: the one passed to link]"
)
@exit_on_termination()
def unlink(
    paths: tuple[Path, ...], in_place: bool, diff: bool, check: bool, exclude: tuple[str, ...], encoding: str | None
) -> None:
    """Remove the links that `link --in-place` or `link --out-dir` added, and no others."""
    if not (in_place or diff or check):
        raise click.UsageError("Pass --in-place to remove the links, or --diff to preview the changes.")
    files: dict[Path, InputFile] = {}
    for file in find_files(paths, None, PathFilter(exclude)):
        if file.format in MARKUP_FORMATS or file.root is None:
            files.setdefault(file.path.resolve(), file)
    if diff:
        check_outputs([STANDARD_STREAM], files)
    with show_status("Finding the added links"):
        removals, missing = plan_removals(list(files.values()), encoding)
    summary, is_preview = Summary(), diff or check
    with show_progress("files", len(removals), is_enabled=not diff) as advance_progress:
        for removal in removals:
            try:
                if diff:
                    _print_diff(removal)
                elif not is_preview:
                    _apply_removal(removal)
                summary.add_file(removal.file.path, len(removal.spans))
            except FileSkippedError as error:
                summary.skip_reasons[removal.file.path] = str(error)
            advance_progress()
    for occurrence, stored in missing:
        click.echo(f"{stored.linked_path}: the link on {occurrence.span.label} was edited or deleted.", err=True)
    if not any(removal.stored or removal.spans for removal in removals):
        click.echo(f"No {STORE_NAME} directory records a link in these files.", err=True)
    click.echo(summary.format_report("Would remove" if is_preview else "Removed", "from", lists_files=check), err=True)
    if check and summary.link_counts:
        sys.exit(1)


def _print_diff(removal: Removal) -> None:
    if removal.spans:
        decoded = removal.read_file()
        with open_atomic_binary(STANDARD_STREAM) as stream:
            stream.write(format_diff(get_patch_path(removal.file), decoded.data, removal.remove_links(decoded)))


def _apply_removal(removal: Removal) -> None:
    if removal.spans:
        decoded = removal.read_file()
        if compute_digest(decoded.text) != removal.digest:
            raise FileSkippedError("modified during the run")
        with rewrite_file(removal.file.path, removal.remove_links(decoded), xxh3_128_digest(decoded.data)):
            pass
    for stored in filter(None, (removal.stored, *removal.adopted.values())):
        delete_record(stored.path)
