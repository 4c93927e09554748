"""The resource limits that an operator can configure."""

import msgspec


class Limits(msgspec.Struct, frozen=True, kw_only=True):
    max_body_bytes: int = 2_000_000
    max_response_bytes: int = 32_000_000
    transfer_timeout: float = 20  # seconds to receive the headers or the body, or without progress in sending
    processing_timeout: float = 60  # seconds that one request may run in a worker process
    max_queued_requests: int = 16  # per queue, including the running request


DEFAULT_LIMITS = Limits()
