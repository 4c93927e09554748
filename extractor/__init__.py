"""Selects the phrases of a text that are worth linking to a wiki, and their targets. Needs neither Spark nor Java."""

from importlib import import_module
from typing import TYPE_CHECKING

from extractor.anchor import Anchor, Target
from extractor.errors import WikianchorError
from extractor.linking.options import LinkOptions

if TYPE_CHECKING:
    from extractor.linking.extractor import Extractor

__all__ = ["Anchor", "Extractor", "LinkOptions", "Target", "WikianchorError"]


def __getattr__(name: str) -> object:
    # Numba and Sudachi take half a second to import, which `--help` and the corpus tools should not pay.
    if name == "Extractor":
        return import_module("extractor.linking.extractor").Extractor
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
