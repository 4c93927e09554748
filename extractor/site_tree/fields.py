"""Typed access to front matter and generator configuration, whose values can have any type."""

import json
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from extractor.errors import WikianchorError
from extractor.formats.front_matter import find_front_matter

_DATE = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)")
_BOOLEANS = dict.fromkeys(["true", "yes", "on"], True) | dict.fromkeys(["false", "no", "off"], False)


class Fields:
    """A table with case-insensitive keys. A value of an unexpected type counts as absent."""

    def __init__(self, values: object = None) -> None:
        items = values.items() if isinstance(values, Mapping) else ()
        self.values: dict[str, Any] = {str(key).lower(): value for key, value in items}

    def __or__(self, other: Fields) -> Fields:
        return Fields(self.values | other.values)

    def get_string(self, *keys: str) -> str:
        """Return the first of the values of `keys` that is not blank, or ""."""
        return next(filter(None, (_format_scalar(self.values.get(key)) for key in keys)), "")

    def get_strings(self, *keys: str) -> list[str]:
        """Return the items of all the lists at `keys`. A scalar is a list of one item."""
        items = (item for key in keys for item in _to_list(self.values.get(key)))
        return list(filter(None, map(_format_scalar, items)))

    def get_boolean(self, key: str) -> bool | None:
        value = self.values.get(key)
        return value if isinstance(value, bool) else _BOOLEANS.get(_format_scalar(value).lower())

    def get_date(self, *keys: str) -> date | None:
        return parse_date(self.get_string(*keys))

    def get_table(self, key: str) -> Fields:
        return Fields(self.values.get(key))

    def get_tables(self, key: str) -> list[Fields]:
        return [Fields(item) for item in _to_list(self.values.get(key)) if isinstance(item, Mapping)]


def parse_date(text: str) -> date | None:
    """Return the date at the start of `text`, in the time zone in which it is written."""
    with suppress(ValueError):
        if match := _DATE.match(text):
            return date(*map(int, match.groups()))
    return None


def read_front_matter(path: Path) -> Fields:
    """Return the flags of a page without parsing its body. Undecodable characters are replaced."""
    front_matter = find_front_matter(path.read_text("utf-8", "replace"))
    return Fields(front_matter and front_matter.parse())


def read_config(path: Path) -> Fields:
    import yaml

    try:
        text = path.read_text("utf-8-sig", "replace")
        if path.suffix == ".toml":
            return Fields(tomllib.loads(text))
        # The base loader accepts any tag, such as MkDocs' `!ENV` and `!!python/name`, and constructs only strings.
        return Fields(json.loads(text) if path.suffix == ".json" else yaml.load(text, yaml.BaseLoader))
    except (ValueError, RecursionError, yaml.YAMLError) as error:
        raise WikianchorError(f"{path} is not a valid configuration file: {' '.join(str(error).split())}") from error


def _to_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _format_scalar(value: object) -> str:
    return str(value).strip() if isinstance(value, str | int | float | date) and not isinstance(value, bool) else ""
