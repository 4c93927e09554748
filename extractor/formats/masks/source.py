"""Masks the template layer of a source, before its markup is parsed.

One scan from left to right decides between overlapping constructs: a template tag inside a code span is code, and a
backtick inside a template tag is part of the tag.
"""

import re
from collections.abc import Callable

from extractor.formats.front_matter import FrontMatter
from extractor.formats.masks import embedded_code, markdown_blocks, markup_tags, maths, template_tags
from extractor.formats.masks.sections import find_opt_out_spans
from extractor.formats.masks.state import Dialect, MaskedSource, ScanState

# A handler gets the span of its opening pattern, and returns the offset at which the scan continues.
type Handler = Callable[[ScanState, int, int], int]


def _skip_match(state: ScanState, start: int, end: int) -> int:
    return end


# Each pattern starts with a literal, so that `re` skips ordinary text with a character set.
_COMMON_RULES: list[tuple[str, Handler]] = [
    (r"\{(?:\{-?\s?/\*|\{~?!--|\{--|/\*|#(?![\w:.-]+(?:\s[^{}#\n]*)?\}))", template_tags.mask_comment),
    (r"\{\{[<%]", template_tags.mask_hugo_shortcode),
    (template_tags.SIMPLE_EXPRESSION, ScanState.replace_block),
    (r"\{\{", template_tags.mask_expression),
    (r"\{%", template_tags.mask_statement),
    (r"\{", template_tags.mask_braces),
    (
        r"\[(?:/[^\s\[\]]++\]|(?:[A-Za-z][\w-]*+(?:[ =][^\[\]]*+)?|[^\s\[\]]++ [\w-]++=[^\[\]]*+)\](?!\())",
        template_tags.mask_bracket_shortcode,
    ),
    (r"<\?", embedded_code.mask_php),
    (r"<%", embedded_code.mask_erb),
    (r"@(?<!\w@)(?:(?:php|verbatim)\b(?! ?\()|[A-Za-z][\w.]*+ ?\()", embedded_code.mask_blade_directive),
    (r"<!--", markup_tags.mask_html_comment),
    (r"\$\$?", maths.mask_dollar_maths),
    (r"\\\\?[(\[]", maths.mask_bracket_maths),
    (r"\\(?:begin|end)\{[A-Za-z*]+\}", maths.mask_environment),
    (r"\\[\\$`]", _skip_match),
]
_RAW_ELEMENT = (r"<(?i:script|style|textarea|title|iframe|noscript|noframes)(?=[\s/>])", markup_tags.mask_raw_element)
_CDATA = (r"<!\[CDATA\[", markup_tags.mask_cdata)
_RULES: dict[Dialect, list[tuple[str, Handler]]] = {
    "text": _COMMON_RULES,
    "html": [*_COMMON_RULES, _RAW_ELEMENT, _CDATA, (r"</?[A-Z][a-z][\w.:-]*+", markup_tags.mask_tag)],
    "markdown": [
        *_COMMON_RULES,
        # The parser finds a plain code span itself. With `wikianchor:` it must be recorded, to void an opt-out comment.
        (r"`(?:[^`\n:|]|:(?<!wikianchor:))++`(?!`)", _skip_match),
        (r"``*+", markdown_blocks.mask_code),
        (r"\\<(?![?%])", _skip_match),
        (r"~~~++", markdown_blocks.mask_code),
        (r"%(?<!\d%)%", markdown_blocks.mask_obsidian_comment),
        _RAW_ELEMENT,
        _CDATA,
        (r"</?(?:[A-Za-z][\w.:-]*+(?=[\s/>])|(?=>))", markup_tags.mask_tag),
    ],
    "wikitext": [(r"<(?i:nowiki|pre|syntaxhighlight|source)(?=[\s>])", markup_tags.mask_raw_element)],
}
_TRIGGERS = {
    dialect: re.compile("|".join(f"{pattern}()" for pattern, _ in rules), re.ASCII) for dialect, rules in _RULES.items()
}
_XML_PROLOGUE = re.compile(r"<\?xml\s|<!DOCTYPE[^<>]*XHTML|<\w[^<>]*\sxmlns=[\"']http://www.w3.org/1999/xhtml")


def mask_source(source: str, dialect: Dialect, front_matter: FrontMatter | None = None) -> MaskedSource:
    """Return `source` with its template tags replaced, and the spans that take no link."""
    content_start = front_matter.end if front_matter else int(source.startswith("\ufeff"))
    is_xml = dialect == "markdown" or (dialect == "html" and _XML_PROLOGUE.search(source) is not None)
    state = ScanState(source, dialect, is_xml)
    if content_start:
        state.replacements.append((0, " " * content_start))
        state.exclude_span(0, len(source) if front_matter and front_matter.has_opt_out else content_start)

    rules, find_trigger, position = _RULES[dialect], _TRIGGERS[dialect].search, content_start
    while match := find_trigger(source, position):
        start, end = match.span()
        position = max(rules[(match.lastindex or 0) - 1][1](state, start, end), start + 1)
    if dialect == "markdown":
        markdown_blocks.mask_directives(state, content_start)
    state.excluded += find_opt_out_spans(source, state.code_spans)
    return MaskedSource(source, _apply_replacements(state), state.excluded, content_start, is_xml)


def _apply_replacements(state: ScanState) -> str:
    parts: list[str] = []
    position = 0
    for start, replacement in state.replacements:
        parts += state.source[position:start], replacement
        position = start + len(replacement)
    return "".join([*parts, state.source[position:]])
