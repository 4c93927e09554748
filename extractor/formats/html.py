"""HTML and XHTML, read with a tokenizer that follows the WHATWG standard."""

import html
import re
from itertools import chain, pairwise

from turbohtml import TokenType, tokenize

from extractor.anchor import Anchor
from extractor.formats.elements import OpenElements
from extractor.formats.front_matter import find_front_matter
from extractor.formats.masks import mask_source
from extractor.formats.prose import Prose
from extractor.formats.prose_builder import ProseBuilder
from extractor.formats.urls import quote_url
from extractor.site import Site

_LINE_END = re.compile(r"\n")


def read_prose(source: str, site: Site) -> Prose:
    front_matter = find_front_matter(source)
    masked = mask_source(source, "html", front_matter)
    markup = masked.text
    builder = ProseBuilder()
    elements = OpenElements(builder, masked)
    title = title_start = None
    line_starts = [0, 0, *(line_end.end() for line_end in _LINE_END.finditer(markup))]
    tokens = ((token, line_starts[token.line] + token.col) for token in tokenize(markup, resolve_references=False))
    for (token, start), (_, end) in pairwise(chain(tokens, [(None, len(markup))])):
        assert token is not None
        if token.type is not TokenType.TEXT and token.type is not TokenType.CHARACTER_REFERENCE:
            if token.tag == "title" and title_start and title is None:
                title = " ".join(html.unescape(source[title_start:start]).split())
            is_title = token.tag == "title" and token.type is TokenType.START_TAG and not elements.is_hidden
            title_start = end if is_title else None
            elements.process_token(token, start, end)
        elif elements.is_hidden:
            continue
        elif token.type is TokenType.CHARACTER_REFERENCE:
            builder.add_entity(token.data or "", start, end, elements.is_linkable)
        else:
            text = markup[start:end]
            if "<" in text and text.count("<") != (token.data or "").count("<"):
                # The tokenizer dropped a malformed tag, so the offsets within this text are unknown.
                builder.add_source_text(token.data or "", start, False)
            else:
                builder.add_source_text(text, start, elements.is_linkable)
    elements.close_link(len(markup), len(markup))
    prose = builder.build_prose()
    prose.title, prose.raw_front_matter = title, front_matter
    return prose.exclude_source_spans(masked.excluded)


def escape_text(text: str) -> str:
    return html.escape(text, quote=False)


def format_link(label: str, anchor: Anchor, site: Site) -> tuple[str, str]:
    return f'<a href="{html.escape(quote_url(anchor.url))}">', "</a>"
