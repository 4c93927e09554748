"""Runs a `LinkTask`: the CPU-bound part of a request, in a thread or in a worker process."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from extractor.errors import WikianchorError
from extractor.formats import LinkedDocument
from extractor.languages.language import Language
from extractor.linking.extractor import Extractor
from extractor.linking.options import LinkOptions
from extractor.linking.records import Candidate
from extractor.server.requests import MAX_EXPLAINED_CHARACTERS, LinkTask
from extractor.server.responses import encode_response
from extractor.site_tree import ParsedPage, SiteLinker

MIN_RECORD_BYTES = 90  # the keys and punctuation of a serialized anchor or candidate
CONTEXT_CHARACTERS = 200
MAX_PHRASE_SEGMENTS = 40


def run_link_task(extractor: Extractor, task: LinkTask, max_response_bytes: int) -> bytes:
    """Return the response body."""
    results = _link_documents(extractor, task)
    # A long glossary URL or document id is repeated for every link, so the size is also checked before rendering.
    _check_response_size(sum(_estimate_min_bytes(result, task) for result in results), max_response_bytes)
    records = [_build_record(result, task.settings.output_format) for result in results]
    body = encode_response(extractor, {"documents": records} if task.is_batch else records[0])
    _check_response_size(len(body), max_response_bytes)
    return body


@lru_cache(maxsize=1)
def _get_linker(extractor: Extractor) -> SiteLinker:
    return SiteLinker(extractor)  # indexes every page of a directory site


def _link_documents(extractor: Extractor, task: LinkTask) -> list[LinkedDocument]:
    options = LinkOptions(**task.option_values)
    linker = _get_linker(extractor)
    documents = [_parse_document(linker, task, index) for index in range(len(task.documents))]
    span = task.settings.explain_span
    if span is None:
        return linker.link_documents(documents, options, task.settings.explain)
    if options.every_mention and task.count_characters() > MAX_EXPLAINED_CHARACTERS:
        # One candidate for each mention of a long text would take gigabytes, so explain one for each phrase.
        results = linker.link_documents(documents, options, False)
        explained_results = linker.link_documents(documents, replace(options, every_mention=False), True)
    else:
        results = explained_results = linker.link_documents(documents, options, True)
    for result, explained in zip(results, explained_results, strict=True):
        result.candidates = _select_candidates(
            explained.candidates or [], extractor.model.language, result.source, *span
        )
        if result.headline:
            result.headline.candidates = None
    return results


def _parse_document(linker: SiteLinker, task: LinkTask, index: int) -> ParsedPage:
    document = task.documents[index]
    input_format = document.format or task.settings.input_format
    try:
        return linker.read_document(document.text, input_format, document.headline, document.id, title=document.title)
    except WikianchorError as error:
        if task.is_batch:
            raise WikianchorError(f"documents.{index}: {error}") from error
        raise


def _select_candidates(
    candidates: list[Candidate], language: Language, source: str, start: int, end: int
) -> list[Candidate]:
    """Return the candidates that overlap `[start, end)`, or whose phrase has another mention that does."""
    selected = [candidate for candidate in candidates if candidate.start < end and start < candidate.end]
    keys = _list_overlapping_keys(language, source, start, end)
    keys -= {language.get_match_key(candidate.text) for candidate in selected}
    for candidate in sorted(candidates, key=lambda candidate: not candidate.linked):
        if (key := language.get_match_key(candidate.text)) in keys:
            keys.remove(key)
            selected.append(candidate)
    return sorted(selected, key=lambda candidate: (candidate.start, -candidate.end))


def _list_overlapping_keys(language: Language, source: str, start: int, end: int) -> set[str]:
    """Return the match key of each sequence of whole words that overlaps `[start, end)`."""
    context_start = max(start - CONTEXT_CHARACTERS, 0)
    context = language.segment_text(source[context_start : end + CONTEXT_CHARACTERS])
    boundaries = context.source_offsets[context.segment_offsets]
    first, extra_count = np.indices((len(boundaries), MAX_PHRASE_SEGMENTS))
    starts, ends = boundaries[first], boundaries.take(first + extra_count + 1, mode="clip")
    overlaps = (starts < end - context_start) & (ends > start - context_start)
    return set(language.get_span_keys(context, starts[overlaps], ends[overlaps]))


def _estimate_min_bytes(result: LinkedDocument, task: LinkTask) -> int:
    record_bytes = MIN_RECORD_BYTES + (len(str(result.id)) if task.settings.output_format == "tsv" else 0)
    size = sum(record_bytes + len(anchor.url) for anchor in result.anchors)
    size += sum(MIN_RECORD_BYTES + sum(len(target.url) for target in item.targets) for item in result.candidates or ())
    return size + (_estimate_min_bytes(result.headline, task) if result.headline else 0)


def _check_response_size(size: int, max_response_bytes: int) -> None:
    if size > max_response_bytes:
        raise WikianchorError(
            f"The response would exceed {max_response_bytes:,} bytes. "
            "Send less text, set max_links, or turn off explain or every_mention."
        )


def _build_record(result: LinkedDocument, output_format: str | None) -> dict[str, Any]:
    record = result.to_dict()
    if output_format:
        # `output` is for publishing, and the record has the candidates already.
        for part in filter(None, (result, result.headline)):
            part.candidates = None
        record["output"] = result.render(output_format)
    return record
