"""Write COREF SGML. An SGML source keeps its markup; COREF tags are generated only for new chains."""

import re
from collections.abc import Iterator

from extractor.coref.chains import get_sort_key
from extractor.coref.io.markables import IDENT
from extractor.coref.io.sgml_syntax import Markup, SgmlDocument, escape_character
from extractor.corpus.document import Document, Mention, check_depth
from extractor.errors import WikianchorError

_SPECIAL_IN_TEXT = re.compile(r"[&<>\r]")
_SPECIAL_IN_VALUE = re.compile(r'[&<>"|\r\n]')

# The sort order of markup at one offset.
_CLOSING_TAG, _OTHER_MARKUP, _OPENING_TAG, _CHARACTER_REFERENCE = range(4)


def render_sgml(document: Document) -> str:
    if not isinstance(document, SgmlDocument):
        markup = _insert_coref_tags(document, _create_markup(document))
    elif document.has_new_chains:
        markup = _insert_coref_tags(document, _remove_coref_tags(document))
    else:
        markup = document.markup
    parts, offset = [], 0
    for item in markup:
        parts += [document.text[offset : item.offset], item.source]
        offset = item.offset + item.length
    return "".join(parts) + document.text[offset:]


def _create_markup(document: Document) -> list[Markup]:
    return [
        Markup(0, 0, f"<DOC>\n<DOCNO> {_escape_value(document.id)} </DOCNO>\n<TXT>\n"),
        *(Markup(match.start(), 1, escape_character(match[0])) for match in _SPECIAL_IN_TEXT.finditer(document.text)),
        Markup(len(document.text), 0, "\n</TXT>\n</DOC>\n"),
    ]


def _remove_coref_tags(document: SgmlDocument) -> list[Markup]:
    markup = [item for item in document.markup if not item.is_coref]
    # Once a tag is removed, a literal `<` could form a new tag with the text after it.
    escaped_offsets = {item.offset for item in markup if item.length}
    offsets = (match.start() for match in re.finditer("<", document.text))
    return markup + [Markup(offset, 1, escape_character("<")) for offset in offsets if offset not in escaped_offsets]


def _insert_coref_tags(document: Document, markup: list[Markup]) -> list[Markup]:
    ranked = [(_CHARACTER_REFERENCE if item.length else _OTHER_MARKUP, item) for item in markup]
    ranked += _generate_coref_tags(document)
    return [item for _, item in sorted(ranked, key=lambda entry: (entry[1].offset, entry[0]))]


def _generate_coref_tags(document: Document) -> Iterator[tuple[int, Markup]]:
    members = [(mention, index) for index, chain in enumerate(document.chains) for mention in chain]
    check_depth([mention for mention, _ in members], f"Document {document.id}: mentions")
    last_ids: dict[int, int] = {}  # by chain index
    stack: list[Mention] = []
    for mention_id, (mention, chain_index) in enumerate(sorted(members, key=lambda item: get_sort_key(item[0])), 1):
        while stack and stack[-1].end <= mention.start:
            stack.pop()
        if stack and stack[-1].end < mention.end:
            left, right = (document.text[item.start : item.end][:60] for item in (stack[-1], mention))
            raise WikianchorError(f"Document {document.id}: SGML cannot represent {left!r} and {right!r}, which cross.")
        stack.append(mention)
        tag = f'<COREF ID="{mention_id}"'
        if chain_index in last_ids:
            tag += f' TYPE="{IDENT}" REF="{last_ids[chain_index]}"'
        if mention.minimal:
            heads = dict.fromkeys(_escape_value(document.text[start:end]) for start, end in mention.minimal)
            tag += f' MIN="{"|".join(heads)}"'
        if mention.optional:
            tag += ' STATUS="OPT"'
        last_ids[chain_index] = mention_id
        yield _OPENING_TAG, Markup(mention.start, 0, tag + ">", is_coref=True)
        yield _CLOSING_TAG, Markup(mention.end, 0, "</COREF>", is_coref=True)


def _escape_value(value: str) -> str:
    return _SPECIAL_IN_VALUE.sub(lambda match: escape_character(match[0]), value)
