"""Selects the files of a `link` run and validates its outputs, before anything is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from extractor.batch.discovery import JSON_LINES, InputFile
from extractor.batch.output_tree import OutputTree
from extractor.batch.routes import Action, Route, route_in_place, route_to_stream
from extractor.batch.sources import SourceReader
from extractor.file_io import STANDARD_STREAM, check_outputs
from extractor.formats import MARKUP_FORMATS
from extractor.site_tree import SiteLinker


@dataclass(frozen=True, slots=True)
class Destination:
    action: Action
    path: Path  # a directory for `Action.COPY`; otherwise the output stream
    output_format: str | None


class Plan(NamedTuple):
    routes: list[Route]
    tree: OutputTree | None = None


def drop_non_pages(files: Sequence[InputFile], site_linker: SiteLinker) -> list[InputFile]:
    """With the model of a site directory, remove the themes and generated output that a directory search found."""
    dropped: set[Path] = set()
    for root in {file.root for file in files if file.root}:
        paths = {file.path for file in files if file.root == root and file.format in MARKUP_FORMATS}
        dropped |= paths - site_linker.select_pages(paths, root)
    return [file for file in files if not (file.root and file.path in dropped)]


def plan_outputs(
    paths: Sequence[Path], files: Sequence[InputFile], destination: Destination, protected_paths: Sequence[Path]
) -> Plan:
    """Route the `files` found under `paths`. No output may replace one of them or of `protected_paths`."""
    action, path, output_format = destination.action, destination.path, destination.output_format
    if action == Action.COPY:
        roots = [root for root in paths if root != STANDARD_STREAM and root.is_dir()]
        tree = OutputTree(path, roots, files, output_format)
        tree.validate(protected_paths)
        return Plan(tree.routes, tree)
    if action == Action.RENDER:
        routes = route_to_stream(files, path, output_format)
    else:
        routes = route_in_place(files, action, output_format, path)
    if action == Action.REPLACE:
        # Hard links of one file are replaced separately, so they are not duplicate outputs.
        inodes = {(route.destination.stat().st_dev, route.destination.stat().st_ino): route for route in routes}
        check_outputs([route.destination for route in inodes.values()], protected_paths)
    else:
        check_outputs([path], [*(file.path for file in files), *protected_paths])
    return Plan(routes)


def check_decoding(routes: Sequence[Route], reader: SourceReader) -> None:
    """Raise if a file does not decode. Pipes are not checked, because they can be read only once."""
    for route in routes:
        if route.file.format != JSON_LINES and route.file.path.info.is_file():
            reader.decode_file(route.file)
