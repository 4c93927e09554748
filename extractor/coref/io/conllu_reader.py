"""Read CoNLL-U: documents, text and nodes. `conllu_entities` decodes the CorefUD annotation."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from extractor.coref.documents import WarningCounts
from extractor.coref.io.conllu_entities import decode_chains
from extractor.coref.io.conllu_syntax import (
    COLUMN_COUNT,
    ENTITY_FIELDS,
    GLOBAL_ENTITY,
    NEWDOC,
    ConlluDocument,
    Node,
    parse_misc,
)
from extractor.errors import WikianchorError

_NODE_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_TEXT_COMMENT = re.compile(r"#\s*text\s*=(.*)")


@dataclass(slots=True)
class Token:
    """A surface token, and the (form, node) of each of its words."""

    form: str
    has_space_after: bool
    words: list[tuple[str, Node]]


def parse_conllu(source: str, name: str, warnings: WarningCounts) -> list[ConlluDocument]:
    """Return a document per `# newdoc`, with one sentence per line of its text. An id may be empty."""
    documents = []
    entity_fields = ENTITY_FIELDS
    line_number = 1
    for lines in _split_documents(source):
        document = ConlluDocument("", "", lines=lines)
        for line in lines:
            if match := NEWDOC.match(line):
                document.id = (match[1] or "").strip()
            elif match := GLOBAL_ENTITY.match(line):
                entity_fields = match[1].strip()  # applies to the rest of the file
        _decode_text(document, name, line_number)
        document.chains = decode_chains(document, entity_fields.split("-"), name, line_number, warnings)
        documents.append(document)
        line_number += len(lines)
    return documents


def _split_documents(source: str) -> Iterator[list[str]]:
    """Split before each sentence that has a `# newdoc` comment, which need not be its first line."""
    lines: list[str] = []
    has_words = False
    all_lines = (line.removeprefix("\ufeff") for line in io.StringIO(source, newline=""))
    for _, group in groupby(all_lines, key=str.isspace):
        block = list(group)
        if has_words and any(map(NEWDOC.match, block)):
            yield lines
            lines, has_words = [], False
        lines += block
        has_words = has_words or any(line[:1].isdigit() for line in block)
    if lines:
        yield lines


def _decode_text(document: ConlluDocument, name: str, first_line_number: int) -> None:
    sentences: list[str] = []
    offset = 0
    for _, group in groupby(enumerate(document.lines), key=lambda item: item[1].isspace()):
        block = [(index, line.rstrip("\r\n")) for index, line in group if line.strip()]
        tokens = _parse_tokens(block, document.nodes, name, first_line_number)
        if not tokens:
            continue
        comment = next((match[1].strip() for _, line in block if (match := _TEXT_COMMENT.match(line))), "")
        if not (starts := _align_tokens(tokens, sentence := comment)):
            sentence = "".join(token.form + " " * token.has_space_after for token in tokens[:-1]) + tokens[-1].form
            starts = _align_tokens(tokens, sentence)
        for token, start in zip(tokens, starts, strict=True):
            _set_word_offsets(token, offset + start)
        sentences.append(sentence)
        offset += len(sentence) + 1
    document.text = "\n".join(sentences)
    document.words = [node.offsets for node in document.nodes if node.offsets]


def _parse_tokens(block: list[tuple[int, str]], nodes: list[Node], name: str, first_line_number: int) -> list[Token]:
    """Return the surface tokens of one sentence, and append its words and empty nodes to `nodes`."""
    tokens: list[Token] = []
    word_count = range_end = 0
    for line_index, line in block:
        if line.startswith("#"):
            continue
        location, columns = f"{name}:{first_line_number + line_index}", line.rstrip("\t ").split("\t")
        if len(columns) != COLUMN_COUNT:
            raise WikianchorError(f"{location}: CoNLL-U has {COLUMN_COUNT} tab-separated columns, got {len(columns)}.")
        match, form, misc = _NODE_ID.fullmatch(columns[0]), columns[1].strip(" ") or "_", parse_misc(columns[9])
        if match is None or (match[2] != "." and int(match[1]) != word_count + 1):
            raise WikianchorError(f"{location}: expected the word ID {word_count + 1}, got {columns[0][:40]!r}.")
        if match[2] == "-":
            if "Entity" in misc:
                raise WikianchorError(f"{location}: Entity belongs on a word, not on a multiword token.")
            tokens.append(Token(form, misc.get("SpaceAfter") != "No", []))
            range_end = int(match[3])
            continue
        nodes.append(Node(line_index, columns[0], columns[6], misc))
        if match[2] is None:
            word_count += 1
            if word_count > range_end:
                tokens.append(Token(form, misc.get("SpaceAfter") != "No", []))
            tokens[-1].words.append((form, nodes[-1]))
    return tokens


def _align_tokens(tokens: list[Token], sentence: str) -> list[int]:
    """Return each token's offset in `sentence`, or [] if `sentence` is not the tokens and whitespace."""
    starts, offset = [], 0
    for token in tokens:
        while not sentence.startswith(token.form, offset):
            if not sentence[offset : offset + 1].isspace():
                return []
            offset += 1
        starts.append(offset)
        offset += len(token.form)
    return starts if offset == len(sentence) else []


def _set_word_offsets(token: Token, start: int) -> None:
    """Words that spell the token's end get their own offsets (Vámo|nos); the others share the rest (du = de le)."""
    words, length = list(token.words), len(token.form)
    while len(words) > 1 and token.form.endswith(words[-1][0], 1, length):
        form, node = words.pop()
        node.offsets = start + length - len(form), start + length
        length -= len(form)
    for _, node in words:
        node.offsets = start, start + length
