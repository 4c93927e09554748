"""Tags that an HTML or Markdown parser would misread: components, raw HTML in Markdown, and XML syntax."""

import re
from functools import cache

from extractor.formats.element_names import INLINE_PROSE, PROSE, VOID
from extractor.formats.masks.state import ScanState
from extractor.formats.masks.template_tags import BRACES, MAX_BRACES_LENGTH

# Unlike HTML's, these attributes can be JSX expressions, Vue directives or server-side code.
_ATTRIBUTES = re.compile(rf"""(?:[^<>"'{{]++|"[^"]*+"|'[^']*+'|{BRACES}|<[%?].*?[%?]>|["'{{])*+>""")
_MARKDOWN_ATTRIBUTE = re.compile(r"""\smarkdown(?![\w-]|=["']?0)""")
_COMMENT_END = re.compile(r"--!?>")
_CDATA_END = re.compile(r"\]\]>")


def mask_tag(state: ScanState, start: int, end: int) -> int:
    """Mask a component or, in Markdown, any tag. Only CommonMark reads Markdown inside a block element."""
    source = state.source
    name = source[start:end].lstrip("</")
    tag_end = _find_tag_end(state, end)
    is_component = name[:1].isupper() and not name.isupper()
    if tag_end is None and not is_component:
        return end
    tag_end = tag_end or state.find_paragraph_end(end)
    state.exclude_span(start, tag_end)
    key = f"element {name.lower()}"
    if source.startswith("</", start):
        state.close_tag(key, tag_end)
    elif not source.endswith("/>", start, tag_end) and (is_component or name.lower() not in VOID):
        if state.dialect == "html":
            has_prose_body = name.lower() in PROSE
        else:
            has_prose_body = not is_component and (
                name.lower() in INLINE_PROSE
                or (name in PROSE and _MARKDOWN_ATTRIBUTE.search(source, end, tag_end) is not None)
            )
        state.open_tag(key, start, has_prose_body=has_prose_body)
    return end  # the attributes can hold template tags


def mask_raw_element(state: ScanState, start: int, end: int) -> int:
    """Skip an element whose content is not markup, so that its braces and dollar signs open nothing."""
    source = state.source
    closing = state.find_next(_compile_end_tag(source[start + 1 : end].lower()), end)
    tag_end = _find_tag_end(state, end)
    if tag_end and source.endswith("/>", start, tag_end) and (state.is_xml or closing is None):
        return state.replace_span(start, tag_end)  # an HTML tokenizer would read on to an end tag
    if closing is None:
        return end
    state.code_spans.append((start, closing.start()))
    return state.exclude_span(start, closing.start())


def mask_html_comment(state: ScanState, start: int, end: int) -> int:
    closing = state.find_next(_COMMENT_END, start + 2)
    return state.exclude_span(start, closing.end()) if closing else end


def mask_cdata(state: ScanState, start: int, end: int) -> int:
    closing = state.find_next(_CDATA_END, end)
    return state.exclude_span(start, closing.end()) if closing else end


def _find_tag_end(state: ScanState, name_end: int) -> int | None:
    attributes = _ATTRIBUTES.match(state.source, name_end, name_end + MAX_BRACES_LENGTH)
    return attributes.end() if attributes else None


@cache
def _compile_end_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"</{name}(?=[\s/>])", re.IGNORECASE)
