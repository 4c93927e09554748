"""HTTP client for a dump server: User-Agent, connection limit and retries."""

import logging
import re
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt, stop_when_event_set

from extractor.errors import WikianchorError

MAX_CONNECTIONS = 3  # Wikimedia's limit per IP address
MAX_ATTEMPTS = 7
INITIAL_BACKOFF_SECONDS = 2.0
MAX_RETRY_AFTER_SECONDS = 1800.0
CONTACT_PATTERN = re.compile(r"\S@\S+\.\S|https?://\S")
HINT_BY_STATUS = {
    403: "Pass --contact with your e-mail address or URL, or use another --mirror.",
    404: "The mirror may still be copying this snapshot.",
    410: "The mirror has removed this file.",
}

logger = logging.getLogger(__name__)


class MirrorError(WikianchorError):
    """The mirror did not deliver a listing or file. `status` is the HTTP status, if there was one."""

    def __init__(self, message: str, *, status: int | None = None, is_transient: bool = False) -> None:
        super().__init__(message)
        self.status, self.is_transient = status, is_transient


def check_contact(host: str, contact: str | None) -> None:
    """Raise if `host` is Wikimedia's and `contact` has no e-mail address or URL, as its User-Agent policy requires."""
    if f".{host}".rstrip(".").lower().endswith(".wikimedia.org") and not CONTACT_PATTERN.search(contact or ""):
        raise WikianchorError(
            f"{host} requires your e-mail address or URL in the User-Agent. "
            "Pass --contact you@example.org, or set WIKIANCHOR_CONTACT."
        )


class Mirror:
    """One dump server. Paths are relative to its base URL."""

    def __init__(self, url: str, contact: str | None = None) -> None:
        contact = (contact or "").strip()
        if not (contact.isascii() and contact.isprintable()):
            raise WikianchorError(f"--contact is an HTTP header value and must be one line of ASCII, got {contact!r}.")
        try:
            base_url = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise WikianchorError(f"--mirror is not a URL: {error}") from error
        if base_url.scheme not in ("http", "https"):
            raise WikianchorError("--mirror must start with https:// or http://.")
        check_contact(base_url.host, contact)
        user_agent = f"wikianchor/{version('wikianchor')} ({contact or 'link statistics from wiki dumps'})"
        self.client = httpx.Client(
            base_url=base_url,
            headers={"User-Agent": user_agent, "Accept-Encoding": "identity"},
            # An idle connection would count against the server's limit.
            limits=httpx.Limits(max_connections=MAX_CONNECTIONS, max_keepalive_connections=0),
            timeout=60,
            follow_redirects=True,
            event_hooks={"request": [lambda request: check_contact(request.url.host, contact)]},  # for redirects
        )
        self.url = str(base_url.copy_with(userinfo=b"")).rstrip("/") + "/"  # without credentials, for messages
        self.cancelled = threading.Event()

    def close(self) -> None:
        self.client.close()

    def fetch_text(self, path: str) -> str | None:
        """Return the text at `path`, or None on HTTP 404."""
        try:
            return self.retry_request(path, lambda: self.client.get(path).raise_for_status().text)
        except MirrorError as error:
            if error.status != httpx.codes.NOT_FOUND:
                raise
            return None

    def fetch_size(self, path: str) -> int:
        headers = self.retry_request(path, lambda: self.client.head(path).raise_for_status().headers)
        if "Content-Length" not in headers:
            raise MirrorError(f"{self.url}{path}: the response has no Content-Length. Use another --mirror.")
        return int(headers["Content-Length"])

    def retry_request[Result](self, path: str, request: Callable[[], Result]) -> Result:
        """Call `request`, with exponential backoff on transient errors. Raise `MirrorError` if it keeps failing."""
        retrying = Retrying(
            retry=retry_if_exception(is_transient),
            wait=_compute_backoff,
            stop=stop_after_attempt(MAX_ATTEMPTS) | stop_when_event_set(self.cancelled),
            sleep=self.sleep_unless_cancelled,
            before_sleep=lambda state: logger.info(
                "%s: %s; retrying in %.0f s", path, describe_error(_get_error(state)), state.upcoming_sleep
            ),
            reraise=True,
        )
        try:
            return retrying(request)
        except httpx.HTTPError as error:
            status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else None
            hint = HINT_BY_STATUS.get(status or 0, "Run the command again later; finished work is kept.")
            message = f"{self.url}{path}: {describe_error(error)}. {hint}"
            raise MirrorError(message, status=status, is_transient=status not in HINT_BY_STATUS) from error

    def sleep_unless_cancelled(self, seconds: float) -> None:
        self.cancelled.wait(seconds)


def is_transient(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        is_busy = error.response.status_code in (408, 429) or error.response.is_server_error
        return is_busy and parse_retry_after(error) <= MAX_RETRY_AFTER_SECONDS
    return isinstance(error, httpx.TransportError)


def parse_retry_after(error: BaseException | None) -> float:
    """Return the delay in seconds that the Retry-After header requests, as a number or a date, or 0."""
    value = error.response.headers.get("Retry-After", "") if isinstance(error, httpx.HTTPStatusError) else ""
    if value.isdecimal():
        return float(value)
    try:
        return max((parsedate_to_datetime(value).replace(tzinfo=UTC) - datetime.now(UTC)).total_seconds(), 0.0)
    except ValueError:
        return 0.0


def describe_error(error: BaseException | None) -> str:
    if not isinstance(error, httpx.HTTPStatusError):
        return str(error).rstrip(".") or type(error).__name__
    delay = parse_retry_after(error)
    suffix = f", Retry-After {delay:.0f} s" if delay else ""
    return f"HTTP {error.response.status_code} {error.response.reason_phrase}{suffix}"


def _get_error(state: RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def _compute_backoff(state: RetryCallState) -> float:
    return max(INITIAL_BACKOFF_SECONDS * 2 ** (state.attempt_number - 1), parse_retry_after(_get_error(state)))
