"""Hobbs's notation: numbered words (`1. FORD 2. SAID 3. IT`) and relations between them (`(Ident 1.3 1.1)`)."""

import re

from extractor.coref.io.markables import Diagnostic, Link, MarkableGraph
from extractor.corpus.document import Document, Mention

_ITEM = re.compile(
    r"""\(\s*+(?P<type>[A-Za-z-]++)\s++(?P<source>\d++\.\d++)\s++(?P<target>\d++\.\d++)\s*+\)
      | (?P<number>\d{1,9})\.\s++(?P<word>\S++)
      | \S[^\r\n]*""",
    re.VERBOSE,
)


def parse_hobbs(source: str) -> tuple[Document, MarkableGraph]:
    """A file is one document. A sentence starts wherever the word numbers restart from 1."""
    graph = MarkableGraph()
    words: dict[str, Mention] = {}
    text_parts: list[str] = []
    sentence_number = number = length = 0
    for item in _ITEM.finditer(source):
        if item["type"]:
            graph.links.append(Link(item["source"], item["target"], item["type"].upper(), item.start()))
        elif item["word"]:
            previous_number, number = number, int(item["number"])
            if number not in (1, previous_number + 1):
                graph.diagnostics.append(Diagnostic(item.start(), f"expected word {previous_number + 1}, not {number}"))
            sentence_number += number == 1
            text_parts.append(("" if not text_parts else "\n" if number == 1 else " ") + item["word"])
            length += len(text_parts[-1])
            words[f"{sentence_number}.{number}"] = Mention(length - len(item["word"]), length)
        else:
            message = f"expected a word like `4. IT` or a relation like `(Ident 1.4 1.1)`, not {item[0][:40]!r}"
            graph.diagnostics.append(Diagnostic(item.start(), message))
    linked_ids = {word_id for link in graph.links for word_id in (link.source, link.target)}
    graph.mentions = {word_id: word for word_id, word in words.items() if word_id in linked_ids}
    return Document("", "".join(text_parts)), graph
