"""The levels and texts of headings, and the closing sections of an article."""

import re
from functools import cache

from extractor.site import Site
from extractor.wikitext.grammar import load_data, split_names
from extractor.wikitext.page import parse

MAX_HEADING_LEVEL = 6

_INLINE_MARKUP = re.compile(r"[\[{<&']")
_CONJUNCTION = re.compile(r"\s*[・･、,，/／&＆]\s*| (?:and|und|et|y|e|и) |および|及び|と|與|与|及|和")


def parse_heading(markup: str, site: Site) -> tuple[int, str]:
    """Return the level and the displayed text of `== heading ==` or `<h2>heading</h2>`."""
    if markup.startswith("<"):
        level, content = int(markup[2]), markup[markup.index(">") + 1 : markup.rindex("<")]
    else:
        delimiter_lengths = len(markup) - len(markup.lstrip("=")), len(markup) - len(markup.rstrip("="))
        level = min(*delimiter_lengths, MAX_HEADING_LEVEL)
        content = markup[level:-level]
    return level, parse(content, site).text if _INLINE_MARKUP.search(content) else content.strip()


def is_closing_section(heading: str) -> bool:
    """Return whether `heading` names closing sections only, as "References" and "脚注・出典" do, in any language."""
    names, name = _get_closing_sections(), " ".join(heading.lower().split()).rstrip(":：")
    return name in names or all(part in names for part in _CONJUNCTION.split(name))


@cache
def _get_closing_sections() -> frozenset[str]:
    return frozenset(split_names(" ".join(load_data("headings")["closing_sections"].values())))
