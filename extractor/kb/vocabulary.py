"""The ids of phrases, tokens and targets, which the knowledge bases of all folds share."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from extractor.arrays import MISSING, Int32Array, Int64Array, StringArray, compute_offsets, freeze_arrays
from extractor.hash_table import hash_code_points
from extractor.jit import kernel
from extractor.kb.derived_names import derive_names
from extractor.kb.tables import NO_NAME, REDIRECT, TITLE
from extractor.languages.language import Language
from extractor.stats.reader import StatsReader, find_indices
from extractor.text.normalization import normalize_text
from extractor.text.phrase_trie import build_trie

# Rules are learned from the links to this many targets. Target ids are pseudo-random, so the lowest are a sample.
MAX_SAMPLED_TARGETS = 100_000
# Each string look-up hashes the whole vocabulary again, so it is done for this many articles at a time.
LOOKUP_BATCH_SIZE = 100_000


class PhraseTargetPairs(NamedTuple):
    """The `targets` table as ids, sorted by phrase id and target id."""

    phrase_ids: Int32Array
    target_ids: Int32Array
    link_counts: Int32Array
    name_kinds: np.ndarray  # TITLE, REDIRECT or NO_NAME
    rule_ids: Int32Array  # of a derived name, or MISSING


class LabelSample(NamedTuple):
    phrase_id: int
    target_id: int
    label: str
    title_key: str


class ResolvedLinks(NamedTuple):
    page_target_ids: Int32Array  # by article
    offsets: Int64Array  # by article, into the next two
    label_ids: Int32Array
    target_ids: Int32Array  # with redirects followed


class Vocabulary:
    def __init__(self, reader: StatsReader) -> None:
        self.reader = reader
        self.phrase_counts = reader.read_table(
            "phrases", ["phrase_id", "phrase", "anchor_count", "anchor_docs", "text_docs"]
        ).sort_by("phrase_id")
        self.token_counts = reader.read_table("words", ["word", "docs", "pre_anchor_docs", "post_anchor_docs"]).sort_by(
            "word"
        )
        self.token_trie = build_trie(self.token_counts["word"].to_pylist())

        targets = reader.read_targets()
        titles = pc.unique(targets["title"]).sort()
        titles = titles.take(np.argsort(_hash_strings(*StringArray.from_strings(titles.to_pylist())), kind="stable"))
        self.titles = StringArray.from_strings(titles.to_pylist())
        self.title_keys = _convert_to_match_keys(self.titles, reader.language)
        target_ids = find_indices(targets["title"], titles)
        self.page_ids = np.full(len(titles), MISSING, np.int64)
        self.page_ids[target_ids] = targets["page_id"].fill_null(MISSING).to_numpy()
        # A missing page may exist only if nothing says which pages do.
        may_exist = targets["exists"].to_numpy() | (not reader.manifest.complete and not reader.manifest.has_title_list)
        # These three end with a False, which the id MISSING selects.
        self.exists, self.may_exist, self.is_linkable = np.zeros((3, len(titles) + 1), np.bool_)
        self.exists[target_ids], self.may_exist[target_ids] = targets["exists"].to_numpy(), may_exist
        self.is_linkable[target_ids] = may_exist & ~targets["disambiguation"].to_numpy()

        self.label_samples = self._sample_labels(targets, target_ids)
        self.pairs, self._phrases = self._index_pairs(targets, target_ids)
        phrases = self._phrases.to_pylist()
        self.phrase_keys, self.phrase_trie = StringArray.from_strings(phrases), build_trie(phrases)

        redirects = reader.read_table("redirects").drop_null()
        self._link_names = pa.chunked_array([*redirects["title"].chunks, titles], pa.string())
        redirect_ids = find_indices(redirects["target"], titles)
        self._target_id_by_name = np.concatenate([redirect_ids, np.arange(len(titles)), [MISSING]]).astype(np.int32)
        pa.default_memory_pool().release_unused()

    def resolve_links(self, articles: pa.Table) -> ResolvedLinks:
        """Return the ids of the `title` and `links` columns. What the tables lack is MISSING."""
        links = pc.list_flatten(articles["links"])
        target_ids = self.resolve_titles(
            pa.chunked_array([*articles["title"].chunks, *pc.struct_field(links, "target").chunks], pa.string())
        )
        return ResolvedLinks(
            target_ids[: len(articles)],
            compute_offsets(pc.list_value_length(articles["links"]).to_numpy()),
            find_indices(pc.struct_field(links, "label"), self._phrases),
            target_ids[len(articles) :],
        )

    def resolve_titles(self, titles: pa.ChunkedArray | pa.Array) -> Int32Array:
        return self._target_id_by_name[find_indices(titles, self._link_names)]

    def read_edges(self) -> Iterator[tuple[Int32Array, Int32Array]]:
        """Yield the link graph in batches of (source, target) ids."""
        manifest = self.reader.manifest
        if manifest.format_version > 1 and manifest.complete:
            page_ids = pa.array(self.page_ids)
            for batch in self.reader.read_batches("links", ["source_id", "target_id"], 20_000_000):
                yield find_indices(batch["source_id"], page_ids), find_indices(batch["target_id"], page_ids)
            return
        # `links` has only pages of the dump, and a partial dump lacks most targets.
        for articles in _merge_batches(self.reader.read_batches("articles", ["title", "links"])):
            links = self.resolve_links(articles)
            yield links.page_target_ids.repeat(np.diff(links.offsets)), links.target_ids

    def _sample_labels(self, targets: pa.Table, target_ids: Int32Array) -> list[LabelSample]:
        """Return linked (label, target) pairs whose label is not the title."""
        is_piped = (targets["count"].to_numpy() > 0) & ~targets["is_title"].to_numpy()
        rows = np.flatnonzero(is_piped & (target_ids < MAX_SAMPLED_TARGETS) & self.may_exist[target_ids])
        phrase_ids = targets["phrase_id"].take(rows)
        columns = (
            phrase_ids.to_pylist(),
            target_ids[rows].tolist(),
            self.phrase_counts["phrase"].take(phrase_ids).to_pylist(),
        )
        return [LabelSample(*row, self.title_keys.get_string(row[1])) for row in zip(*columns, strict=True)]

    def _index_pairs(self, targets: pa.Table, target_ids: Int32Array) -> tuple[PhraseTargetPairs, pa.ChunkedArray]:
        """Return the pairs and the phrases, to both of which the derived names are added."""
        is_title, is_redirect = targets["is_title"].to_numpy(), targets["is_redirect"].to_numpy()
        phrase_ids, phrases = targets["phrase_id"].to_numpy(), self.phrase_counts["phrase"]
        keys = enumerate(self.title_keys.to_list())
        titles = [(index, key, self.exists.item(index)) for index, key in keys if key and self.is_linkable.item(index)]
        derived = list(derive_names(titles, [(sample.label, sample.title_key) for sample in self.label_samples]))
        names = pa.array([name.name for name in derived], pa.string())
        phrases = pa.chunked_array(
            [*phrases.chunks, pc.unique(names.filter(pc.invert(pc.is_in(names, phrases)))).sort()], pa.string()
        )

        derived_target_ids, derived_rule_ids = np.array([name[1:] for name in derived], np.int32).reshape(-1, 2).T
        all_keys = np.concatenate([phrase_ids, find_indices(names, phrases)]).astype(np.int64) << 32
        pair_keys, indices = np.unique(all_keys | np.concatenate([target_ids, derived_target_ids]), return_inverse=True)
        link_counts, name_kinds = np.zeros(len(pair_keys), np.int32), np.full(len(pair_keys), NO_NAME, np.uint8)
        rule_ids, stored_indices = np.full(len(pair_keys), MISSING, np.int32), indices[: len(targets)]
        link_counts[stored_indices] = targets["count"].to_numpy()
        rule_ids[indices[len(targets) :]] = derived_rule_ids
        name_kinds[stored_indices[is_redirect]] = REDIRECT
        name_kinds[stored_indices[is_title]] = TITLE
        return PhraseTargetPairs(
            (pair_keys >> 32).astype(np.int32), pair_keys.astype(np.int32), link_counts, name_kinds, rule_ids
        ), phrases


def _convert_to_match_keys(strings: StringArray, language: Language) -> StringArray:
    text = "\n".join(strings.to_list()) + "\n"
    code_points, source_offsets = normalize_text(text)
    line_breaks = source_offsets.searchsorted(strings.offsets[1:] + np.arange(strings.size))
    keys = np.delete(language.to_match_keys(code_points), line_breaks.clip(max=len(code_points) - 1))
    return freeze_arrays(StringArray(keys, np.append(0, line_breaks - np.arange(strings.size)).clip(0, len(keys))))


@kernel
def _hash_strings(code_points: np.ndarray, offsets: Int64Array) -> Int64Array:
    return np.array([hash_code_points(code_points, offsets[i], offsets[i + 1], 0) for i in range(len(offsets) - 1)])


def _merge_batches(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
    pending: list[pa.RecordBatch] = []
    for batch in batches:
        pending.append(batch)
        if sum(map(len, pending)) >= LOOKUP_BATCH_SIZE:
            yield pa.Table.from_batches(pending)
            pending = []
    if pending:
        yield pa.Table.from_batches(pending)
