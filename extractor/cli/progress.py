"""Progress on standard error. Nothing is shown unless that is a terminal."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack, contextmanager
from pathlib import Path

from extractor.file_io import STANDARD_STREAM

STATUS_DELAY_SECONDS = 1.0  # shorter work shows nothing, and does not import Rich


def is_terminal_output(path: Path | None) -> bool:
    return path == STANDARD_STREAM and sys.stdout.isatty()


@contextmanager
def show_progress(unit: str, total: int | None = None, *, is_enabled: bool = True) -> Iterator[Callable[..., object]]:
    """Yield a function that adds a count of `unit`."""
    if not (is_enabled and sys.stderr.isatty()):
        yield lambda count=1: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), unit, TimeRemainingColumn() if total else TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False) as progress:
        task_id = progress.add_task("", total=total)
        yield lambda count=1: progress.advance(task_id, count)


def track_items[Item](items: Iterable[Item], unit: str, *, output: Path) -> Iterator[Item]:
    """Yield `items` with a progress bar, unless `output` is the terminal too."""
    total = len(items) if isinstance(items, Sized) else None
    with show_progress(unit, total, is_enabled=not is_terminal_output(output)) as advance_progress:
        for item in items:
            yield item
            advance_progress()


@contextmanager
def show_status(description: str, *, inputs: Iterable[Path | None] = (), output: Path | None = None) -> Iterator[None]:
    """Show a spinner during work that cannot be counted, unless it reads from or writes to the terminal."""
    is_typed = STANDARD_STREAM in inputs and sys.stdin.isatty()
    if is_typed or is_terminal_output(output) or not sys.stderr.isatty():
        yield
        return
    with ExitStack() as stack:
        timer = threading.Timer(STATUS_DELAY_SECONDS, _start_spinner, [stack, description])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _start_spinner(stack: ExitStack, description: str) -> None:
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn(), description, TimeElapsedColumn()
    progress = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    stack.enter_context(progress).add_task("", total=None)
