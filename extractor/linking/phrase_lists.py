"""The block list, allow list and glossary, as match keys of one model."""

from collections.abc import Iterable
from typing import NamedTuple

from extractor.anchor import Target
from extractor.errors import WikianchorError
from extractor.linking.options import GLOSSARY_URL
from extractor.linking.targets import TargetResolver
from extractor.model.model import Model
from extractor.text.phrase_trie import Trie, build_trie


class GlossaryEntry(NamedTuple):
    target: Target
    is_external: bool


class PhraseLists(NamedTuple):
    blocked_phrases: frozenset[str]
    blocked_titles: frozenset[str]
    allowed_phrases: frozenset[str]
    glossary: dict[str, GlossaryEntry]
    forced_phrases: Trie | None  # those of `allowed_phrases` and `glossary`


def compile_phrase_lists(
    model: Model,
    resolver: TargetResolver,
    block: frozenset[str],
    allow: frozenset[str],
    glossary_items: frozenset[tuple[str, str | None]],
) -> PhraseLists:
    def get_match_keys(phrases: Iterable[str]) -> frozenset[str]:
        return frozenset(map(str.strip, model.language.get_match_key("\n".join(phrases)).split("\n"))) - {""}

    blocked, allowed = get_match_keys(block), get_match_keys(allow)
    never = get_match_keys(phrase for phrase, value in glossary_items if value is None)
    items = [*model.glossary.items(), *sorted(item for item in glossary_items if item[1] is not None)]
    glossary = {
        key: _create_entry(model, resolver, phrase, value or "")
        for phrase, value in items
        if (key := model.language.get_match_key(phrase))
    }
    forced = sorted(allowed | glossary.keys())
    return PhraseLists(blocked | never, blocked, allowed, glossary, build_trie(forced) if forced else None)


def _create_entry(model: Model, resolver: TargetResolver, phrase: str, value: str) -> GlossaryEntry:
    value = value.strip()
    if GLOSSARY_URL.match(value) and not resolver.find_target(value):
        return GlossaryEntry(Target(phrase, None, value, 1.0), True)
    # A wiki may have gained the page since its dump, but only the model knows the path of a page of a directory.
    target = resolver.find_target(value) or (None if model.pages else resolver.create_target(value, 1.0))
    if target is None:
        raise WikianchorError(
            f"The glossary maps {phrase!r} to {value!r}, which is neither the title of a page "
            "nor an http(s) or root-relative URL."
        )
    return GlossaryEntry(target, False)
