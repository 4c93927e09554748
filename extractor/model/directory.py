"""Identifies a model directory and its files, without loading the model."""

from pathlib import Path
from typing import Any

import msgspec

from extractor.errors import WikianchorError

DESCRIPTION_NAME = "model.json"
_FILE_MANAGER_NAMES = {".DS_Store"}


class ModelHeader(msgspec.Struct, frozen=True):
    """The keys that `model.json` has in every format."""

    format_version: int = msgspec.field(name="format_version")
    tokenizer: dict[str, str] = msgspec.field(name="tokenizer")
    arrays: dict[str, Any] = msgspec.field(name="arrays")


def read_description(directory: Path) -> tuple[ModelHeader, bytes]:
    path = directory / DESCRIPTION_NAME
    if not path.is_file():
        raise WikianchorError(
            f"{directory} has no {DESCRIPTION_NAME}, so it is no model. Make one with `wikianchor train`."
        )
    content = path.read_bytes()
    try:
        header = msgspec.json.decode(content, type=ModelHeader)
        if any(Path(name).name != name or not name.endswith(".npy") for name in header.arrays):
            raise ValueError("it lists a file that is no array of this directory")
    except ValueError as error:
        raise create_damage_error(directory, error) from error
    return header, content


def list_model_files(directory: Path) -> list[str]:
    """Return the name of each file that `model.json` declares, and its own."""
    return [DESCRIPTION_NAME, *read_description(directory)[0].arrays]


def check_destination(directory: Path) -> None:
    """Raise unless `directory` is absent, is empty, or holds only a model that its `model.json` declares."""
    if directory.exists() and not directory.is_dir():
        raise WikianchorError(f"{directory} is a file. Choose a new or empty directory for the model.")
    names = {path.name for path in directory.iterdir()} - _FILE_MANAGER_NAMES if directory.exists() else set()
    try:
        foreign_names = names.difference(name for name in list_model_files(directory) if (directory / name).is_file())
    except WikianchorError:
        foreign_names = names
    if foreign_names:
        raise WikianchorError(
            f"{directory} holds {min(foreign_names)}, which is not part of an intact model. "
            "Choose a new or empty directory."
        )


def create_damage_error(directory: Path, cause: Exception) -> WikianchorError:
    return WikianchorError(f"The model in {directory} is damaged ({cause}). Copy it again, or retrain it.")
