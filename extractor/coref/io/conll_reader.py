"""Read CoNLL-2012, and narrower variants that have the chains in the last column."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from extractor.coref.chains import get_sort_key
from extractor.coref.documents import TokenizedDocument
from extractor.corpus.document import Mention, check_depth
from extractor.corpus.records import prefix_errors
from extractor.errors import WikianchorError
from extractor.languages.ja.characters import is_japanese

_BEGIN = re.compile(r"#\s*begin document(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document", re.IGNORECASE)
_METADATA = re.compile(r"#\s*+[\w.:]++(?: id)? = ")
_NAME_AND_PART = re.compile(r"\((.*)\);?(?:\s*+part\s++(\d++))?", re.IGNORECASE)
_BRACKET = re.compile(r"\|?(?:\((?P<opening>[^()|\s]++)(?P<single>\))?|(?P<closing>[^()|\s]++)\))")
_CHAIN_CELL = re.compile(rf"[-_*]|(?:{_BRACKET.pattern})++")


@dataclass(slots=True)
class ConllDocument(TokenizedDocument):
    rows: list[list[str]] = field(default_factory=list, compare=False)  # the columns of each word


def parse_conll(source: str, name: str) -> list[ConllDocument]:
    """A document's text is its words, one sentence per line, with spaces except beside Japanese. An id may be empty."""
    documents = []
    document_id: str | None = None
    lines: list[tuple[int, str]] = []
    for line_number, line in enumerate(re.split(r"\r\n?|\n", source), 1):
        line = line.strip(" \t\ufeff")
        if begin := _BEGIN.match(line):
            if document_id is not None:
                raise WikianchorError(f"{name}:{line_number}: a document begins before `#end document`.")
            document_id, lines = _parse_document_id(begin[1].strip()), []
        elif document_id is None:
            if line and not line.startswith("#"):
                raise WikianchorError(f"{name}:{line_number}: a word outside `#begin document` and `#end document`.")
        elif _END.match(line):
            builder = _DocumentBuilder(document_id)
            builder.add_lines(lines, name)
            with prefix_errors(f"{name}:{line_number}"):
                documents.append(builder.build())
            document_id = None
        else:
            lines.append((line_number, line))
    if document_id is not None:
        raise WikianchorError(f"{name}: the file ends before `#end document`. It may be truncated.")
    return documents


def _parse_document_id(header: str) -> str:
    match = _NAME_AND_PART.fullmatch(header)
    if match is None:
        return header
    return f"{match[1]}; part {match[2]}" if match[2] and match[2].strip("0") else match[1]


def _split_columns(line: str) -> list[str]:
    return line.split("\t") if "\t" in line else re.split(" +", line)


def _is_comment(line: str, column_counts: set[int]) -> bool:
    """A line that starts with `#` is a word, such as a hashtag, if it has the shape of the document's other rows."""
    if not line.startswith("#"):
        return False
    columns = _split_columns(line)
    has_chain_cell = len(columns) > 1 and _CHAIN_CELL.fullmatch(columns[-1].strip()) is not None
    has_row_width = len(columns) in column_counts
    if "\t" in line:
        return not (has_chain_cell or has_row_width)
    return not has_chain_cell or (bool(column_counts) and not has_row_width) or _METADATA.match(line) is not None


class _DocumentBuilder:
    def __init__(self, document_id: str) -> None:
        self.document = ConllDocument(document_id, "")
        self.text_parts: list[str] = []
        self.chains: dict[str, list[Mention]] = {}
        self.open_mentions: dict[str, list[tuple[int, int]]] = defaultdict(list)  # by chain: (start, line number)

    def add_lines(self, lines: list[tuple[int, str]], name: str) -> None:
        column_counts = {len(_split_columns(line)) for _, line in lines if line and not line.startswith("#")}
        starts_sentence = False
        for line_number, line in lines:
            if not line:
                starts_sentence = True
            elif not _is_comment(line, column_counts):
                with prefix_errors(f"{name}:{line_number}"):
                    self._add_word(_split_columns(line), line_number, starts_sentence)
                starts_sentence = False

    def _add_word(self, columns: list[str], line_number: int, starts_sentence: bool) -> None:
        if len(columns) < 2:
            raise WikianchorError("expected a word and its chains, separated by tabs or spaces.")
        # The word is the fourth column, or in narrower files the one before the chains.
        word = columns[min(3, len(columns) - 2)].strip(" ") or "_"
        words = self.document.words
        separator = ""
        if words and starts_sentence:
            separator = "\n"
        elif words and not is_japanese(self.text_parts[-1][-1] + word[0]):
            separator = " "
        self.text_parts.append(separator + word)
        start = (words[-1][1] if words else 0) + len(separator)
        words.append((start, start + len(word)))
        self.document.rows.append(columns)
        self._add_brackets(columns[-1].strip(), line_number)

    def _add_brackets(self, cell: str, line_number: int) -> None:
        if cell in ("-", "_", "*"):
            return
        if not _CHAIN_CELL.fullmatch(cell):
            raise WikianchorError(f"the last column should look like `(1`, `1)`, `(1)` or `-`, not {cell[:40]!r}.")
        start, end = self.document.words[-1]
        for bracket in _BRACKET.finditer(cell):
            chain_id = bracket["opening"] or bracket["closing"]
            mentions = self.chains.setdefault(chain_id, [])
            if bracket["opening"]:
                self.open_mentions[chain_id].append((start, line_number))
            if bracket["closing"] or bracket["single"]:
                if not self.open_mentions[chain_id]:
                    raise WikianchorError(f"`{chain_id})` closes a mention that was never opened.")
                mentions.append(Mention(self.open_mentions[chain_id].pop()[0], end))

    def build(self) -> ConllDocument:
        for chain_id, stack in self.open_mentions.items():
            if stack:
                raise WikianchorError(f"the mention `({chain_id}` from line {stack[0][1]} is never closed.")
        check_depth([mention for chain in self.chains.values() for mention in chain], "the document's mentions")
        self.document.text = "".join(self.text_parts)
        self.document.chains = [sorted(chain, key=get_sort_key) for chain in self.chains.values()]
        return self.document
