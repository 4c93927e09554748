"""`wikianchor suggest`"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from extractor.batch.discovery import PathFilter
from extractor.cli import options as shared
from extractor.cli.base import model_option
from extractor.cli.config import ConfigurableCommand
from extractor.cli.progress import is_terminal_output, show_progress
from extractor.cli.startup import load_extractor
from extractor.file_io import STANDARD_STREAM, check_outputs, exit_on_termination, open_atomic_binary
from extractor.home import resolve_model_path


@click.command(cls=ConfigurableCommand)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@model_option
@click.option("--to", metavar="TITLE", multiple=True, help="Suggest only links to this page.")
@click.option("--orphans", is_flag=True, help="Suggest only links to pages that no other page links to.")
@click.option("--underlinked-first", is_flag=True, help="Sort the pages by their existing links per character.")
@click.option("--max-suggestions", type=click.IntRange(min=1), help="Keep only the best suggestions of each page.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default=STANDARD_STREAM,
    help="Write to this file.",
)
@shared.document_encoding_option
@shared.exclude_option
@shared.exclude_section_option
@shared.add_link_options
@click.option("--jobs", "-j", type=click.IntRange(min=0), default=0, help="Number of processes.  [default: every core]")
@exit_on_termination()
def suggest(sources: tuple[Path, ...], out: Path, config: Path | None, jobs: int, **parameters: Any) -> None:
    """Suggest links for every page of a wiki dump or a site directory, as JSON Lines. No page is edited."""
    model, options = resolve_model_path(parameters["model"]), shared.build_link_options(parameters)
    check_outputs([out], [*sources, model, *shared.get_option_files(parameters | {"config": config})])
    extractor = load_extractor(model)

    from extractor.site_tree import SiteLinker
    from extractor.suggestions.directories import split_directories
    from extractor.suggestions.sources import Chunk, is_site_directory, split_dump_files
    from extractor.suggestions.suggester import Suggester
    from extractor.suggestions.targets import create_target_filter
    from extractor.suggestions.writer import write_suggestions

    suggester = Suggester(
        extractor,
        options,
        parameters["exclude_section"],
        create_target_filter(extractor, options, parameters["to"], parameters["orphans"]),
        parameters["max_suggestions"],
    )
    chunks: Iterable[Chunk]
    if all(map(is_site_directory, sources)):
        path_filter = PathFilter(parameters["exclude"], config and config.parent)
        chunks = split_directories(sources, SiteLinker(extractor), path_filter, parameters["encoding"])
    else:
        chunks = split_dump_files(sources, extractor.site)
    is_printed = is_terminal_output(out) and not parameters["underlinked_first"]
    with open_atomic_binary(out) as output, show_progress("pages", is_enabled=not is_printed) as advance_progress:
        counts = write_suggestions(
            suggester,
            chunks,
            output,
            process_count=jobs,
            is_underlinked_first=parameters["underlinked_first"],
            advance_progress=advance_progress,
        )
    click.echo(
        f"Pages: {counts.page_count:,}. With suggestions: {counts.suggested_page_count:,}. "
        f"Suggested links: {counts.link_count:,}.",
        err=True,
    )
