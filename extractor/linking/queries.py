"""A text to link with its context, and the batches in which texts are linked."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from operator import index

from extractor.errors import WikianchorError
from extractor.linking.options import check_strings

# Characters in one document. Memory grows by about 200 bytes for each.
MAX_LENGTH = 20_000_000
BATCH_CHARACTERS = 50_000  # a fraction of a second of work
DOCUMENT_COST = 200  # in characters, so that empty documents fill a batch too


@dataclass(slots=True)
class Query:
    """The arguments of `Extractor.extract` that differ from text to text."""

    text: str
    headline: str | None = None
    excluded: Iterable[tuple[int, int]] = ()
    linked: Collection[str] = ()
    title: str | None = None
    linked_spans: Collection[tuple[int, int]] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise WikianchorError(f"text must be a string, got {type(self.text).__name__}.")
        if len(self.text) > MAX_LENGTH:
            raise WikianchorError(
                f"A document may have {MAX_LENGTH:,} characters, and this has {len(self.text):,}. Split it."
            )
        for name, value in (("headline", self.headline), ("title", self.title)):
            if value is not None and not isinstance(value, str):
                raise WikianchorError(f"{name} must be a string or None, got {type(value).__name__}.")
        self.linked = check_strings("linked", self.linked)
        self.excluded = _check_spans("excluded", self.excluded)
        self.linked_spans = _check_spans("linked_spans", self.linked_spans)


def _check_spans(name: str, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    try:
        checked = [(index(start), index(end)) for start, end in spans]
    except (TypeError, ValueError) as error:
        raise WikianchorError(f"{name} must hold (start, end) pairs of integers: {error}.") from error
    for start, end in checked:
        if not 0 <= start <= end < 1 << 63:
            raise WikianchorError(f"{name} must have 0 <= start <= end, got ({start}, {end}).")
    return checked


def split_batches[Item](items: Iterable[Item], get_length: Callable[[Item], int]) -> Iterator[list[Item]]:
    """An error from `items` is raised after the batch of the earlier items, so that those are still linked."""
    batch: list[Item] = []
    size = 0
    try:
        for item in items:
            batch.append(item)
            size += DOCUMENT_COST + get_length(item)
            if size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except WikianchorError, OSError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
