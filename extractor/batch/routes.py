"""Assigns an action, an output format and a destination to each input file."""

import os
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from extractor.batch.discovery import InputFile
from extractor.errors import WikianchorError
from extractor.file_io import STANDARD_STREAM, get_display_name
from extractor.formats import MARKUP_FORMATS, get_format

SUFFIX_BY_FORMAT = {
    "json": ".jsonl",
    "tsv": ".tsv",
    "terminal": ".txt",
    "html": ".html",
    "markdown": ".md",
    "wikitext": ".wiki",
}


class Action(Enum):
    RENDER = auto()  # append the result to the destination stream
    REPLACE = auto()  # rewrite the input file, and record the added links
    COPY = auto()  # write a linked copy of the input file, and record the added links
    DIFF = auto()  # append a patch to the destination stream
    CHECK = auto()  # only count the links


class Route(NamedTuple):
    file: InputFile
    action: Action
    output_format: str
    destination: Path


def route_to_stream(files: Sequence[InputFile], path: Path, output_format: str | None) -> list[Route]:
    suffix_format = "tsv" if path.suffix.lower() == ".tsv" else get_format(path)
    output_format = output_format or (suffix_format if suffix_format in SUFFIX_BY_FORMAT else None) or "json"
    if output_format in MARKUP_FORMATS and len(files) > 1:
        raise WikianchorError(f"Several files cannot be concatenated as {output_format}. Pass --out-dir or --in-place.")
    return [Route(file, Action.RENDER, output_format, path) for file in files]


def route_to_directory(files: Sequence[InputFile], directory: Path, output_format: str | None) -> list[Route]:
    """A markup file keeps its name and, by default, its format. Any other result gains a suffix."""
    routes = []
    for file in files:
        if file.path == STANDARD_STREAM:
            raise WikianchorError("Standard input has no file name to use under --out-dir. Pass --out.")
        file_format = output_format or (file.format if file.format in MARKUP_FORMATS else "json")
        if file_format == file.format:
            routes.append(Route(file, Action.COPY, file_format, directory / file.relative_path))
        else:
            destination = directory / f"{file.relative_path}{SUFFIX_BY_FORMAT[file_format]}"
            routes.append(Route(file, Action.RENDER, file_format, destination))
    return routes


def route_in_place(files: Sequence[InputFile], action: Action, output_format: str | None, stream: Path) -> list[Route]:
    """Select the markup files, each once. `stream` receives the output of `Action.DIFF`."""
    option = {Action.REPLACE: "--in-place", Action.DIFF: "--diff", Action.CHECK: "--check"}[action]
    routes: dict[str, Route] = {}
    for file in files:
        is_writable = file.path != STANDARD_STREAM and file.path.info.is_file()
        is_markup = file.format in MARKUP_FORMATS and output_format in (None, file.format)
        if is_markup and (is_writable or action != Action.REPLACE):
            destination = file.path if action == Action.REPLACE else stream
            routes.setdefault(os.path.realpath(file.path), Route(file, action, file.format, destination))
        elif file.root is None:
            raise WikianchorError(
                f"{option} applies to HTML, Markdown and wikitext files in their own format, "
                f"so it cannot rewrite {get_display_name(file.path)}."
            )
    if files and not routes:
        raise WikianchorError(f"{option} found no HTML, Markdown or wikitext file.")
    return list(routes.values())
