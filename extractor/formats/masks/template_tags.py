"""Tags in braces or brackets: Hugo, Go, Liquid, Jinja, Nunjucks, Twig, Handlebars, MDX and WordPress."""

import re

from extractor.formats.masks.state import PLACEHOLDER, ScanState

MAX_BRACE_DEPTH = 6
MAX_BRACES_LENGTH = 5000  # bounds the search for the end of `{…}` and of a component's tag

# A quote after a letter is an apostrophe.
STRING = r"""(?<![A-Za-z0-9])(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
BRACES = r"\{[^{}]*+\}"
for _ in range(MAX_BRACE_DEPTH):
    BRACES = rf"""\{{(?:[^{{}}"'\\]++|{STRING}|{BRACES}|\\[^{{}}]|["'\\])*+\}}"""
# The common case, which needs no pairing: one line, no nested braces and no keyword.
SIMPLE_EXPRESSION = r"""\{\{ ?(?!if|range|with|define|block|end)[\w.$](?:[^{}\n"'`~]++|"[^{}\n"`~\\]*+")*+\}\}"""
_BRACES = re.compile(BRACES)
_SHORTCODE = re.compile(
    rf"""\{{\{{.(?:[^"`\\>%]++|{STRING}|`[^`]*+`|\\.|(?![>%]\s*\}}\}}).)*+[>%]\s*\}}\}}""", re.DOTALL
)
_STATEMENT = re.compile(rf"""\{{%(?:[^"'\\%]++|{STRING}|\\.|(?!%\}}).)*+%\}}""", re.DOTALL)
_SHORTCODE_END = re.compile(r"[>%]\s?\}\}")
_EXPRESSION_END = re.compile(r"\}\}")
_STATEMENT_END = re.compile(r"%\}")
_COMMENT_ENDS = {
    "{#": re.compile(r"#\}"),
    "/*": re.compile(r"\*/\s?-?\}\}?"),
    "--": re.compile(r"--~?\}\}"),
}
_TAG_END = re.compile(r"""[^<>]*["']\s*>""")
_KRAMDOWN_END = re.compile(r"\{:/\w*\}")

_SHORTCODE_NAME = re.compile(r"\{\{.\s*(?:/\*\s*)?(/?)\s*([\w./-]*\w)")
_SELF_CLOSING_SHORTCODE = re.compile(r"\s/\s?[>%]\s?\}\}\Z|\"/[>%]\}\}\Z")
_STATEMENT_NAME = re.compile(r"\{%[-+~]?\s*(/|end_?)?([\w.-]*\w|)(\()?", re.IGNORECASE)
_EXPRESSION_NAME = re.compile(
    r"\{\{[-~]?\s*(?:([#^/])>?\s*([\w.-]+)|(if|range|with|define|block|end)\b(?!\s*[.|]\w*\}))"
)
_BRACKET_NAME = re.compile(r"\[(/?)([\w-]+)")

# Their bodies are rendered as part of the page.
_CONTROL_FLOW = frozenset("if ifchanged unless for each range with case switch autoescape spaceless".split())  # noqa: SIM905
_BRANCHES = frozenset(["else", "elif", "elsif", "elseif", "when", "assign", "set"])
_CONTENT_BLOCK = re.compile(r"""\s*["']?(?:(?:page|post|site|main)[_-]?)?(?:contents?|main|body|article)\b(?!-)""")
# Their bodies are not scanned, as they can hold unbalanced delimiters of any syntax.
_RAW_NAMES = ("raw", "verbatim", "comment", "highlight", "code", "codeblock", "math", "katex", "mermaid", "schema")
_RAW_STATEMENT_ENDS = {name: re.compile(rf"\{{%[-+~]?\s*end{name}\s*[-+~]?%\}}") for name in _RAW_NAMES}
_RAW_SHORTCODE_ENDS = {name: re.compile(rf"\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}") for name in _RAW_NAMES}
_BLOCK_SYNTAX = re.compile(r"[ \t]*+#| {4}|\t")


def mask_comment(state: ScanState, start: int, end: int) -> int:
    opening = state.source[end - 2 : end]
    closing = state.find_next(_COMMENT_ENDS[opening], end)
    if closing is None:
        return mask_braces(state, start, end)
    return replace_silent_tag(state, start, closing.end())


def mask_hugo_shortcode(state: ScanState, start: int, end: int) -> int:
    end, is_complete = _find_tag_end(state, start, _SHORTCODE, state.find_next(_SHORTCODE_END, end))
    if not is_complete:
        return state.exclude_span(start, end)
    if name := _SHORTCODE_NAME.match(state.source, start, end):
        if name[1]:
            state.close_tag(f"hugo {name[2]}", end)
        elif not _SELF_CLOSING_SHORTCODE.search(state.source, end - 8, end):
            if name[2] in _RAW_NAMES and (closing := state.find_next(_RAW_SHORTCODE_ENDS[name[2]], end)):
                return state.replace_block(start, closing.end())
            state.open_tag(f"hugo {name[2]}", start)
    return state.replace_span(start, end)


def mask_expression(state: ScanState, start: int, end: int) -> int:
    end, is_complete = _find_tag_end(state, start, _BRACES, state.find_in_paragraph(_EXPRESSION_END, end))
    if not is_complete:
        return state.exclude_span(start, end)
    if name := _EXPRESSION_NAME.match(state.source, start, end):
        key = f"mustache {name[2]}" if name[1] else "go"
        if name[1] == "/" or name[3] == "end":
            state.close_tag(key, end)
        else:
            state.open_tag(key, start, has_prose_body=_has_prose_body(state, name[2] or name[3], name.end()))
    return state.replace_span(start, end)


def mask_statement(state: ScanState, start: int, end: int) -> int:
    end, is_complete = _find_tag_end(state, start, _STATEMENT, state.find_next(_STATEMENT_END, end))
    match = _STATEMENT_NAME.match(state.source, start, end)
    if not is_complete or not match:
        return state.exclude_span(start, end)
    name = match[2].lower()
    if match[1]:
        state.close_tag(f"statement {name}", end)
    elif name in _RAW_NAMES and (closing := state.find_next(_RAW_STATEMENT_ENDS[name], end)):
        return state.replace_block(start, closing.end())
    elif not state.source.endswith("/%}", start, end):
        state.open_tag(f"statement {name}", start, has_prose_body=_has_prose_body(state, name, match.end()))
        if match[3] and name not in _CONTROL_FLOW:  # Zola closes `{% name() %}` with `{% end %}`
            state.open_tag("statement ", start)
    if name in _CONTROL_FLOW or name in _BRANCHES or name in ("block", "capture"):
        return replace_silent_tag(state, start, end)
    return state.replace_span(start, end)


def mask_braces(state: ScanState, start: int, end: int) -> int:
    """Mask an MDX expression, an attribute list, a kramdown extension or ruby."""
    source = state.source
    limit = len(source) if source.endswith("\n", 0, start) else state.find_paragraph_end(start)
    braces = _BRACES.match(source, start, min(limit, start + MAX_BRACES_LENGTH))
    if braces is None:
        return end
    end = braces.end()
    is_extension = source.startswith("{::", start) and not source.endswith("/}", start, end)
    if is_extension and (closing := state.find_next(_KRAMDOWN_END, end)):
        end = closing.end()
    if state.dialect == "html" and _TAG_END.match(source, start, end):  # the brace is in an attribute value
        return start + 1
    return state.exclude_span(start, end)


def mask_bracket_shortcode(state: ScanState, start: int, end: int) -> int:
    """Mask a WordPress shortcode or a BBCode tag."""
    name = _BRACKET_NAME.match(state.source, start)
    if name is None:
        return start + 1
    if name[1]:
        state.close_tag(f"bracket {name[2]}", end)
    elif not state.source.endswith("/]", start, end):
        state.open_tag(f"bracket {name[2]}", start)
    # Brackets without attributes can be an editor's remark or, in Markdown, the label of a reference link.
    if (state.dialect == "html" and name[2].islower()) or name[1] or state.source.find("=", start, end) >= 0:
        state.exclude_span(start, end)
    return name.end()


def replace_silent_tag(state: ScanState, start: int, end: int) -> int:
    """Replace a tag that renders nothing. In Markdown the text after it starts a line if the tag does."""
    source = state.source
    if state.dialect != "markdown" or not state.is_line_start(start):
        return state.replace_span(start, end)
    if _BLOCK_SYNTAX.match(source, end):
        state.exclude_span(end, state.find_line_end(end))
    return state.replace_span(start, end, " " if state.find_line_end(end) == end else PLACEHOLDER)


def _find_tag_end(
    state: ScanState, start: int, pattern: re.Pattern[str], closing: re.Match[str] | None
) -> tuple[int, bool]:
    """Return the end of the tag and True, or the end of what a malformed tag may cover and False."""
    if closing is None:
        return state.find_line_end(start), False
    # The first closing delimiter can be inside a string.
    tag = pattern.match(state.source, start, closing.end() + MAX_BRACES_LENGTH)
    return (tag.end(), True) if tag else (state.find_paragraph_end(closing.end()), False)


def _has_prose_body(state: ScanState, name: str, name_end: int) -> bool:
    if name in ("block", "define"):  # other blocks fill titles and attributes
        return _CONTENT_BLOCK.match(state.source, name_end) is not None
    return name in _CONTROL_FLOW
