"""The command-line form of `LinkOptions`, and the other options that several commands share."""

import dataclasses
from collections.abc import Callable, Mapping
from pathlib import Path
from types import NoneType
from typing import Any, get_args, get_type_hints

import click
import msgspec

from extractor.cli.base import validate_encoding
from extractor.linking.options import LinkOptions

type Decorator = Callable[[Callable[..., None]], Callable[..., None]]

# The fields of LinkOptions that are read from files, with the layout of those files.
FILE_LAYOUTS = {
    "block": "One per line, or CSV.",
    "allow": "One per line, or CSV.",
    "glossary": 'A phrase, a tab and a title, URL or "never" per line, or CSV.',
}

exclude_option = click.option(
    "--exclude", metavar="GLOB", multiple=True, help="Skip the paths that match this .gitignore pattern."
)
exclude_section_option = click.option(
    "--exclude-section", metavar="HEADING", multiple=True, help="Add no link in the sections with this heading."
)
document_encoding_option = click.option(
    "--encoding",
    callback=validate_encoding,
    help="Encoding of the input files.  [default: an HTML file's declared charset, else utf-8]",
)
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(min=0), default=1, help="Number of processes; 0 uses every core."
)


def add_link_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add an option for each field of `LinkOptions`, and --list-encoding. See `build_link_options`."""
    command = click.option(
        "--list-encoding", callback=validate_encoding, help="Encoding of lists and glossaries.  [default: utf-8]"
    )(command)
    annotations = get_type_hints(LinkOptions, include_extras=True)
    for field in reversed(dataclasses.fields(LinkOptions)):
        command = _create_option(field.name, annotations[field.name])(command)
    return command


def build_link_options(parameters: Mapping[str, Any]) -> LinkOptions:
    """Read the list files, and validate the values of the options that `add_link_options` added."""
    from extractor.batch.phrase_lists import read_glossaries, read_phrase_lists

    values = {field.name: parameters[field.name] for field in dataclasses.fields(LinkOptions)}
    for name in FILE_LAYOUTS:
        read_files = read_glossaries if name == "glossary" else read_phrase_lists
        values[name] = read_files(values[name], parameters["list_encoding"])
    return LinkOptions(**values)


def get_option_files(parameters: Mapping[str, Any]) -> list[Path]:
    """Return the list, glossary and configuration files of a run, which no output may replace."""
    paths = [path for name in FILE_LAYOUTS for path in parameters[name]]
    return [*paths, parameters["config"]] if parameters.get("config") else paths


def _create_option(name: str, annotation: Any) -> Decorator:
    flag = name.replace("_", "-")
    if NoneType in get_args(annotation):
        annotation = get_args(annotation)[0]
    value_type, *metadata = get_args(annotation)
    description = next(item.description for item in metadata if isinstance(item, msgspec.Meta))
    if name in FILE_LAYOUTS:
        file_type = click.Path(exists=True, dir_okay=False, path_type=Path)
        return click.option(f"--{flag}", type=file_type, multiple=True, help=f"{description} {FILE_LAYOUTS[name]}")
    if value_type is bool:
        return click.option(f"--{flag}/--no-{flag}", default=getattr(LinkOptions(), name), help=description)
    return click.option(f"--{flag}", type=value_type, help=description)
