"""Documents that retain their source format, and the offset mapping between formats."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from extractor.corpus.document import Document, Mention, Offsets

WarningCounts = Counter[str]  # how often a step dropped or tolerated something, by description

type OffsetMapper = Callable[[int], int]


@dataclass(slots=True)
class ParsedDocument(Document):
    """A document whose source markup is written back unchanged, unless `has_new_chains` is set."""

    has_new_chains: bool = field(default=False, compare=False)


@dataclass(slots=True)
class TokenizedDocument(ParsedDocument):
    """A document from a format with one word per row."""

    words: list[Offsets] = field(default_factory=list)


def replace_chains(document: Document, chains: list[list[Mention]]) -> Document:
    """Return a copy with `chains`, for which writers generate new coreference markup."""
    if isinstance(document, ParsedDocument):
        return replace(document, chains=chains, has_new_chains=True)
    return replace(document, chains=chains)


def create_character_mapper(text: str) -> OffsetMapper:
    """Map an offset to the number of non-whitespace characters before it, which is the same in every format."""
    whitespace_offsets = [match.start() for match in re.finditer(r"\s", text)]
    return lambda offset: offset - bisect_left(whitespace_offsets, offset)
