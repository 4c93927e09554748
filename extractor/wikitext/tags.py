"""HTML tags, extension tags and comments."""

from extractor.arrays import MISSING, CodePoints
from extractor.hash_table import HashTable, create_hash_table, get_value, set_default
from extractor.jit import kernel
from extractor.wikitext.characters import (
    BANG,
    COLON,
    GREATER,
    HYPHEN,
    LESS,
    MAX_ASCII,
    SLASH,
    UNDERSCORE,
    is_ascii_alphanumeric,
    is_ascii_letter,
    is_space,
)
from extractor.wikitext.integers import int64
from extractor.wikitext.name_table import TAG, hash_name

# The keys of [tags] in data/syntax.toml. The content of the kinds up to LITERAL is not wikitext.
TAG_KINDS = ("unknown", "hidden", "greedy", "heading", "literal", "table", "reading", "ruby", "code", "block", "inline")
UNKNOWN, HIDDEN, GREEDY, HEADING_TAG, LITERAL, TABLE, READING, RUBY, CODE, BLOCK, INLINE = range(len(TAG_KINDS))


@kernel
def read_tag(source: CodePoints, names: HashTable, start: int) -> tuple[int, int, int]:
    """Return the kind, the name's key and the end of the opening or closing tag at `start`; MISSING if it is text."""
    size = len(source)
    name_start = start + 2 if start + 1 < size and source[start + 1] == SLASH else start + 1
    if name_start == size or not (is_ascii_letter(source[name_start]) or source[name_start] > MAX_ASCII):
        return MISSING, MISSING, start
    end = name_start
    while end < size and _is_name_character(source[end]):
        end += 1
    if end + 1 > size or not (source[end] == GREATER or source[end] == SLASH or is_space(source[end])):
        return MISSING, MISSING, start
    key = hash_name(TAG, source, name_start, end)
    kind = max(get_value(names, key), UNKNOWN)
    if kind == UNKNOWN and source[end] == SLASH and (end + 1 == size or source[end + 1] != GREATER):  # <http://a/>
        return MISSING, MISSING, start
    while end < size and source[end] != GREATER and source[end] != LESS:
        end += 1
    if end == size or source[end] == LESS:
        return MISSING, MISSING, start
    return kind, key, end + 1


@kernel
def _is_name_character(code: int) -> bool:
    if code > MAX_ASCII:
        return not is_space(code)
    return is_ascii_alphanumeric(code) or int64(code) in (HYPHEN, COLON, UNDERSCORE)


@kernel
def find_element_end(source: CodePoints, names: HashTable, key: int, start: int) -> int:
    """Return the end of the first closing tag whose name has the given `key`, or MISSING."""
    for offset in range(start, len(source) - 1):
        if source[offset] == LESS and source[offset + 1] == SLASH:
            _, closing_key, end = read_tag(source, names, offset)
            if closing_key == key:
                return end
    return MISSING


@kernel
def index_closing_tags(source: CodePoints, names: HashTable) -> HashTable:
    """Return a table from the key of each tag name to the offset of its last closing tag."""
    tag_count = 0
    for offset in range(len(source) - 1):
        tag_count += source[offset] == LESS and source[offset + 1] == SLASH
    last_offsets = create_hash_table(tag_count)
    for offset in range(len(source) - 2, -1, -1):
        if source[offset] == LESS and source[offset + 1] == SLASH:
            key = read_tag(source, names, offset)[1]
            if key != MISSING:
                set_default(last_offsets, key, offset)
    return last_offsets


@kernel
def is_comment_start(source: CodePoints, start: int) -> bool:
    if start + 3 >= len(source) or source[start] != LESS or source[start + 1] != BANG:
        return False
    return bool(source[start + 2] == HYPHEN and source[start + 3] == HYPHEN)


@kernel
def find_comment_end(source: CodePoints, start: int) -> int:
    """An unclosed comment extends to the end of the page, as it does in MediaWiki."""
    for offset in range(start + 6, len(source)):
        if source[offset] == GREATER and source[offset - 1] == HYPHEN and source[offset - 2] == HYPHEN:
            return offset + 1
    return len(source)
