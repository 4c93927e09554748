"""Runs the service under uvicorn."""

import os
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
import uvicorn
from fastapi import FastAPI
from uvicorn.config import LOGGING_CONFIG

from extractor.server.app import create_app
from extractor.server.limits import Limits
from extractor.server.model_reloader import ModelReloader
from extractor.server.protocol import TimeoutProtocol

# uvicorn starts each worker from an import path, so the settings are passed through the environment.
SETTINGS_VARIABLE = "_WIKIANCHOR_WORKER_SETTINGS"
LOG_CONFIG = LOGGING_CONFIG | {
    "loggers": LOGGING_CONFIG["loggers"] | {"extractor": {"handlers": ["default"], "level": "INFO"}}
}


def run_server(model_path: Path | None, limits: Limits, *, workers: int, **uvicorn_options: Any) -> None:
    # Also built for several workers, so that an invalid model gives one error instead of one from each worker.
    app: FastAPI | str = create_app(ModelReloader(model_path), limits)
    if workers > 1:
        os.environ[SETTINGS_VARIABLE] = msgspec.json.encode((model_path and str(model_path), limits)).decode()
        app = f"{__name__}:create_worker_app"
    uvicorn_options |= get_transport_options(limits)
    uvicorn.run(app, factory=workers > 1, workers=workers, log_config=LOG_CONFIG, **uvicorn_options)


def get_transport_options(limits: Limits) -> dict[str, Any]:
    return {"http": partial(TimeoutProtocol, timeout=limits.transfer_timeout), "ws": "none"}


def create_worker_app() -> FastAPI:
    model_path, limits = msgspec.json.decode(os.environ[SETTINGS_VARIABLE], type=tuple[str | None, Limits])
    return create_app(ModelReloader(Path(model_path) if model_path else None), limits)
