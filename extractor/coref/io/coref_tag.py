"""Decode the attributes of one COREF tag."""

import re

from extractor.coref.io.markables import IDENT, Diagnostic, Link, MarkableGraph
from extractor.coref.io.sgml_syntax import ATTRIBUTE, unescape_text
from extractor.corpus.document import Mention

MAX_MIN_LENGTH = 1000  # characters, all alternatives together


def add_coref_tag(graph: MarkableGraph, tag: re.Match[str], text: str, start: int, end: int) -> None:
    """Add the mention `text[start:end]` to `graph`, with its link and diagnostics."""

    def add_diagnostic(message: str, *, is_fatal: bool = True) -> None:
        graph.diagnostics.append(Diagnostic(tag.start(), message, is_fatal))

    raw_values: dict[str, str] = {}
    for name, value in ATTRIBUTE.findall(tag["attributes"]):
        if name.upper() in raw_values:
            add_diagnostic(f"the attribute {name.upper()} is given twice")
        raw_values[name.upper()] = value[1:-1] if value.startswith(("'", '"')) else value
    values = {name: unescape_text(value).strip() for name, value in raw_values.items()}

    phrase = text[start:end]
    if not phrase.strip():
        add_diagnostic("COREF marks no text; implicit (zero) pronouns are not marked")
    minimal: list[tuple[int, int]] = []
    heads = [unescape_text(head).strip() for head in raw_values.get("MIN", "").split("|") if head.strip()]
    if sum(map(len, heads)) > MAX_MIN_LENGTH:
        add_diagnostic(f"MIN is longer than {MAX_MIN_LENGTH:,} characters")
        heads = []
    for head in dict.fromkeys(heads):
        head_spans = _find_head_spans(head, phrase)
        if not head_spans:
            add_diagnostic(f"MIN {head[:60]!r} is outside its phrase {phrase[:60]!r}", is_fatal=False)
        minimal += [(start + head_start, start + head_end) for head_start, head_end in head_spans]
    status = values.get("STATUS", values.get("STAT", "")).upper()
    if status not in ("", "OPT"):
        add_diagnostic(f"unknown status {status!r}; the only one is OPT")

    mention_id = values.get("ID")
    if not mention_id:
        add_diagnostic("COREF has no ID")
        return
    if mention_id in graph.mentions:
        add_diagnostic(f"duplicate ID {mention_id!r}")
    graph.mentions[mention_id] = Mention(start, end, tuple(sorted(set(minimal))), status == "OPT")
    target, link_type = values.get("REF"), values.get("TYPE")
    if target:
        graph.links.append(Link(mention_id, target, (link_type or IDENT).upper(), tag.start()))
    if bool(target) != bool(link_type):
        add_diagnostic("REF has no TYPE" if target else "TYPE has no REF", is_fatal=False)


def _find_head_spans(head: str, phrase: str) -> list[tuple[int, int]]:
    """Return the occurrences of `head`, ignoring line wrapping. Whole words take precedence: `he` is not in `the`."""
    if phrase.count(head) == 1:  # the common case, which needs no pattern
        start = phrase.index(head)
        return [(start, start + len(head))]
    pattern = r"\s++".join(map(re.escape, head.split()))
    whole_word_spans = [match.span() for match in re.finditer(rf"(?<![A-Za-z]){pattern}(?![A-Za-z])", phrase)]
    return whole_word_spans or [match.span() for match in re.finditer(pattern, phrase)]
