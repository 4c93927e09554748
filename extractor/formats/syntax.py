"""The format names and file suffixes. A markup's module, with its parser, is imported on first use."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from extractor.anchor import Anchor
from extractor.site import Site

if TYPE_CHECKING:
    from extractor.formats.prose import Prose

MARKUP_FORMATS = ("html", "markdown", "wikitext")
INPUT_FORMATS = ("text", *MARKUP_FORMATS)
OUTPUT_FORMATS = ("json", "tsv", "terminal", *MARKUP_FORMATS)

# These hold HTML, unless a second suffix says otherwise (`page.md.j2`, `feed.xml.erb`).
_TEMPLATE_SUFFIXES = ".php .erb .ejs .njk .liquid .j2 .jinja .jinja2 .twig .hbs .mustache"
_SUFFIXES_OF_FORMAT = {
    "text": ".txt .text",
    "html": f".html .htm .xhtml .shtml .phtml .rhtml {_TEMPLATE_SUFFIXES}",
    "markdown": ".md .markdown .mdown .mkd .mdx",
    "wikitext": ".wiki .wikitext .mediawiki",
}
FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in _SUFFIXES_OF_FORMAT.items() for suffix in suffixes.split()}
_DATA_SUFFIXES = ".xml .rss .atom .json .yml .yaml .toml .ini .conf .cfg .js .css .scss .svg .csv .sh .py .tex"


class Syntax(Protocol):
    """The functions of each markup's module."""

    def read_prose(self, source: str, site: Site) -> Prose: ...

    def escape_text(self, text: str) -> str:
        """Return markup that renders as `text`."""

    def format_link(self, label: str, anchor: Anchor, site: Site) -> tuple[str, str]:
        """Return the markup that goes before and after `label`, which is markup itself."""


class Insertion(NamedTuple):
    """One added link: `before` is inserted at `start`, and `after` at `end`."""

    start: int
    end: int
    before: str
    after: str


def get_format(path: PurePath) -> str | None:
    """Return the input format that the suffixes of `path` name, or None."""
    suffix, inner_suffix = path.suffix.lower(), PurePath(path.stem).suffix.lower()
    if suffix in _TEMPLATE_SUFFIXES.split():
        return None if inner_suffix in _DATA_SUFFIXES.split() else FORMAT_OF_SUFFIX.get(inner_suffix, "html")
    return FORMAT_OF_SUFFIX.get(suffix)


def load_syntax(markup: str) -> Syntax:
    return cast(Syntax, import_module(f"extractor.formats.{markup}"))


def split_at_spans[Item: (Anchor, Insertion)](text: str, spans: Iterable[Item]) -> Iterator[tuple[str, Item | None]]:
    """Yield the consecutive parts of `text`, each with the item of `spans` that covers it, or None."""
    position = 0
    for span in spans:
        yield text[position : span.start], None
        yield text[span.start : span.end], span
        position = span.end
    yield text[position:], None
