"""Identification of a coreference file's format."""

import re
from pathlib import Path

from extractor.errors import WikianchorError
from extractor.file_io import get_display_name

FORMAT_BY_SUFFIX = {".sgml": "sgml", ".sgm": "sgml", ".conll": "conll", ".conllu": "conllu", ".jsonl": "jsonl"}

# Each pattern requires the format's structure, because plain text may quote a tag or a keyword.
# The order matters: the earlier formats may contain the later ones' markup as text.
_SIGNATURES = {
    "jsonl": r'\A\s*+\{\s*+"',
    "conll": r"^[ \t]*+#[ \t]*+begin document",
    "conllu": r"^1\t(?:[^\t\n]*+\t){8}|^# ?(?:sent_id|newdoc id|global\.Entity) ?=",
    "knp": r"^# S-ID:|^\S++ \S++ \S++(?: \S++ \d++){4}.*+\n++EOS$",
    # A COREF tag; a DOC with a DOCNO; or a file that starts with DOC, TXT or TEXT and ends with a closing tag.
    "sgml": r"""(?x) <coref\s++[a-z]++\s*+= | <coref>[^<]*+</coref> | <doc\b[^<>]*+>\s*+<doc(?:no|id)>
        | \A(?>(?:\s*+<[^<>]*+>)*?\s*+<(?:doc|txt|(?-i:TEXT))[\s>]) (?s:.*) </[a-z]++\s*+>\s*+\Z""",
    "hobbs": r"\A\s*+1\.\s++\S++\s++2\.\s(?s:.*?)\(\s*+[a-z-]++\s++\d++\.\d",
}
# Where plain text is not accepted, this suffices, so that malformed SGML gets its diagnostics.
_PARTIAL_SGML = re.compile(r"(?i:</?coref\b)|^\s*<(?:DOC|TXT|TEXT|doc|txt)[\s>]")


def detect_format(source: str, path: Path, default_format: str | None = None) -> str:
    """Return the format that `source` shows, or else the one that the suffix names, or else `default_format`."""
    name = get_display_name(path)
    if "\0" in source:
        raise WikianchorError(f"{name} contains NUL characters. If it is UTF-16, pass --encoding utf-16.")
    if not source.strip() and default_format is None:
        raise WikianchorError(f"{name} is empty.")
    source = source.replace("\r", "\n")
    for input_format, signature in _SIGNATURES.items():
        if re.search(signature, source, re.IGNORECASE | re.MULTILINE):
            return input_format
    if default_format is None and _PARTIAL_SGML.search(source):
        return "sgml"
    if fallback := FORMAT_BY_SUFFIX.get(path.suffix.lower(), default_format):
        return fallback
    raise WikianchorError(
        f"{name} is not COREF SGML, CoNLL-2012 (with `#begin document`), CoNLL-U, JSON Lines, KNP or Hobbs's notation."
    )
