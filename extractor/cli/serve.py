"""`wikianchor serve`."""

from pathlib import Path
from typing import Any

import click

from extractor.cli.base import model_option
from extractor.server.limits import DEFAULT_LIMITS, Limits

POSITIVE_INTEGER = click.IntRange(min=1)
SECONDS = click.IntRange(1, 86_400)


def _define_limit_option(name: str, value_type: click.IntRange, description: str) -> Any:
    default = getattr(DEFAULT_LIMITS, name.replace("-", "_"))
    return click.option(f"--{name}", type=value_type, default=default, help=description)


@click.command(context_settings={"show_default": True})
@model_option
@click.option("--host", default="127.0.0.1", help="Address to listen on. The service has no authentication.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="Port to listen on; 0 selects a free one.")
@click.option("--workers", type=POSITIVE_INTEGER, default=1, help="Server processes. They share the model's tables.")
@_define_limit_option("max-body-bytes", POSITIVE_INTEGER, "Larger requests get 413.")
@_define_limit_option("max-response-bytes", POSITIVE_INTEGER, "Requests with a larger response get 422.")
@_define_limit_option("max-queued-requests", POSITIVE_INTEGER, "Further large requests get 503.")
@_define_limit_option("transfer-timeout", SECONDS, "Seconds allowed for an upload or a stalled download.")
@_define_limit_option("processing-timeout", SECONDS, "Seconds allowed for linking one large request.")
@click.option("--access-log", is_flag=True, help="Log each request.")
def serve(model: Path | None, host: str, port: int, workers: int, access_log: bool, **limits: Any) -> None:
    """Serve the HTTP API and the review page."""
    from extractor.server.launch import run_server

    run_server(model, Limits(**limits), host=host, port=port, workers=workers, access_log=access_log)
