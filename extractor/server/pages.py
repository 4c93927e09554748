"""The review page and the API reference. FastAPI's own reference would load scripts from another origin."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader

from extractor.formats import FORMAT_OF_SUFFIX

STATIC_DIRECTORY = Path(__file__).with_name("static")
SECURITY_HEADERS = {"Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"}

templates = Environment(loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True)
templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
router = APIRouter(include_in_schema=False)


@router.get("/")
async def get_review_page(request: Request) -> HTMLResponse:
    site = request.app.state.reloader.current.extractor.site
    return _render_template("page.html", site=site, formats=FORMAT_OF_SUFFIX, limits=request.app.state.limits)


@router.get("/docs")
async def get_api_reference(request: Request) -> HTMLResponse:
    return _render_template("reference.html", api=request.app.openapi())


def _render_template(name: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(name).render(values), headers=SECURITY_HEADERS)
