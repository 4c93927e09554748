"""Converts wikitext to its rendered text, with the offsets of its links.

A page goes through three linear passes: `matching` finds where each construct ends, `traversal` emits instructions
for what is displayed, and `rendering` executes them.
"""

from extractor.wikitext.disambiguation import (
    TemplatePage,
    find_disambiguation_templates,
    read_template_page,
    resembles_disambiguation,
)
from extractor.wikitext.page import ParsedPage, SourceMap, map_source, parse
from extractor.wikitext.titles import normalize_title, redirect_target

__all__ = [
    "ParsedPage",
    "SourceMap",
    "TemplatePage",
    "find_disambiguation_templates",
    "map_source",
    "normalize_title",
    "parse",
    "read_template_page",
    "redirect_target",
    "resembles_disambiguation",
]
