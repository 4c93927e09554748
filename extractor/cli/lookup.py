"""`wikianchor lookup`"""

from pathlib import Path

import click
import orjson

from extractor.cli.base import model_option
from extractor.cli.startup import load_extractor
from extractor.errors import WikianchorError
from extractor.formats.terminal import format_phrase_info


@click.command()
@click.argument("phrases", nargs=-1, required=True)
@model_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each phrase.")
def lookup(phrases: tuple[str, ...], model: Path | None, as_json: bool) -> None:
    """Show a phrase's counts, targets and strongest co-occurring phrases."""
    extractor = load_extractor(model, is_linking=False)
    unknown_phrases = []
    for phrase in phrases:
        info = extractor.lookup(phrase.strip())
        if info is None:
            unknown_phrases.append(phrase)
        else:
            click.echo(orjson.dumps(info.to_dict()).decode() if as_json else format_phrase_info(info))
    if unknown_phrases:
        raise WikianchorError(
            f"The model knows no link label, title or redirect {', '.join(map(repr, unknown_phrases))}."
        )
