"""The `wikianchor` entry point."""

import click

from extractor.cli.base import LazyGroup

COMMANDS = ["link", "unlink", "suggest", "lookup", "serve", "train", "cv", "score", "corpus", "coref"]


@click.group(cls=LazyGroup, locations={name: f"extractor.cli.{name}" for name in COMMANDS})
@click.version_option(package_name="wikianchor")
def main() -> None:
    """Link text to Wikipedia, to another wiki, or to your own site."""
