"""Server-side code in a page: PHP, Blade, ERB, EJS, ASP and JSP."""

import re

from extractor.formats.masks.state import ScanState
from extractor.formats.masks.template_tags import STRING, replace_silent_tag

# `?>` ends a line comment, but not a string, a block comment or a heredoc. Each of those runs to the end if unclosed.
_PHP_CODE = re.compile(
    r"""(?:[^?"'/#<]++
    |"(?:[^"\\]|\\.)*+"?|'(?:[^'\\]|\\.)*+'?
    |/\*.*?(?:\*/|\Z)|(?://|\#(?!\[))(?:(?!\?>)[^\n])*+
    |<<<[ \t]*["']?(\w++).*?(?:\n[ \t]*+\1\b|\Z)
    |(?!\?>).)*+(?:\?>)?""",
    re.VERBOSE | re.DOTALL,
)
_PHP_OPENING = re.compile(r"<\?(?:php\b|=|\s)", re.IGNORECASE)
_INSTRUCTION_END = re.compile(r"\?>")
_ERB_END = re.compile(r"(?<!%)%>")
_JSP_COMMENT_END = re.compile(r"--%>")
_RUBY_END = re.compile(r"<%[-=]?\s*end\b")
_RUBY_CONTROL_FLOW = re.compile(r"<%-?\s*(?:if|unless|case|while|until|for|begin)\b")
_RUBY_BLOCK = re.compile(r"\bdo\s*+(?:\|[^|]*+\|\s*+)?-?%>\Z")
_RUBY_LOOP = re.compile(r"\.(?:each|times|upto)")
_BLADE_ENDS = {"@php": re.compile(r"@endphp"), "@verbatim": re.compile(r"@endverbatim")}
_BLADE_TOKEN = re.compile(rf"{STRING}|[()]")


def mask_php(state: ScanState, start: int, end: int) -> int:
    """Mask PHP code or an XML processing instruction."""
    source = state.source
    closing = state.find_next(_INSTRUCTION_END, end)
    # A PHP file can end inside its code; in Markdown and plain text an unclosed tag is a quotation.
    if _PHP_OPENING.match(source, start) and (closing or state.dialect == "html"):
        code = _PHP_CODE.match(source, end)
        assert code is not None
        return state.replace_span(start, code.end())
    if closing and source[end : end + 1].isalpha():
        return state.replace_span(start, closing.end())
    return state.exclude_span(start, state.find_line_end(start))


def mask_erb(state: ScanState, start: int, end: int) -> int:
    source = state.source
    closing = state.find_next(_JSP_COMMENT_END, end) if source.startswith("--", end) else None
    closing = closing or state.find_next(_ERB_END, end)
    if closing is None:
        return state.exclude_span(start, state.find_line_end(start))
    end = closing.end()
    if _RUBY_END.match(source, start):
        state.close_tag("erb", end)
    elif _RUBY_CONTROL_FLOW.match(source, start):
        state.open_tag("erb", start, has_prose_body=True)
    elif _RUBY_BLOCK.search(source, start, end):  # `link_to … do` and `content_for … do` capture their bodies
        state.open_tag("erb", start, has_prose_body=_RUBY_LOOP.search(source, start, end) is not None)
    if source.startswith(("<%=", "<%-"), start):
        return state.replace_span(start, end)
    return replace_silent_tag(state, start, end)


def mask_blade_directive(state: ScanState, start: int, end: int) -> int:
    if pattern := _BLADE_ENDS.get(state.source[start:end]):
        closing = state.find_next(pattern, end)
        return state.replace_span(start, closing.end()) if closing else end
    depth, limit = 1, state.find_paragraph_end(end)
    for token in _BLADE_TOKEN.finditer(state.source, end, limit):
        depth += (token[0] == "(") - (token[0] == ")")
        if depth == 0:
            return state.exclude_span(start, token.end())
    return state.exclude_span(start, limit)
