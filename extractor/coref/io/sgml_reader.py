"""Read COREF SGML losslessly, collecting every diagnostic instead of stopping at the first."""

import re
from collections import defaultdict

from extractor.coref.io.coref_tag import add_coref_tag
from extractor.coref.io.markables import Diagnostic, MarkableGraph
from extractor.coref.io.sgml_syntax import ATTRIBUTE, MARKUP_PATTERN, Markup, SgmlDocument, unescape_text
from extractor.corpus.document import MAX_DEPTH


def parse_sgml(source: str) -> list[tuple[SgmlDocument, MarkableGraph]]:
    """Return each DOC, or the whole file if it has none. The caller builds the chains; an id may be empty."""
    tags = list(MARKUP_PATTERN.finditer(source))
    doc_indices = [index for index, tag in enumerate(tags) if _get_tag_name(tag) == "DOC" and not tag["slash"]]
    # Source between two documents belongs to the first, and the file's preamble to its first document.
    tag_boundaries = [0, *doc_indices[1:], len(tags)]
    source_boundaries = [0, *(tags[index].start() for index in doc_indices[1:]), len(source)]
    documents = []
    for document_index in range(len(tag_boundaries) - 1):
        builder = _DocumentBuilder(has_doc_tags=bool(doc_indices))
        offset = source_boundaries[document_index]
        for tag in tags[tag_boundaries[document_index] : tag_boundaries[document_index + 1]]:
            builder.add_text(source[offset : tag.start()])
            builder.add_markup(tag)
            offset = tag.end()
        builder.add_text(source[offset : source_boundaries[document_index + 1]])
        documents.append(builder.build())
    return documents


def _get_tag_name(tag: re.Match[str]) -> str:
    return (tag["name"] or "").upper()


class _DocumentBuilder:
    def __init__(self, *, has_doc_tags: bool) -> None:
        self.is_in_document = not has_doc_tags
        self.doc_tag: re.Match[str] | None = None
        self.identifiers: dict[str, str] = {}
        self.text_parts: list[str] = []
        self.length = 0
        self.markup: list[Markup] = []
        self.graph = MarkableGraph()
        self.open_tags: list[tuple[re.Match[str], int]] = []  # COREF tags, with their start offsets
        self.closed_tags: list[tuple[re.Match[str], int, int]] = []
        self.is_too_deep = False
        # By element name: the source offset of the COREF tag that encloses each open element.
        self.enclosing_tags: dict[str, list[int | None]] = defaultdict(list)

    def add_text(self, text: str) -> None:
        if self.is_in_document:
            self.text_parts.append(text)
            self.length += len(text)
        elif text:
            self.markup.append(Markup(self.length, 0, text))

    def add_markup(self, tag: re.Match[str]) -> None:
        name, text = _get_tag_name(tag), ""
        if tag["character"] and self.is_in_document:
            text = "\n" if tag[0][0] == "\r" else unescape_text(tag[0])
        self.markup.append(Markup(self.length, len(text), tag[0], name == "COREF"))
        self.add_text(text)
        if name == "COREF":
            self._add_coref(tag)
        elif name == "DOC":
            self._add_doc(tag)
        elif name and not tag["empty"]:
            self._add_element(tag, name)
        elif tag["label"]:
            self.identifiers.setdefault(tag["label"].upper(), unescape_text(tag["id"].strip()))
        elif tag["malformed"]:
            self._add_diagnostic(tag, "malformed COREF tag: look for a missing quote or `>`")
        elif tag["unclosed"] is not None:
            self._add_diagnostic(tag, "this comment is never closed")

    def _add_coref(self, tag: re.Match[str]) -> None:
        if not self.is_in_document:
            self._add_diagnostic(tag, "COREF tag outside every DOC")
        elif tag["empty"]:
            self.closed_tags.append((tag, self.length, self.length))
        elif not tag["slash"]:
            self.open_tags.append((tag, self.length))
            if len(self.open_tags) > MAX_DEPTH and not self.is_too_deep:
                self.is_too_deep = True
                self._add_diagnostic(tag, f"COREF tags are nested more than {MAX_DEPTH} deep")
        elif self.open_tags:
            self.closed_tags.append((*self.open_tags.pop(), self.length))
        else:
            self._add_diagnostic(tag, "</COREF> has no opening tag")

    def _add_doc(self, tag: re.Match[str]) -> None:
        if not tag["slash"]:
            self.doc_tag = tag
            for name, value in ATTRIBUTE.findall(tag["attributes"]):
                self.identifiers.setdefault(name.upper(), unescape_text(value.strip("'\"")))
        elif self.doc_tag is None or not self.is_in_document:
            self._add_diagnostic(tag, "</DOC> has no opening tag")
        self.is_in_document = not tag["slash"]

    def _add_element(self, tag: re.Match[str], name: str) -> None:
        innermost = self.open_tags[-1][0].start() if self.open_tags else None
        if not tag["slash"]:
            self.enclosing_tags[name].append(innermost)
        elif self.enclosing_tags[name] and self.enclosing_tags[name].pop() != innermost:
            self._add_diagnostic(
                tag, f"crossing tags: {name} and a COREF overlap, and neither contains the other", is_fatal=False
            )

    def _add_diagnostic(self, tag: re.Match[str], message: str, *, is_fatal: bool = True) -> None:
        self.graph.diagnostics.append(Diagnostic(tag.start(), message, is_fatal))

    def build(self) -> tuple[SgmlDocument, MarkableGraph]:
        text = "".join(self.text_parts)
        if self.doc_tag and self.is_in_document:
            self._add_diagnostic(self.doc_tag, "this DOC is never closed")
        for tag, _ in self.open_tags:
            self._add_diagnostic(tag, "this COREF is never closed")
        if not self.is_too_deep:
            mentions = self.closed_tags + [(tag, start, len(text)) for tag, start in self.open_tags]
            for tag, start, end in sorted(mentions, key=lambda mention: mention[0].start()):
                add_coref_tag(self.graph, tag, text, start, end)
        document_id = next(
            (self.identifiers[attribute] for attribute in ("DOCNO", "DOCID", "ID") if attribute in self.identifiers), ""
        )
        return SgmlDocument(document_id, text, markup=self.markup), self.graph
