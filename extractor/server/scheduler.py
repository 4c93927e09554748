"""Runs small requests in threads and large ones in worker processes.

Markup parsing and serialization hold the GIL, so a large request in a thread would delay all other requests.
"""

import asyncio
import signal
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import lru_cache

import anyio
from anyio import to_process, to_thread
from fastapi import HTTPException
from starlette.requests import ClientDisconnect

from extractor.errors import WikianchorError
from extractor.linking.extractor import Extractor
from extractor.server.limits import Limits
from extractor.server.link_task import run_link_task
from extractor.server.model_reloader import LoadedModel, ModelKey
from extractor.server.requests import LinkTask

# The cost of a request is measured in body bytes.
DOCUMENT_COST = 200
EXPLAIN_COST_FACTOR = 4
MAX_THREAD_COST = 32_000
MAX_MEDIUM_COST = 400_000  # a queue of their own keeps articles from waiting for book-length requests
THREAD_COUNT = 4
RETRY_HEADERS = {"Retry-After": "5"}

type DisconnectWaiter = Callable[[], Awaitable[object]]


class RequestQueue:
    """Admits one request at a time, in arrival order."""

    def __init__(self, capacity: int) -> None:
        self.request_count = 0
        self._capacity = capacity
        self._semaphore = anyio.Semaphore(1)

    @asynccontextmanager
    async def admit_request(self, wait_for_disconnect: DisconnectWaiter) -> AsyncIterator[None]:
        if self.request_count >= self._capacity:
            raise HTTPException(503, f"{self._capacity} large requests are queued already. Retry later.", RETRY_HEADERS)
        self.request_count += 1
        try:
            await self._acquire_slot(wait_for_disconnect)
            try:
                yield
            finally:
                self._semaphore.release()
        finally:
            self.request_count -= 1

    async def _acquire_slot(self, wait_for_disconnect: DisconnectWaiter) -> None:
        with anyio.CancelScope() as scope:
            disconnect = asyncio.ensure_future(wait_for_disconnect())
            disconnect.add_done_callback(lambda _: scope.cancel())
            try:
                return await self._semaphore.acquire()
            finally:
                disconnect.cancel()
        raise ClientDisconnect


class Scheduler:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._thread_limiter = anyio.CapacityLimiter(THREAD_COUNT)
        self._process_limiter = anyio.CapacityLimiter(2)  # the default, the core count, could serialize the queues
        self._medium_queue = RequestQueue(limits.max_queued_requests)
        self._large_queue = RequestQueue(limits.max_queued_requests)

    def count_queued_requests(self) -> int:
        return self._medium_queue.request_count + self._large_queue.request_count

    async def run_task(
        self, model: LoadedModel, task: LinkTask, body_bytes: int, wait_for_disconnect: DisconnectWaiter
    ) -> bytes:
        cost = (body_bytes + DOCUMENT_COST * len(task.documents)) * (
            EXPLAIN_COST_FACTOR if task.needs_candidates else 1
        )
        if cost <= MAX_THREAD_COST:
            return await self._run_in_thread(model, task)
        queue = self._medium_queue if cost <= MAX_MEDIUM_COST else self._large_queue
        async with queue.admit_request(wait_for_disconnect):
            # If the model was deleted or damaged on disk, only this process still has it.
            return await self._run_in_process(model, task) or await self._run_in_thread(model, task)

    async def _run_in_thread(self, model: LoadedModel, task: LinkTask) -> bytes:
        arguments = model.extractor, task, self._limits.max_response_bytes
        return await to_thread.run_sync(run_link_task, *arguments, limiter=self._thread_limiter)

    async def _run_in_process(self, model: LoadedModel, task: LinkTask) -> bytes | None:
        arguments = model.key, task, self._limits.max_response_bytes
        timeout = self._limits.processing_timeout
        try:
            with anyio.fail_after(timeout):  # cancellation kills the worker process
                return await to_process.run_sync(
                    _run_in_worker, *arguments, cancellable=True, limiter=self._process_limiter
                )
        except TimeoutError as error:
            raise HTTPException(503, f"The request took more than {timeout:g} seconds. Send less text.") from error
        except anyio.BrokenWorkerProcess as error:
            raise HTTPException(503, "The worker process died, possibly out of memory.", RETRY_HEADERS) from error


def _run_in_worker(key: ModelKey, task: LinkTask, max_response_bytes: int) -> bytes | None:
    """Return the response body, or None if the model cannot be loaded."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole process group; the server handles it
    try:
        extractor = _load_extractor(key)
    except WikianchorError, OSError:
        return None
    return run_link_task(extractor, task, max_response_bytes)


@lru_cache(maxsize=1)
def _load_extractor(key: ModelKey) -> Extractor:
    return Extractor.load(key.directory)
