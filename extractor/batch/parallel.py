"""Links the tasks of a batch in worker processes."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path

from extractor.batch.linker import Linker
from extractor.batch.tasks import Result, Task
from extractor.batch.workers import map_in_processes
from extractor.errors import WikianchorError
from extractor.linking.extractor import Extractor
from extractor.linking.queries import split_batches
from extractor.site_tree import SiteLinker


def link_in_parallel(linker: Linker, model: Path, tasks: Iterable[Task], process_count: int) -> Iterator[Result]:
    batches = split_batches(tasks, Task.get_length)
    for results, error in map_in_processes(partial(_link_batch, linker, model), batches, process_count):
        yield from results
        if error:
            raise error


@cache
def _load_site_linker(model: Path) -> SiteLinker:
    return SiteLinker(Extractor.load(model))


def _link_batch(linker: Linker, model: Path, batch: list[Task]) -> tuple[list[Result], WikianchorError | None]:
    """An invalid document must not discard the results that precede it in its batch."""
    results: list[Result] = []
    try:
        results.extend(linker.link_tasks(_load_site_linker(model), batch))
    except WikianchorError as error:
        return results, error
    return results, None
