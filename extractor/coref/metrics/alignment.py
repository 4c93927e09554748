"""Align a response with its key: first documents, then mentions."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from extractor.coref.documents import OffsetMapper, TokenizedDocument, WarningCounts, create_character_mapper
from extractor.coref.metrics.assignment import find_best_assignment
from extractor.coref.metrics.chain_metrics import ChainOverlap
from extractor.corpus.document import Document, Mention, Offsets
from extractor.errors import WikianchorError

MAX_CHANGED_WORD_RATIO = 0.2
CONTEXT_LENGTH = 15


@dataclass(frozen=True, slots=True)
class Alignment:
    """The chains that are scored on each side, and the key mention of each matched response mention."""

    key: list[list[Mention]]
    response: list[list[Mention]]
    matches: dict[Mention, Mention]

    def compute_overlap(self) -> ChainOverlap:
        matched_chains = [[self.matches.get(mention) for mention in chain] for chain in self.response]
        return ChainOverlap.from_chains(self.key, matched_chains)


def pair_documents(key: Sequence[Document], response: Sequence[Document]) -> list[tuple[Document, Document]]:
    """Pair by id, or by order if the two sides share no id."""
    response_by_id = {document.id: document for document in response}
    unpaired_ids = {document.id for document in key}.symmetric_difference(response_by_id)
    if not unpaired_ids:
        return [(document, response_by_id[document.id]) for document in key]
    if len(key) == len(response) and len(unpaired_ids) == 2 * len(key):
        return list(zip(key, response, strict=True))
    example_id = min(unpaired_ids)
    raise WikianchorError(
        f"The key and the response have different documents ({len(key)} and {len(response)}): "
        f"{example_id!r} is only in the {'response' if example_id in response_by_id else 'key'}."
    )


def align_mentions(key: Document, response: Document, warnings: WarningCounts) -> Alignment:
    key_mapper, response_mapper = _create_offset_mappers(key, response, warnings)
    key_chains, expected = _deduplicate_mentions(key, key_mapper, warnings)
    response_chains, predicted = _deduplicate_mentions(response, response_mapper, warnings)
    matches = {predicted.pop(offsets): expected.pop(offsets) for offsets in expected.keys() & predicted.keys()}

    # A remaining response mention matches if it contains a MIN and lies within that key mention.
    # The weights maximize the number of matches first, and their similarity in length second.
    columns, rows = sorted(predicted), list(expected.items())
    weights = {}
    for row, ((key_start, key_end), mention) in enumerate(rows):
        for head in mention.minimal:
            head_start, head_end = map(key_mapper, head)
            for column in range(bisect_left(columns, (key_start,)), bisect_left(columns, (head_start + 1,))):
                start, end = columns[column]
                if head_end <= end <= key_end:
                    weights[row, column] = len(rows) + (end - start) / max(key_end - key_start, 1)
    matches |= {predicted[columns[column]]: rows[row][1] for row, column in find_best_assignment(weights)}

    matched = set(matches.values())
    scored_chains = ([item for item in chain if item in matched or not item.optional] for chain in key_chains)
    return Alignment([chain for chain in scored_chains if chain], response_chains, matches)


def _deduplicate_mentions(
    document: Document, map_offset: OffsetMapper, warnings: WarningCounts
) -> tuple[list[list[Mention]], dict[Offsets, Mention]]:
    """Return the chains with each span only in the first that has it, and the mentions by mapped offsets."""
    mentions: dict[Offsets, Mention] = {}
    chains: list[list[Mention]] = []
    for chain in document.chains:
        chains.append([])
        for mention in chain:
            offsets = map_offset(mention.start), map_offset(mention.end)
            if offsets in mentions:
                warnings["repeated mentions counted once"] += 1
            else:
                mentions[offsets] = mention
                chains[-1].append(mention)
    return [chain for chain in chains if chain], mentions


def _create_offset_mappers(key: Document, response: Document, warnings: WarningCounts) -> list[OffsetMapper]:
    """Return a mapper for each side into a common coordinate system."""
    key_text, response_text = ("".join(document.text.split()) for document in (key, response))
    if key_text == response_text:
        return [create_character_mapper(key.text), create_character_mapper(response.text)]
    if isinstance(key, TokenizedDocument) and isinstance(response, TokenizedDocument):
        changed_count = _count_changed_words(key, response)
        if changed_count:
            warnings["words outside the key's mentions that differ in the response"] += changed_count
            return [_create_word_mapper(key), _create_word_mapper(response)]
    character_pairs = enumerate(zip(key_text, response_text, strict=False))
    offset = next((n for n, (left, right) in character_pairs if left != right), min(len(key_text), len(response_text)))
    context = slice(max(offset - CONTEXT_LENGTH, 0), offset + CONTEXT_LENGTH)
    raise WikianchorError(
        f"Document {key.id}: the key and the response have different text. "
        f"Ignoring whitespace, the key has {key_text[context]!r} where the response has {response_text[context]!r}."
    )


def _create_word_mapper(document: TokenizedDocument) -> OffsetMapper:
    starts = [start for start, _ in document.words]
    return lambda offset: bisect_left(starts, offset)


def _count_changed_words(key: TokenizedDocument, response: TokenizedDocument) -> int:
    """Return the number of rows whose words differ, or 0 if the documents cannot be aligned by row.

    The reference scorer aligns by row, and its own tests change words outside the key's mentions.
    """
    if len(key.words) != len(response.words):
        return 0
    map_offset = _create_word_mapper(key)
    depth_changes = [0] * (len(key.words) + 1)
    for chain in key.chains:
        for mention in chain:
            depth_changes[map_offset(mention.start)] += 1
            depth_changes[map_offset(mention.end)] -= 1
    rows = zip(key.words, response.words, accumulate(depth_changes), strict=False)
    depths = [depth for left, right, depth in rows if key.text[slice(*left)] != response.text[slice(*right)]]
    return 0 if any(depths) or len(depths) > len(key.words) * MAX_CHANGED_WORD_RATIO else len(depths)
