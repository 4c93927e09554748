"""Where the brackets of a new Markdown link would change the rendering, and blocks too costly to parse."""

import re

from extractor.formats.masks import PLACEHOLDER, MaskedSource
from extractor.formats.prose import Prose

# The parser's time is quadratic in the unmatched delimiters of one block.
MAX_BLOCK_DELIMITERS = 5000
MAX_MAILBOX_LENGTH = 65

_BLOCK_BOUNDARY = re.compile(r"\n(?=[ \t]*+\r?\n|[-*+] \S)|\Z")
_DELIMITED_TEXT = re.compile(r"[*_\[][^\n`~<>]*+")  # up to what could close a code block or an HTML block

_AUTOLINK_TAIL = r"(?:[^\s<`\]]|\](?![(\[]))*+"
# Each branch starts with a literal, so that `re` skips ordinary text with a character set.
_SOURCE_PATTERN = re.compile(
    # GitHub's autolinks run to the next space, and Hugo starts one after any link.
    rf"h(?<![<\[\"']h)(?<!\]\(h)ttps?://{_AUTOLINK_TAIL}|ftp://{_AUTOLINK_TAIL}"
    rf"|w(?<![<\[\"'/]w)(?<!\]\(w)ww\.{_AUTOLINK_TAIL}"
    r"|\](?![(\s])|\\(?=\S)"  # a bracket after these would extend a reference, or be escaped
)
# Brackets that the parser did not read as a link: other dialects accept a space in the address, or define the label.
_BRACKETS = re.compile(
    r"\[(?:[^\[\]]{1,500}+|\[[^\[\]]{0,500}+\]){0,10}+\](?:\^?\((?:[^()\n]++|\([^()\n]*+\))*+\)?)?"
    r"|\]\([^()\n]*+|:[a-z0-9_+-]++:|\+\+[a-z][\w+-]{0,60}\+\+|\^[\w-]++$",  # emoji, keys and block ids
    re.MULTILINE,
)
_PUNCTUATION = re.compile(r"[*_~^=!\[\]\\<`{|@\"']")
_BOTH_SIDES = frozenset("*_~^=\"'")
_SAFE_QUOTE = re.compile(r"""(?<=\w)(?:'s(?=[ \n,.;:?]|\Z)|"[,.;:?](?=[ \n]|\Z))""")
_REVERSED_MAILBOX = re.compile(r"[!-~]*+.?", re.DOTALL)


def mask_dense_blocks(masked: MaskedSource) -> MaskedSource:
    """Exclude each block with more than MAX_BLOCK_DELIMITERS of `*`, `_` and `[`, and hide those from the parser."""
    text = masked.text
    if _count_delimiters(text) <= MAX_BLOCK_DELIMITERS:
        return masked
    blocks, start = [], 0
    for boundary in _BLOCK_BOUNDARY.finditer(text):
        block = text[start : boundary.end()]
        if len(block) > MAX_BLOCK_DELIMITERS and _count_delimiters(block) > MAX_BLOCK_DELIMITERS:
            masked.excluded.append((start, boundary.end()))
            block = _DELIMITED_TEXT.sub(lambda match: PLACEHOLDER * len(match[0]), block)
        blocks.append(block)
        start = boundary.end()
    return masked._replace(text="".join(blocks))


def exclude_unsafe_positions(prose: Prose, markup: str) -> None:
    """Make unlinkable the characters of `prose` beside which a bracket would be read as other syntax."""
    prose.exclude_source_spans(
        (match.end(), match.end() + 1) if len(match[0]) == 1 else (match.start() - 1, match.end())
        for match in _SOURCE_PATTERN.finditer(markup)
    )
    prose.exclude_matches(_BRACKETS)
    text = prose.text
    has_tilde_pair = text.count("~") > 1
    spans = []
    for match in _PUNCTUATION.finditer(text):
        index, character = match.start(), match[0]
        before, after = text[index - 1 : index], text[index + 1 : index + 2]
        if character in "\"'":
            # Smart quotes open or close by their neighbours, unless there is a space on the other side.
            offset = prose.source_offsets.item(index)
            before = "*" if markup.endswith(("*", "_"), 0, offset) else before
            after = "*" if markup.startswith(("*", "_"), offset + 1) else after
            if before.strip() and after.strip() and not _SAFE_QUOTE.match(text, index):
                spans.append((max(index - 1, 0), index + 2))
            if character + after in ("'s", "'m", "'t", "'d"):  # a contraction, if punctuation follows
                spans.append((index + 2, index + 3))
        elif character == "@":  # Hugo turns an address into a link if it follows one
            mailbox = _REVERSED_MAILBOX.match(text[max(index - MAX_MAILBOX_LENGTH, 0) : index][::-1])
            spans.append((index - (mailbox.end() if mailbox else 0), index))
        elif character == "!":
            spans.append((index + 1, index + 2))
        elif character == "{":  # an attribute list would attach to the link
            spans.append((max(index - 1, 0), index))
        elif character == "|":
            spans.append((index, index + 1))
        elif (character != "=" or "=" in (before, after)) and (character != "~" or has_tilde_pair):
            spans.append((max(index - (character in _BOTH_SIDES), 0), index + 2))
    prose.exclude_spans(spans)


def _count_delimiters(text: str) -> int:
    return text.count("*") + text.count("_") + text.count("[")
