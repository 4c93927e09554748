"""Words, sentences and mention boundaries for the formats with one word per row."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

from extractor.coref.chains import get_sort_key
from extractor.coref.documents import TokenizedDocument, WarningCounts
from extractor.corpus.document import Document, Mention, Offsets
from extractor.errors import WikianchorError
from extractor.languages.ja.characters import is_japanese
from extractor.languages.ja.words import split_words

_ENGLISH_WORD = re.compile(r"(?:[A-Z]\.){2,}|\w+(?:[&.'’]\w\w+|[&.]\w|,\d{3})*|['’]s\b|\S")
_SENTENCE_TERMINATORS = frozenset("。！？.!?")


class WordSpan(NamedTuple):
    """A mention as inclusive word indices."""

    first: int
    last: int
    chain_index: int
    mention: Mention


def tokenize_document(document: Document, pretokenized: bool) -> list[Offsets]:
    """Return the words, split further at every mention boundary. With `pretokenized`, whitespace delimits words."""
    text = document.text
    boundaries = {offset for chain in document.chains for mention in chain for offset in mention.offsets}
    if isinstance(document, TokenizedDocument):
        boundaries.update(start for start, _ in document.words)
    elif not pretokenized and is_japanese(text):
        boundaries.update(word.start for word in split_words(text))
    elif not pretokenized:
        boundaries.update(match.start() for match in _ENGLISH_WORD.finditer(text))
    boundaries.update(*(match.span() for match in re.finditer(r"\S+", text)))
    return [(start, end) for start, end in pairwise(sorted(boundaries)) if not text[start].isspace()]


def find_word_spans(document: Document, words: list[Offsets], warnings: WarningCounts) -> list[WordSpan]:
    """Map the mentions to `words`, in text order. A boundary inside a word is extended to include the word."""
    starts, ends = [start for start, _ in words], [end for _, end in words]
    aligned: list[WordSpan] = []
    extended: list[WordSpan] = []
    for chain_index, chain in enumerate(document.chains):
        for mention in sorted(chain, key=get_sort_key):
            first, last = bisect_right(ends, mention.start), bisect_left(starts, mention.end) - 1
            if first > last:
                raise WikianchorError(f"Document {document.id}: the mention at {mention.start} is only whitespace.")
            warnings["optional mentions made obligatory, as CoNLL has none"] += mention.optional
            is_aligned = mention.start <= starts[first] and ends[last] <= mention.end
            (aligned if is_aligned else extended).append(WordSpan(first, last, chain_index, mention))
    used_ranges = {span[:2] for span in aligned}
    for span in extended:
        if span[:2] in used_ranges:
            warnings["mentions inside a word dropped, as the whole word is another mention"] += 1
        else:
            warnings["mentions extended to whole words"] += 1
            used_ranges.add(span[:2])
            aligned.append(span)
    aligned.sort(key=lambda span: (span.first, -span.last))
    _check_nesting(document, aligned)
    return aligned


def split_sentences(document: Document, words: list[Offsets], spans: list[WordSpan], pretokenized: bool) -> list[range]:
    """Return the word indices of each sentence. No sentence ends inside one of `spans`."""
    text, pretokenized = document.text, pretokenized or isinstance(document, TokenizedDocument)
    depth_changes = [0] * len(words)
    for span in spans:
        depth_changes[span.first] += 1
        depth_changes[span.last] -= 1
    boundaries = {0, len(words)}
    for index, ((word, next_word), depth) in enumerate(zip(pairwise(words), accumulate(depth_changes), strict=False)):
        if depth == 0 and _ends_sentence(text[slice(*word)], text[word[1] : next_word[0]], pretokenized):
            boundaries.add(index + 1)
    return [range(start, end) for start, end in pairwise(sorted(boundaries))]


def _ends_sentence(word: str, separator: str, pretokenized: bool) -> bool:
    if pretokenized:
        return "\n" in separator
    # English text is often wrapped in mid-sentence; Japanese text is not.
    return word in _SENTENCE_TERMINATORS or separator.count("\n") > (not is_japanese(word))


def _check_nesting(document: Document, spans: list[WordSpan]) -> None:
    """Brackets cannot represent two mentions of one chain that cross."""
    stacks: list[list[int]] = [[] for _ in document.chains]
    for first, last, chain_index, mention in spans:
        stack = stacks[chain_index]
        while stack and stack[-1] < first:
            stack.pop()
        if stack and stack[-1] < last:
            raise WikianchorError(
                f"Document {document.id}: {document.text[mention.start : mention.end][:60]!r} crosses another mention "
                "of its own chain, which CoNLL cannot represent."
            )
        stack.append(last)
