"""The tags and character references of MUC's SGML, and a document that retains them."""

import re
import sys
from dataclasses import dataclass, field
from typing import NamedTuple

from extractor.coref.documents import ParsedDocument

# No value contains a literal `<`, so an unclosed quote cannot make the scan quadratic.
_VALUE = r"""(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
_NAME = r"[a-z][a-z0-9_.:-]*+"
_REFERENCE = r"&(?:amp|lt|gt|quot|apos|\#[0-9]{1,7}|\#x[0-9a-f]{1,6});"
_NEWLINE = r"(?:\r\n?|\n)"
_REST_OF_LINE = rf"(?:[ \t]*+{_NEWLINE})?"
_FLAGS = re.IGNORECASE | re.VERBOSE | re.DOTALL | re.ASCII

ATTRIBUTE = re.compile(rf"({_NAME})(?:\s*+=\s*+({_VALUE}))?", _FLAGS)
# Newlines next to DOC, DOCNO and TXT tags count as markup, so that they are not part of the text.
MARKUP_PATTERN = re.compile(
    rf"""(?=[<&\r\n])(?:
        <(?P<label>docno|docid)\s*+>(?P<id>[^<]*+)</(?P=label)\s*+>{_REST_OF_LINE}
      | {_NEWLINE}(?=</(?:txt|text|doc)\s*+>)
      | <(?P<slash>/)?(?P<name>(?P<container>(?:doc|txt|text)(?=[\s>]))|{_NAME})
            (?P<attributes>(?:\s*+{_NAME}(?:\s*+=\s*+{_VALUE})?+)*+)\s*+(?P<empty>/)?>(?(container){_REST_OF_LINE})
      | (?P<malformed></?coref\b)
      | <!--.*?(?:-->|(?P<unclosed>\Z))
      | <[!?][a-z][^<>]*+>
      | (?P<character>{_REFERENCE}|\r\n?)
    )""",
    _FLAGS,
)
_REFERENCE_PATTERN = re.compile(_REFERENCE, _FLAGS)
_NAMED_REFERENCES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}


class Markup(NamedTuple):
    """Source that is not literal text. It represents `length` characters at `offset`: 0 for a tag."""

    offset: int
    length: int
    source: str
    is_coref: bool = False


@dataclass(slots=True)
class SgmlDocument(ParsedDocument):
    """`text` and `markup` together reproduce the source exactly."""

    markup: list[Markup] = field(default_factory=list)


def unescape_text(source: str) -> str:
    return _REFERENCE_PATTERN.sub(_decode_reference, source)


def _decode_reference(reference: re.Match[str]) -> str:
    name = reference[0][1:-1].lower()
    if name in _NAMED_REFERENCES:
        return _NAMED_REFERENCES[name]
    code_point = int(name[2:], 16) if name[1] == "x" else int(name[1:])
    return reference[0] if code_point > sys.maxunicode or 0xD800 <= code_point <= 0xDFFF else chr(code_point)


def escape_character(character: str) -> str:
    return next(
        (f"&{name};" for name, value in _NAMED_REFERENCES.items() if value == character), f"&#{ord(character)};"
    )
