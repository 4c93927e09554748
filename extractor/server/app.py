"""Builds the ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from extractor.server import api, pages
from extractor.server.error_responses import EXCEPTION_HANDLERS
from extractor.server.limits import DEFAULT_LIMITS, Limits
from extractor.server.model_reloader import ModelReloader
from extractor.server.openapi import generate_openapi
from extractor.server.scheduler import Scheduler


def create_app(reloader: ModelReloader, limits: Limits = DEFAULT_LIMITS, *, poll_seconds: float = 2) -> FastAPI:
    @asynccontextmanager
    async def manage_lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.scheduler = Scheduler(limits)
        with reloader.poll_in_background(poll_seconds):
            yield

    app = FastAPI(
        title="wikianchor",
        summary="Selects the phrases of a text that are worth linking to a wiki or site, and their targets.",
        version=version("wikianchor"),
        docs_url=None,
        redoc_url=None,
        lifespan=manage_lifespan,
        max_body_size=limits.max_body_bytes,
        exception_handlers=EXCEPTION_HANDLERS,
    )
    app.openapi = cache(partial(generate_openapi, app))  # type: ignore[method-assign]
    app.state.reloader = reloader
    app.state.limits = limits
    app.include_router(api.router)
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=pages.STATIC_DIRECTORY))
    return app
