"""Markables and typed links of the MUC schemes: their validation, and their reduction to IDENT chains."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from extractor.coref.chains import find_components, sort_chains
from extractor.coref.documents import WarningCounts
from extractor.corpus.document import Mention

IDENT = "IDENT"
FINAL_VERSION = "2.3"
LINK_TYPES_BY_VERSION = {
    "hobbs": (IDENT, "SUB", "L-SUBJ", "L-OBJ", "REL"),
    "1": (IDENT, "PT-WH", "WH-PT", "SUB-SUP", "SUP-SUB"),
    FINAL_VERSION: (IDENT,),
}


@dataclass(frozen=True, slots=True)
class Diagnostic:
    source_offset: int
    message: str
    is_fatal: bool = True  # the chains are undefined until it is fixed


@dataclass(frozen=True, slots=True)
class Link:
    source: str
    target: str
    type: str
    source_offset: int


@dataclass(slots=True)
class MarkableGraph:
    """One document's mentions by id, and the links between them."""

    mentions: dict[str, Mention] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def validate(self, version: str) -> list[Diagnostic]:
        """Return every diagnostic under `version` of the specification, in file order."""
        diagnostics = list(self.diagnostics)
        allowed_types = LINK_TYPES_BY_VERSION[version]
        for link in self.links:
            offset = link.source_offset
            for mention_id in dict.fromkeys((link.source, link.target)):
                if mention_id not in self.mentions:
                    message = f"dangling reference: this document has no mention {mention_id!r}"
                    diagnostics.append(Diagnostic(offset, message))
            if link.source == link.target:
                diagnostics.append(Diagnostic(offset, f"mention {link.source!r} refers to itself", is_fatal=False))
            if link.type not in allowed_types:
                message = f"version {version} forbids the type {link.type!r}; it allows {', '.join(allowed_types)}"
                # A type that no version defines may be a misspelled IDENT, so it must not be dropped.
                is_unknown = not any(link.type in types for types in LINK_TYPES_BY_VERSION.values())
                diagnostics.append(Diagnostic(offset, message, is_fatal=is_unknown))
        return sorted(diagnostics, key=lambda diagnostic: diagnostic.source_offset)

    def build_chains(self, warnings: WarningCounts) -> list[list[Mention]]:
        """Return the IDENT chains. Other links are dropped, with the mentions that have no IDENT link besides."""
        dropped_links = [link for link in self.links if link.type != IDENT]
        warnings.update(f"{link.type} links dropped" for link in dropped_links)
        dropped_endpoints = {mention_id for link in dropped_links for mention_id in (link.source, link.target)}
        chains = []
        edges = [(link.source, link.target) for link in self.links if link.type == IDENT]
        for component in find_components(self.mentions, edges):
            if len(component) == 1 and component[0] in dropped_endpoints:
                warnings["mentions dropped with their only links"] += 1
            else:
                chains.append([self.mentions[mention_id] for mention_id in component])
        return sort_chains(chains)


def format_diagnostics(diagnostics: Iterable[Diagnostic], source: str, file_name: str) -> list[str]:
    """Format each as `file:line:column: message`, with 1-based lines and columns."""
    line_starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", source))]
    messages = []
    for diagnostic in diagnostics:
        line_number = bisect_right(line_starts, diagnostic.source_offset)
        column = diagnostic.source_offset - line_starts[line_number - 1] + 1
        messages.append(f"{file_name}:{line_number}:{column}: {diagnostic.message}")
    return messages
