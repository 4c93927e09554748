"""The options of `wikianchor-jobs build` and `spark-submit jobs/build_stats.py`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from extractor.cli.base import PlainCommand, validate_encoding

SUMMARY_TEMPLATE = (
    "Read     {pages:,} pages: {articles:,} articles ({reused_articles:,} reused) with {links:,} links, "
    "{redirects:,} redirects\n"
    "Skipped  {skipped_other_namespaces:,} pages in other namespaces, {skipped_link_labels:,} blank or overlong "
    "link labels, {dead_redirects:,} redirects that lead to no article\n"
    "Wrote    {phrases:,} phrases ({candidates:,} candidates), {words:,} words, {pairs:,} pairs, "
    "{targets:,} targets and {link_graph_edges:,} link graph edges to {out}"
)


def _parse_properties(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("expected KEY=VALUE.")
    return dict(pair.split("=", 1) for pair in pairs)


def spark_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Add the options that configure Spark, as the arguments `master`, `profile` and `spark_conf`."""
    command = click.option(
        "--conf",
        "spark_conf",
        multiple=True,
        metavar="KEY=VALUE",
        callback=_parse_properties,
        help="A Spark property. Repeatable.",
    )(command)
    command = click.option(
        "--profile",
        metavar="laptop|cluster|FILE",
        envvar="WIKIANCHOR_PROFILE",
        show_envvar=True,
        help="Spark properties.",
    )(command)
    return click.option(
        "--master",
        metavar="URL",
        envvar="WIKIANCHOR_MASTER",
        show_envvar=True,
        help="The Spark master.  [default: local]",
    )(command)


@click.command(cls=PlainCommand)
@click.option(
    "--dump",
    "dumps",
    multiple=True,
    metavar="PATH",
    help="A file, directory, glob or Hadoop URI. Repeatable.",
)
@click.option(
    "--site",
    "site_directory",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A directory of Markdown or HTML files, instead of --dump.",
)
@click.option("--base-url", metavar="URL", help="The URL at which the --site directory is published.")
@click.option("--encoding", callback=validate_encoding, help="Encoding of the --site files.  [default: utf-8]")
@click.option("--out", required=True, metavar="STATS", help="The output directory. Replaced only on success.")
@click.option(
    "--titles",
    multiple=True,
    metavar="FILE",
    help="The titles that exist, for a partial dump: one a line, or a multistream index. Repeatable.",
)
@click.option(
    "--siteinfo",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A saved response of the wiki's API to meta=siteinfo.",
)
@click.option("--reuse", metavar="STATS", help="Earlier tables, whose unchanged articles are not parsed again.")
@click.option(
    "--complete/--partial",
    default=None,
    help="Whether the dump is the whole wiki, so that pages it lacks do not exist.  [default: detected]",
)
@click.option(
    "--settings",
    "settings_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A TOML file of thresholds and site settings.",
)
@click.option(
    "--min-anchor-count",
    type=click.IntRange(1),
    help="Links that make a phrase a candidate for pairs.  [default: 5, less for a small site]",
)
@click.option(
    "--min-pair-docs",
    type=click.IntRange(1),
    help="Articles that a pair must share to be written.  [default: 15, less for a small site]",
)
@spark_options
def build(dumps: tuple[str, ...], out: str, **options: Any) -> None:
    """Build the Parquet tables from a MediaWiki XML dump or a site directory."""
    from jobs.build.launch import launch_build

    manifest = launch_build(dumps, out, report=partial(click.echo, err=True), **options)
    click.echo(SUMMARY_TEMPLATE.format(out=out, **manifest.counts))
