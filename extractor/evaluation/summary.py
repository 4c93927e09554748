"""Pools the results of documents into the JSON object that `--json` prints and that the tables and the report show."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Any

import msgspec
import numpy as np

from extractor.evaluation.bootstrap import compute_interval, resample_totals
from extractor.evaluation.error_analysis import CAUSES, select_examples
from extractor.evaluation.link_metrics import TARGET_PRECISION, LinkEvaluation, merge_evaluations
from extractor.evaluation.scoring import CURVE_THRESHOLDS, MEASURE_COLUMNS, DocumentDetails, DocumentResult
from extractor.metrics import PrecisionRecall

DIGIT_COUNT = 4
MIN_LENGTHS = (0, 1000, 3000, 10_000, 30_000)
RECALL_KEY = f"recall_at_precision_{TARGET_PRECISION}"
TARGET_COUNT_KEYS = ("links", "reachable", "commonest_right", "chosen_right")

type JsonObject = dict[str, Any]
type DocumentResults = Mapping[int, DocumentResult]


def summarize_measures(
    results: DocumentResults, keys: Collection[int], reference: DocumentResults | None = None
) -> JsonObject:
    """Return each measure on the documents `keys`, with the paired change of its F from `reference`."""
    sides = [results] if reference is None or reference is results else [results, reference]
    counts = np.array([np.concatenate([side[key].counts for side in sides]) for key in sorted(keys)])
    totals = counts.sum(axis=0).reshape(len(sides), -1)
    resamples = np.array(resample_totals(counts)).reshape(-1, *totals.shape)
    summary: JsonObject = {"documents": len(keys)}
    for measure, columns in MEASURE_COLUMNS.items():
        own_totals = totals[0, columns].tolist()
        if measure == "link" and not _has_gold_titles(results, keys):
            summary[measure] = None
            continue
        summary[measure] = _estimate_ratios(_compute_ratios, own_totals, resamples[:, 0, columns].tolist())
        summary[measure]["counts"] = _get_confusion_counts(*own_totals)
        if len(sides) == 2:
            change, *changes = map(_compute_f_change, [totals[:, columns].tolist(), *resamples[:, :, columns].tolist()])
            summary[measure]["change"] = {"f": _round(change), "interval": list(map(_round, compute_interval(changes)))}
    return summary


def summarize_experiment(
    results: DocumentResults, halves: Mapping[str, Collection[int]], reference: DocumentResults | None = None
) -> JsonObject:
    summary, details = summarize_measures(results, results, reference), _list_details(results, results)
    titled = _list_details(results, [key for key, result in results.items() if result.has_titles])
    if summary["link"]:
        summary["link"] |= _summarize_ranking(titled)
    mention_counts = summary["end_to_end"]["counts"]
    anchor_count = mention_counts["right"] + mention_counts["missed"]
    target_counts = np.array([item.target_counts for item in details])
    target_totals = target_counts.sum(axis=0).tolist()
    return summary | {
        "anchors": anchor_count,
        "coverage": _round(_divide(sum(item.errors.covered_count for item in details), anchor_count)),
        "errors": _summarize_errors(titled) if summary["link"] else None,
        "targets": _estimate_ratios(_compute_target_ratios, target_totals, resample_totals(target_counts))
        | {"counts": dict(zip(TARGET_COUNT_KEYS, target_totals, strict=True))},
        "halves": [
            {"name": name} | summarize_measures(results, keys, reference) for name, keys in halves.items() if keys
        ],
        "lengths": [
            {"name": name} | summarize_measures(results, keys)
            for name, keys in _group_by_length(results).items()
            if keys
        ],
    }


def summarize_curve(results: DocumentResults, keys: Collection[int]) -> list[JsonObject]:
    points = []
    for threshold, totals in zip(
        CURVE_THRESHOLDS, np.sum([results[key].curve_counts for key in keys], axis=0), strict=True
    ):
        point: JsonObject = {"threshold": threshold}
        for measure, columns in MEASURE_COLUMNS.items():
            point[measure] = {name: _round(value) for name, value in _compute_ratios(*totals[columns].tolist()).items()}
        points.append(point if _has_gold_titles(results, keys) else point | {"link": None})
    return points


def list_error_examples(results: DocumentResults, keys: Collection[int]) -> JsonObject:
    errors = [item.errors for item in _list_details(results, keys)]
    return {
        "misses": msgspec.to_builtins(select_examples((item.miss for item in errors), descending=False)),
        "false_links": msgspec.to_builtins(select_examples((item.false_link for item in errors), descending=True)),
    }


def _summarize_ranking(details: Sequence[DocumentDetails]) -> JsonObject:
    emitted = merge_evaluations([item.emitted for item in details])
    low_threshold = merge_evaluations([item.low_threshold for item in details])
    return {
        "documents": len(details),
        RECALL_KEY: _round(max(item.compute_recall_at_precision() or 0.0 for item in (emitted, low_threshold))),
        **_summarize_calibration(emitted),
        "seen_once": _summarize_calibration(merge_evaluations([item.seen_once for item in details])),
    }


def _summarize_calibration(evaluation: LinkEvaluation) -> JsonObject:
    error = evaluation.compute_calibration_error()
    return {"links": len(evaluation.is_correct), "calibration_error": None if error is None else _round(error)}


def _summarize_errors(details: Sequence[DocumentDetails]) -> JsonObject:
    misses = sum((item.errors.miss_counts for item in details), Counter[str]())
    false_links = sum((item.errors.false_link_counts for item in details), Counter[str]())
    return {cause: {"missed": misses[cause], "false": false_links[cause]} for cause in CAUSES}


def _estimate_ratios(
    compute_ratios: Callable[..., dict[str, float]], totals: Sequence[float], resamples: Sequence[Sequence[float]]
) -> JsonObject:
    ratios, resampled = compute_ratios(*totals), [compute_ratios(*resample) for resample in resamples]
    intervals = {name: list(map(_round, compute_interval(item[name] for item in resampled))) for name in ratios}
    return {name: _round(value) for name, value in ratios.items()} | {"intervals": intervals}


def _compute_ratios(correct: float, predicted: float, gold: float, total: float | None = None) -> dict[str, float]:
    """Only the paper's candidates have a `total`, and thus true negatives and an accuracy."""
    metrics = PrecisionRecall.from_counts(correct, predicted, gold)
    accuracy = {} if total is None else {"accuracy": _divide(total - predicted - gold + 2 * correct, total)}
    return accuracy | {"precision": metrics.precision, "recall": metrics.recall, "f": metrics.f1}


def _compute_f_change(totals: Sequence[Sequence[float]]) -> float:
    return PrecisionRecall.from_counts(*totals[0][:3]).f1 - PrecisionRecall.from_counts(*totals[1][:3]).f1


def _get_confusion_counts(correct: int, predicted: int, gold: int, total: int | None = None) -> dict[str, int]:
    true_negative_count = 0 if total is None else total - predicted - gold + correct
    return {
        "right": correct,
        "false": predicted - correct,
        "missed": gold - correct,
        "rightly_left": true_negative_count,
    }


def _compute_target_ratios(total: float, reachable: float, most_common: float, chosen: float) -> dict[str, float]:
    return {
        "accuracy": _divide(chosen, total),
        "commonest_accuracy": _divide(most_common, total),
        "error_reduction": _divide(chosen - most_common, total - most_common),
        "reachable_error_reduction": _divide(chosen - most_common, reachable - most_common),
    }


def _group_by_length(results: DocumentResults) -> dict[str, list[int]]:
    return {
        f"{low:,} or more" if high == inf else f"{low:,} to {high - 1:,}": [
            key for key, result in results.items() if low <= result.length < high
        ]
        for low, high in pairwise([*MIN_LENGTHS, inf])
    }


def _has_gold_titles(results: DocumentResults, keys: Collection[int]) -> bool:
    return any(results[key].counts[MEASURE_COLUMNS["link"]][2] for key in keys)


def _list_details(results: DocumentResults, keys: Collection[int]) -> list[DocumentDetails]:
    return [details for key in sorted(keys) if (details := results[key].details)]


def _divide(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0


def _round(value: float) -> float:
    return round(value, DIGIT_COUNT)
