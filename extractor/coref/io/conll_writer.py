"""Write CoNLL-2012: twelve columns, with `-` and `*` where there is no annotation."""

import re
from collections import defaultdict

from extractor.coref.documents import WarningCounts
from extractor.coref.io.conll_reader import ConllDocument
from extractor.coref.io.tokenization import WordSpan, find_word_spans, split_sentences, tokenize_document
from extractor.corpus.document import Document

COLUMN_COUNT = 12
_EMPTY_COLUMNS = ("-", "*", "-", "-", "-", "-", "*")


def render_conll(document: Document, warnings: WarningCounts, *, pretokenized: bool = False) -> str:
    """Full-width source rows keep every column but the last. With `pretokenized`, whitespace delimits the words."""
    if isinstance(document, ConllDocument) and all(len(row) >= COLUMN_COUNT for row in document.rows):
        words, source_rows = document.words, document.rows
    else:
        words, source_rows = tokenize_document(document, pretokenized), []
    spans = find_word_spans(document, words, warnings)
    warnings["MIN strings dropped, as CoNLL has none"] += sum(bool(span.mention.minimal) for span in spans)
    cells = _format_cells(spans)

    name, part = " ".join(document.id.split()), "000"
    if match := re.fullmatch(r"(.*); part ([0-9]{1,9})", name):
        name, part = match.groups()
    label = re.sub(r"[\s\ufeff]|^#|^$", "_", name)
    lines = [f"#begin document ({name}); part {part}"]
    for sentence in split_sentences(document, words, [] if source_rows else spans, pretokenized):
        for position, index in enumerate(sentence):
            word = document.text[slice(*words[index])]
            row = (
                source_rows[index][:-1]
                if source_rows
                else [label, str(int(part)), str(position), word, *_EMPTY_COLUMNS]
            )
            lines.append("\t".join([*row, cells.get(index, "-")]))
        lines.append("")
    return "\n".join([*lines, "#end document\n"])


def _format_cells(spans: list[WordSpan]) -> dict[int, str]:
    """Return the last column by word index: opening brackets, then single-word mentions, then closing brackets."""
    brackets = defaultdict(list)
    for first, last, chain_index, _ in spans:
        if first == last:
            brackets[first].append((1, chain_index, f"({chain_index})"))
        else:
            brackets[first].append((0, chain_index, f"({chain_index}"))
            brackets[last].append((2, chain_index, f"{chain_index})"))
    return {index: "|".join(bracket for *_, bracket in sorted(items)) for index, items in brackets.items()}
