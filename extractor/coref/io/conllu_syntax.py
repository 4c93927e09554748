"""The lines of CoNLL-U, and a document that retains them."""

import re
from dataclasses import dataclass, field

from extractor.coref.documents import TokenizedDocument
from extractor.corpus.document import Offsets

COLUMN_COUNT = 10
NEWDOC = re.compile(r"#\s*newdoc(?:\s+id\s*=(.*))?\s*$")
GLOBAL_ENTITY = re.compile(r"#\s*global\.Entity\s*=(.*)")
ENTITY_FIELDS = "eid-etype-head-other"  # CorefUD's default `global.Entity`
LINK_ATTRIBUTES = ("Bridge", "SplitAnte", "Split")  # MISC attributes that refer to entity ids


@dataclass(slots=True)
class Node:
    """A syntactic word, or an empty node (a zero mention's placeholder), whose `offsets` are None."""

    line_index: int  # in the document's `lines`
    id: str
    head_id: str = "_"
    misc: dict[str, str] = field(default_factory=dict)
    offsets: Offsets | None = None


@dataclass(slots=True)
class ConlluDocument(TokenizedDocument):
    """`words` are the offsets of the non-empty `nodes`. Words of one multiword token may have equal offsets."""

    lines: list[str] = field(default_factory=list, compare=False)  # with their line terminators
    nodes: list[Node] = field(default_factory=list, compare=False)


def parse_misc(column: str) -> dict[str, str]:
    return {name: value for name, _, value in (item.partition("=") for item in column.strip().split("|"))}
