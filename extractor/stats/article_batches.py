"""Rows of the `articles` table as the arrays that the counting kernels read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from extractor.arrays import Int32Array, Int64Array, compute_offsets
from extractor.languages.language import Language
from extractor.text.tokens import Segmentation, Tokens

COUNTED_COLUMNS = ["text", "links", "token_lengths"]
# Keeps the arrays of one batch in the CPU cache.
BATCH_SIZE = 64


class ArticleBatch(NamedTuple):
    tokens: Tokens
    link_starts: Int32Array  # positions in `tokens.code_points`
    link_ends: Int32Array
    link_offsets: Int64Array  # CSR offsets by document


def pack_segment_offsets(segment_offsets: Int32Array) -> bytes:
    """Encode segment lengths as one byte each. A zero byte adds 255 to the next length."""
    lengths = np.diff(segment_offsets)
    if lengths.max(initial=0) <= 255:
        return lengths.astype(np.uint8).tobytes()
    zero_counts, remainders = np.divmod(lengths - 1, 255)
    packed = np.zeros(len(lengths) + zero_counts.sum(), np.uint8)
    packed[np.cumsum(zero_counts + 1) - 1] = remainders + 1
    return packed.tobytes()


def unpack_segment_offsets(packed: bytes) -> Int32Array:
    lengths = np.frombuffer(b"\1" + packed, np.uint8)
    if lengths.all():
        return lengths.cumsum(dtype=np.int32) - np.int32(1)
    return np.where(lengths, lengths, 255).cumsum(dtype=np.int32)[lengths > 0] - np.int32(1)


def read_article_batches(articles: pa.Table, language: Language) -> Iterator[ArticleBatch]:
    """Restore the tokens, without parts of speech, and the links from `COUNTED_COLUMNS`."""
    for batch in filter(len, articles.to_batches(max_chunksize=BATCH_SIZE)):
        documents = []
        for text, packed in zip(batch["text"].to_pylist(), batch["token_lengths"].to_pylist(), strict=True):
            offsets = unpack_segment_offsets(packed)
            code_points, source_offsets = language.normalize_text(text)
            if offsets[-1] == len(code_points):
                documents.append(
                    Segmentation(code_points, source_offsets, offsets, np.zeros(len(offsets) - 1, np.int16))
                )
            else:  # a newer Unicode version normalizes some character differently, and kernels do not check bounds
                documents.append(language.segment_text(text))
        links = batch["links"].flatten()
        spans = np.stack([links.field("start").to_numpy(), links.field("end").to_numpy()])
        yield create_article_batch(language, documents, spans, batch["links"].value_lengths().to_numpy())


def create_article_batch(
    language: Language, documents: Sequence[Segmentation], link_spans: Int32Array, link_counts: Sequence[int]
) -> ArticleBatch:
    """`link_spans` has a row of starts and a row of ends, as source offsets, of all documents' links in order."""
    tokens, link_offsets = language.concatenate_documents(documents), compute_offsets(link_counts)
    positions = np.empty(link_spans.shape, np.int32)
    for index, document in enumerate(documents):
        links = slice(link_offsets[index], link_offsets[index + 1])
        positions[:, links] = (
            document.source_offsets[:-1].searchsorted(link_spans[:, links]) + tokens.text_offsets[index]
        )
    return ArticleBatch(tokens, positions[0], positions[1], link_offsets)
