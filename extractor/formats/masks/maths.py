"""TeX maths, in the delimiters that MathJax, KaTeX and Pandoc read."""

import re

from extractor.formats.masks.state import ScanState

_DOLLAR = re.compile(r"\$(?<!\\\$)")
_DOUBLE_DOLLAR = re.compile(r"\$(?<!\\\$)\$")
_CLOSING_BRACKETS = {"(": re.compile(r"\\\)"), "[": re.compile(r"\\\]")}
_TEX_SYNTAX = re.compile(r"\\[A-Za-z]|[\^_]\{|[A-Za-z0-9)}]\^|\A\s*latex\s")
_OPERATOR = re.compile(r"[=_+×]")
_TAG = re.compile(r"</\w|<br")


def mask_dollar_maths(state: ScanState, start: int, end: int) -> int:
    if end - start == 2:
        return _mask_display_maths(state, start, end, _DOUBLE_DOLLAR)
    closing = state.find_in_paragraph(_DOLLAR, end)
    if closing and _is_inline_maths(state.source, start, closing.start()):
        return state.exclude_span(start, closing.end())
    return end


def mask_bracket_maths(state: ScanState, start: int, end: int) -> int:
    return _mask_display_maths(state, start, end, _CLOSING_BRACKETS[state.source[end - 1]])


def mask_environment(state: ScanState, start: int, end: int) -> int:
    command, _, name = state.source[start:end].partition("{")
    if command == r"\begin":
        state.open_tag(f"environment {name}", start)
    else:
        state.close_tag(f"environment {name}", end)
    return state.exclude_span(start, end)


def _mask_display_maths(state: ScanState, start: int, end: int, closing_pattern: re.Pattern[str]) -> int:
    """Only maths that starts or ends its line can have a blank line, so a stray delimiter hides no paragraphs."""
    closing = state.find_in_paragraph(closing_pattern, end)
    if closing is None and (state.is_line_start(start) or state.find_line_end(end) == end):
        closing = state.find_next(closing_pattern, end)
    return state.exclude_span(start, closing.end()) if closing else end


def _is_inline_maths(source: str, opening: int, closing: int) -> bool:
    """Return whether the dollar signs at two offsets enclose a formula, and are not those of prices or variables."""
    content = source[opening + 1 : closing]
    before, after = source[opening - 1 : opening], source[closing + 1 : closing + 2]
    if _TAG.search(content) or "`" in content.strip("`") or (after.isdigit() and content[:1].isdigit()):
        return False
    if _TEX_SYNTAX.search(content):
        return True
    if after.isdigit() or before.isdigit() or (after.isascii() and after.isalpha() and not _OPERATOR.search(content)):
        return False
    if content[:1].isdigit() or content != content.strip():
        return _OPERATOR.search(content) is not None and "。" not in content
    return True
