"""Closes connections that stall while sending headers or receiving a response. uvicorn has no timeout for either."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol


class TimeoutProtocol(H11Protocol):
    def __init__(self, *args: Any, timeout: float, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._timeout = timeout
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._restart_timer()

    def on_response_complete(self) -> None:
        self._restart_timer()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_timer()
        super().connection_lost(exc)

    def _cancel_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _restart_timer(self) -> None:
        self._cancel_timer()
        self._timer = self.loop.call_later(self._timeout, self._check_progress, self.transport.get_write_buffer_size())

    def _check_progress(self, previous_unsent_bytes: int) -> None:
        unsent_bytes = self.transport.get_write_buffer_size()
        # A request in progress has the application's timeouts.
        is_request_active = self.cycle is not None and not self.cycle.response_complete
        if unsent_bytes != previous_unsent_bytes or (is_request_active and not unsent_bytes):
            self._restart_timer()
        else:
            self.transport.abort()
