"""Runs a `Suggester` over all chunks, and writes its lines."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from extractor.batch.workers import map_in_processes
from extractor.suggestions.ordering import sort_lines
from extractor.suggestions.sources import Chunk
from extractor.suggestions.suggester import Suggester


@dataclass(slots=True)
class SuggestionCounts:
    page_count: int = 0
    suggested_page_count: int = 0
    link_count: int = 0


def write_suggestions(
    suggester: Suggester,
    chunks: Iterable[Chunk],
    output: BinaryIO,
    *,
    process_count: int,
    is_underlinked_first: bool,
    advance_progress: Callable[[int], object],
) -> SuggestionCounts:
    counts = SuggestionCounts()

    def generate_lines() -> Iterator[tuple[float, bytes]]:
        function = suggester.suggest_links
        for result in (
            map(function, chunks) if process_count == 1 else map_in_processes(function, chunks, process_count)
        ):
            counts.page_count += result.page_count
            counts.suggested_page_count += len(result.lines)
            counts.link_count += result.link_count
            advance_progress(result.page_count)
            yield from result.lines

    output.writelines(sort_lines(generate_lines()) if is_underlinked_first else (line for _, line in generate_lines()))
    return counts
