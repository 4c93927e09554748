"""Read chains from KNP files (the Kyoto corpora) through rhoknp."""

import logging
import re
from collections import defaultdict
from itertools import groupby

from rhoknp import BasePhrase, Morpheme, Sentence

from extractor.coref.chains import find_components, sort_chains
from extractor.coref.documents import WarningCounts
from extractor.corpus.document import Document, Mention
from extractor.errors import WikianchorError

_PARENTHETICAL = re.compile(r"括弧始:(\S+) 括弧終:(\S+) 括弧位置:(\d{1,9})")
_FUNCTION_WORD_POS = ("助詞", "判定詞", "助動詞")
_PUNCTUATION_POS = ("句点", "読点", "括弧始", "括弧終", "空白")
# Juman writes a space as `\ `. rhoknp knows only Juman++'s `\␣`, and only as a whole field.
_ESCAPED_SPACE = "\\␣"
_FIELD = r"((?:\\ |[^ ]){1,64}| )"
_MORPHEME_FIELDS = re.compile(rf"(@ )??{_FIELD} {_FIELD} {_FIELD}(?=(?: \S+ \d+){{4}}(?: |$))")

# rhoknp warns about named entities and predicate arguments, which chains do not depend on.
logging.getLogger("rhoknp").setLevel(logging.ERROR)


def parse_knp(source: str, name: str, warnings: WarningCounts) -> list[Document]:
    """`=`, `=構` and `=役` link mentions. A mention is a base phrase (its MIN) and the compound before it."""
    lines = (_normalize_spaces(line.rstrip(" \t").removeprefix("\ufeff")) for line in re.split(r"[\r\n]+", source))
    content = "\n".join(line for line in lines if not _is_comment(line))
    *blocks, remainder = re.split(r"^EOS$", content, flags=re.MULTILINE)
    if remainder.strip():
        raise WikianchorError(f"{name}: the last sentence has no EOS. The file may be truncated.")
    try:
        sentences = [Sentence.from_knp(block.lstrip("\n") + "EOS\n", post_init=False) for block in blocks]
    except (ValueError, AssertionError, IndexError) as error:
        raise WikianchorError(f"{name} is not valid KNP: {error}") from error
    if any(sentence.is_knp_required() for sentence in sentences):
        raise WikianchorError(f"{name} has morphemes but no base phrases. Chains need KNP's output, not Juman's.")
    if not all(phrase.morphemes for sentence in sentences for phrase in sentence.base_phrases):
        raise WikianchorError(f"{name} is not valid KNP: a base phrase has no morphemes.")
    warnings["sentences skipped, as KNP gave no analysis"] += sum(not sentence.morphemes for sentence in sentences)
    groups = groupby((sentence for sentence in sentences if sentence.morphemes), key=lambda sentence: sentence.doc_id)
    return [_create_document(document_id or "", list(group), warnings) for document_id, group in groups]


def _is_comment(line: str) -> bool:
    """Match comments other than S-ID, and KNP's `;;` diagnostics. A morpheme may start with the same characters."""
    return line.startswith((";;", "#")) and not line.startswith("# S-ID:") and not Morpheme.is_morpheme_line(line)


def _normalize_spaces(line: str) -> str:
    if "\\ " not in line or (match := _MORPHEME_FIELDS.match(line)) is None:
        return line
    fields = (re.sub(r"\\? ", lambda _: _ESCAPED_SPACE, field) for field in match.groups()[1:])
    return (match[1] or "") + " ".join(fields) + line[match.end() :]


def _get_surface(morpheme: Morpheme) -> str:
    return morpheme.text.replace(_ESCAPED_SPACE, " ")


def _create_document(document_id: str, sentences: list[Sentence], warnings: WarningCounts) -> Document:
    text, offsets = _restore_text(sentences)
    mentions = {}
    links = []
    for sentence, sentence_offsets in zip(sentences, offsets, strict=True):
        for index, (phrase, mention) in enumerate(_extract_mentions(sentence, sentence_offsets)):
            mentions[sentence.sid, index] = mention
            for tag in phrase.rel_tags:
                if not tag.is_coreference():
                    continue
                if tag.type.endswith("≒") or tag.sid is None or tag.base_phrase_index is None:
                    warnings[f"{'exophoric' if tag.sid is None else 'near-identity (≒)'} links dropped"] += 1
                else:
                    links.append(((sentence.sid, index), (tag.sid or sentence.sid, tag.base_phrase_index)))
    valid_links = [link for link in links if link[1] in mentions]
    warnings["links to a missing base phrase dropped"] += len(links) - len(valid_links)
    components = (component for component in find_components(mentions, valid_links) if len(component) > 1)
    return Document(document_id, text, chains=sort_chains([mentions[key] for key in keys] for keys in components))


def _restore_text(sentences: list[Sentence]) -> tuple[str, list[list[int]]]:
    """Return the text, and the offset of each character of each sentence.

    The corpora extract parentheticals as separate sentences; these are reinserted at their recorded offsets.
    """
    characters: list[tuple[str, int | None]] = []  # each with its sentence index
    line_start = 0
    for index, sentence in enumerate(sentences):
        surface = "".join(map(_get_surface, sentence.morphemes))
        sentence_characters: list[tuple[str, int | None]] = [(character, index) for character in surface]
        parenthetical = _PARENTHETICAL.search(sentence.misc_comment)
        if parenthetical and characters:
            start = line_start + int(parenthetical[3])
            characters[start:start] = [(parenthetical[1][0], None), *sentence_characters, (parenthetical[2][0], None)]
        else:
            characters += [("\n", None)] * bool(characters)
            line_start = len(characters)
            characters += sentence_characters
    offsets = defaultdict(list)
    for offset, (_, sentence_index) in enumerate(characters):
        offsets[sentence_index].append(offset)
    return "".join(character for character, _ in characters), [offsets[index] for index in range(len(sentences))]


def _extract_mentions(sentence: Sentence, offsets: list[int]) -> list[tuple[BasePhrase, Mention]]:
    mentions = []
    position = 0
    for bunsetsu in sentence.phrases:
        compound_start = compound_end = -1
        for phrase in bunsetsu.base_phrases:
            spans = []
            for length in map(len, map(_get_surface, phrase.morphemes)):
                spans.append((offsets[position], offsets[position + length - 1] + 1))
                position += length
            content_indices = [index for index, word in enumerate(phrase.morphemes) if _is_content_word(word)] or [0]
            start, end = spans[content_indices[0]][0], spans[content_indices[-1]][1]
            if start != compound_end:
                compound_start = start
            mentions.append((phrase, Mention(compound_start, end, ((start, end),) if compound_start < start else ())))
            compound_end = end
    return mentions


def _is_content_word(word: Morpheme) -> bool:
    return word.pos not in _FUNCTION_WORD_POS and word.subpos not in _PUNCTUATION_POS and word.text not in "・/:：,"
