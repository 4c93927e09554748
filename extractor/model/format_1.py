"""Reads model format 1, which is always of Japanese Wikipedia and has no checksums."""

from pathlib import Path
from typing import Literal

import msgspec
import numpy as np
from msgspec import Struct, field

from extractor.arrays import FloatArray, StringArray, freeze_arrays
from extractor.features.cooccurrence import THETA_RULES
from extractor.kb import tables
from extractor.languages import get_stored_language
from extractor.model.classifiers import Classifier, GradientBoostedTrees, KernelSvm
from extractor.model.factorized_ranker import FEATURE_NAMES, FactorizedRanker
from extractor.model.model import Model, ModelSource
from extractor.model.target_softmax import WEIGHT_COUNT, TargetSoftmax
from extractor.site import JAPANESE_WIKIPEDIA


class Rules(Struct, frozen=True):
    article_count: int = field(name="articles")
    theta_rule: int = field(name="theta_rule")
    min_keyphraseness: float = field(name="min_keyphraseness")


class Description(Struct, frozen=True):
    tokenizer: dict[str, str] = field(name="tokenizer")
    threshold: float = field(name="threshold")
    candidate_threshold: float = field(name="candidate_threshold")
    preset: str = field(name="preset")
    version: str = field(name="version")
    source: ModelSource = field(name="source")
    rules: Rules = field(name="rules")
    classifier: Literal["Forest", "Svm"] = field(name="classifier")
    feature_names: tuple[str, ...] = field(name="features")
    target_weights: list[float] = field(name="sense_weights")
    layouts: dict[str, str] = field(name="arrays")  # the dtype and shape of each file


def read_model(content: bytes, directory: Path) -> Model:
    """Raise ValueError, KeyError or EOFError if `content`, that of `model.json`, or an array is damaged."""
    description = msgspec.json.decode(content, type=Description)
    language = get_stored_language("ja", description.tokenizer, directory)
    arrays = {
        name.removesuffix(".npy"): _load_array(directory / name, layout) for name, layout in description.layouts.items()
    }

    def get_arrays(group: str, *names: str) -> list[np.ndarray]:
        return [arrays[f"{group}.{name}"] for name in names]

    titles, entries = (
        StringArray(*get_arrays("titles", "codes", "offsets")),
        arrays["senses.rows"].view(tables.TARGET_ENTRY).ravel(),
    )
    knowledge_base = tables.KnowledgeBase(
        description.rules.article_count,
        tables.PhraseTable(
            arrays["vocabulary.phrase_trie"], arrays["vocabulary.phrases"].view(tables.PHRASE_COUNTS).ravel()
        ),
        tables.TokenTable(arrays["vocabulary.word_trie"], arrays["vocabulary.words"].view(tables.TOKEN_COUNTS).ravel()),
        tables.TargetTable(
            arrays["senses.offsets"],
            entries,
            np.zeros(len(entries), np.uint8),
            np.zeros(len(entries), np.float32),
            arrays["senses.redirects"],
            arrays["senses.page_ids"],
            titles,
            titles,
        ),
        tables.CooccurrenceTable(
            arrays["companions.spans"],
            arrays["companions.phrases"],
            arrays["companions.pair_keyphraseness"],
            arrays["companions.log_ratios"],
            StringArray(*get_arrays("companion_names", "codes", "offsets")),
        ),
        *tables.create_empty_evidence(),
    )
    classifier: Classifier
    if description.classifier == "Svm":
        classifier = KernelSvm(*get_arrays("classifier", "columns", "scales", "landmarks", "weights"))
    else:
        columns, values, leaves = get_arrays("classifier", "split_features", "split_values", "leaves")
        classifier = GradientBoostedTrees(columns, values, leaves, _average_leaves(values, leaves))
    classifier = classifier.remap_columns(np.array([FEATURE_NAMES.index(name) for name in description.feature_names]))
    weights = np.array(description.target_weights).reshape(WEIGHT_COUNT)
    softmax = TargetSoftmax(weights, *get_arrays("senses", "cue_offsets", "cues", "cue_weights"))
    return Model(
        site=JAPANESE_WIKIPEDIA,
        language=language,
        knowledge_base=freeze_arrays(knowledge_base),
        ranker=FactorizedRanker(freeze_arrays(classifier), freeze_arrays(softmax)),
        min_keyphraseness=description.rules.min_keyphraseness,
        theta_rule=THETA_RULES[description.rules.theta_rule],
        threshold=description.threshold,
        candidate_threshold=description.candidate_threshold,
        preset=description.preset,
        version=description.version,
        source=description.source,
    )


def _load_array(path: Path, expected_layout: str) -> np.ndarray:
    array = np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    if f"{array.dtype.str} {array.shape}" != expected_layout:
        raise ValueError(f"{path.name} belongs to another model")
    return array


def _average_leaves(split_values: FloatArray, leaf_values: FloatArray) -> FloatArray:
    """Format 1 has no row counts, so an inner node takes the plain mean of its children."""
    values = np.concatenate([np.zeros_like(leaf_values), leaf_values], axis=1)
    for node in range(leaf_values.shape[1] - 1, 0, -1):
        left, right = values[:, 2 * node], values[:, 2 * node + 1]
        values[:, node] = np.where(np.isinf(split_values[:, node]), left, (left + right) / 2)
    return np.ascontiguousarray(values[:, : leaf_values.shape[1]])
