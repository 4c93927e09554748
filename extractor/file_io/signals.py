"""Converts termination signals to `SystemExit`, so that `finally` blocks remove temporary files."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

TERMINATION_SIGNALS = (signal.SIGTERM, signal.SIGHUP)


@contextmanager
def exit_on_termination() -> Iterator[None]:
    """Raise `SystemExit(128 + signal)` on SIGTERM and SIGHUP, unless the application handles or ignores them."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    signals = TERMINATION_SIGNALS if is_main_thread else ()
    unhandled = [number for number in signals if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in unhandled:
            signal.signal(number, _raise_system_exit)
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)


def _raise_system_exit(signal_number: int, frame: FrameType | None) -> None:
    signal.signal(signal_number, signal.SIG_IGN)  # a repeated signal must not interrupt the cleanup
    raise SystemExit(128 + signal_number)
