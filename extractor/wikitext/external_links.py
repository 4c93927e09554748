"""External links: `[URL label]`."""

from extractor.arrays import MISSING, CodePoints, Int32Array
from extractor.hash_table import HashTable
from extractor.jit import kernel
from extractor.wikitext.characters import COLON, HYPHEN, OPEN_BRACE, PLUS, SLASH, is_ascii_alphanumeric, is_space
from extractor.wikitext.instructions import (
    ENTER,
    EXCLUSION,
    LEAVE,
    MARKUP,
    UNUSED,
    Instructions,
    emit_marker,
    emit_span,
)
from extractor.wikitext.integers import int64
from extractor.wikitext.name_table import SCHEME, look_up_name
from extractor.wikitext.templates import find_template_rule

MAX_SCHEME_LENGTH = 24


@kernel
def is_url_start(source: CodePoints, names: HashTable, start: int) -> bool:
    """Any scheme followed by // counts, because a wiki can add its own, such as file://."""
    stop = min(len(source), start + MAX_SCHEME_LENGTH)
    end = start
    while end < stop and (is_ascii_alphanumeric(source[end]) or int64(source[end]) in (HYPHEN, PLUS)):
        end += 1
    if end > start:
        if end == stop or source[end] != COLON:
            return False
        if look_up_name(names, SCHEME, source, start, end) != MISSING:
            return True
        end += 1
    return end + 1 < len(source) and source[end] == SLASH and source[end + 1] == SLASH


@kernel
def is_external_link_start(source: CodePoints, names: HashTable, bracket: int) -> bool:
    """Return whether a URL follows the `[` at `bracket`. Any template with no display rule may expand to one."""
    if bracket + 2 < len(source) and source[bracket + 1] == OPEN_BRACE and source[bracket + 2] == OPEN_BRACE:
        return find_template_rule(source, names, bracket + 3, len(source))[0] == MISSING
    return is_url_start(source, names, bracket + 1)


@kernel
def expand_external_link(source: CodePoints, ends: Int32Array, start: int, end: int, output: Instructions) -> None:
    """Emit the label of the external link at `source[start:end]`."""
    url_end = start + 1
    while url_end < end - 1 and not is_space(source[url_end]):
        url_end = ends[url_end] if ends[url_end] else url_end + 1
    emit_marker(output, EXCLUSION, ENTER)
    emit_span(output, MARKUP, url_end + 1, end - 1, UNUSED)
    emit_marker(output, EXCLUSION, LEAVE)
