"""Saves and loads a model directory."""

from pathlib import Path

from extractor.errors import WikianchorError
from extractor.file_io import replace_directory
from extractor.model import format_1, format_2
from extractor.model.directory import DESCRIPTION_NAME, check_destination, create_damage_error, read_description
from extractor.model.model import Model

_READERS = {1: format_1.read_model, 2: format_2.read_model}


def save_model(model: Model, directory: Path) -> None:
    """Write `directory` atomically. Processes that have an older model there open keep working."""
    check_destination(directory)
    with replace_directory(directory) as temporary_directory:
        (temporary_directory / DESCRIPTION_NAME).write_bytes(format_2.write_model(model, temporary_directory))


def load_model(directory: Path) -> Model:
    """Memory-map every array at once, so that processes share them and `directory` may be replaced afterwards."""
    header, content = read_description(directory)
    if header.format_version not in _READERS:
        raise WikianchorError(
            f"{directory} has model format {header.format_version}, and this wikianchor reads formats 1 to "
            f"{format_2.FORMAT_VERSION}. Upgrade wikianchor, or make the model again with `wikianchor train`."
        )
    try:
        return _READERS[header.format_version](content, directory)
    except (ValueError, LookupError, EOFError, FileNotFoundError) as error:
        raise create_damage_error(directory, error) from error
