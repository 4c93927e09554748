"""The `refresh` command."""

import logging
import re
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from extractor.cli.base import encoding_option
from extractor.home import ROOT_SITE_NAME
from jobs.build.command import spark_options

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
WIKI_NAME_PATTERN = re.compile(r"[a-z][a-z0-9_]{0,55}")
# The options that select each source, and the sources to which each other option applies.
SOURCE_OPTIONS = {"wiki": "--wiki", "dumps": "--dump", "site_directory": "--site"}
APPLICABLE_SOURCES = {
    **dict.fromkeys(["wiki", "first_part", "mirror_url", "layout"], ("wiki",)),
    **dict.fromkeys(["dumps", "titles", "complete"], ("dumps",)),
    **dict.fromkeys(["site_directory", "base_url"], ("site_directory",)),
    "siteinfo": ("wiki", "dumps"),
}

keep_option = click.option(
    "--keep", type=click.IntRange(2), default=3, show_default=True, help="Models of the site to keep for rollback."
)
name_option = click.option("--name", help="The site name to publish under.  [default: the wiki's id or directory name]")


class StandardErrorHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)  # looked up on each call, because progress bars replace it


LOG_HANDLER = StandardErrorHandler()


def _parse_wiki_name(ctx: click.Context, parameter: click.Parameter, value: str) -> str:
    if not WIKI_NAME_PATTERN.fullmatch(name := value.lower().replace("-", "_")):
        raise click.BadParameter(f"expected a database name such as enwiki or jawikinews, got {value!r}.")
    return name


@click.command()
@click.option(
    "--wiki",
    metavar="NAME",
    default=ROOT_SITE_NAME,
    show_default=True,
    callback=_parse_wiki_name,
    help="The Wikimedia wiki to download.",
)
@click.option("--contact", envvar="WIKIANCHOR_CONTACT", help="Your e-mail address or URL. Wikimedia requires it.")
@click.option("--first-part", is_flag=True, help="Download only the dump's first file and the title index.")
@click.option(
    "--mirror",
    "mirror_url",
    metavar="URL",
    default="https://dumps.wikimedia.org",
    envvar="WIKIANCHOR_MIRROR",
    show_default=True,
    help="The dump server.",
)
@click.option("--layout", type=click.Choice(["dumps", "exports"]), help="Use only one of Wikimedia's layouts.")
@click.option(
    "--dump",
    "dumps",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="Use this XML dump, or directory of parts. Repeatable.",
)
@click.option("--siteinfo", type=EXISTING_FILE, help="The wiki's saved meta=siteinfo response (JSON).")
@click.option("--titles", type=EXISTING_FILE, multiple=True, help="The titles that exist, for a partial --dump.")
@click.option("--complete/--partial", default=None, help="Whether --dump is the whole wiki.")
@click.option(
    "--site",
    "site_directory",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Use this directory of Markdown or HTML pages.",
)
@click.option("--base-url", metavar="URL", help="The URL at which --site is served.")
@name_option
@keep_option
@click.option("--force", is_flag=True, help="Publish even if the check fails or the build was rolled back.")
@click.option("--check-space/--no-check-space", default=True, help="Refuse to download without enough disk space.")
@click.option("--settings", "settings_file", type=EXISTING_FILE, help="A TOML file of build settings.")
@click.option("--preset", type=click.Choice(["default", "paper"]), default="default", help="The model to train.")
@click.option("--gold", type=EXISTING_FILE, help="Labelled documents to adapt each model to (JSON Lines).")
@encoding_option
@spark_options
@click.pass_context
def refresh(ctx: click.Context, /, contact: str | None, **arguments: Any) -> None:
    """Build, train, check and publish the model of a wiki or site.

    \b
    Examples:
      wikianchor-jobs refresh --first-part --contact you@example.org
      wikianchor-jobs refresh --wiki kwwiki --contact you@example.org
      wikianchor-jobs refresh --dump my-wiki.xml --siteinfo siteinfo.json
      wikianchor-jobs refresh --site docs --base-url https://example.org/
    """
    from jobs.refresh.local_source import read_directory_source, read_dump_source
    from jobs.refresh.mirror import Mirror
    from jobs.refresh.options import RefreshOptions
    from jobs.refresh.pipeline import refresh_from_local_source, refresh_from_mirror
    from jobs.refresh.publishing import SiteLockedError

    selected = _select_source(ctx)
    source = {name: arguments.pop(name) for name in APPLICABLE_SOURCES if name != "siteinfo"}
    options = RefreshOptions(**arguments)
    logger = logging.getLogger("jobs.refresh")
    logger.setLevel(logging.INFO)
    logger.addHandler(LOG_HANDLER)
    try:
        if selected == "dumps":
            dump = read_dump_source(source["dumps"], source["titles"], source["complete"], options)
            click.echo(refresh_from_local_source(dump, options))
        elif selected == "site_directory":
            directory = read_directory_source(source["site_directory"], source["base_url"], options)
            click.echo(refresh_from_local_source(directory, options))
        else:
            with closing(Mirror(source["mirror_url"], contact)) as mirror:
                selection = {"layout": source["layout"], "first_part": source["first_part"]}
                click.echo(refresh_from_mirror(mirror, source["wiki"], options, **selection))
    except SiteLockedError as error:
        click.echo(f"{error} This run changed nothing.")


def _select_source(ctx: click.Context) -> str:
    """Return the key in `SOURCE_OPTIONS` of the selected source. Raise if an option of another source is given."""
    selected = next((name for name in ("dumps", "site_directory") if ctx.params[name]), "wiki")
    for parameter in ctx.command.params:
        sources = APPLICABLE_SOURCES.get(parameter.name or "", (selected,))
        if selected not in sources and ctx.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE:
            if selected == "wiki":
                raise click.UsageError(f"{parameter.opts[0]} requires {SOURCE_OPTIONS[sources[0]]}.")
            raise click.UsageError(f"{parameter.opts[0]} cannot be combined with {SOURCE_OPTIONS[selected]}.")
    return selected
