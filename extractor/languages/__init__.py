"""Tokenizers and language-specific rules."""

from functools import cache
from typing import TYPE_CHECKING

from extractor.errors import WikianchorError

if TYPE_CHECKING:
    from extractor.languages.language import Language

# Increment this when normalization or tokenization gives another result for some text.
# Version 1, of format-1 tables and models, is Japanese with white space as tokens and case-sensitive matching.
RULES_VERSION = 2


@cache
def get_language(code: str, rules_version: int = RULES_VERSION) -> Language:
    """Return the language for a BCP 47 `code`."""
    # Imported late, because tokenizers load Numba, which the corpus tools do not need.
    if code.partition("-")[0].lower() == "ja":
        from extractor.languages.ja.language import Japanese

        return Japanese(code, rules_version)
    from extractor.languages.generic.language import GenericLanguage

    return GenericLanguage(code, rules_version)


def get_stored_language(code: str, stored_version: dict[str, str], location: object) -> Language:
    """Return the language that produced the tables or model at `location`, which recorded `stored_version`."""
    language = get_language(code, 1 if stored_version.get("rules") == "1" else RULES_VERSION)
    if language.version != stored_version:
        raise WikianchorError(
            f"{location} was tokenized with {stored_version}, but this installation has {language.version}. "
            "Install those versions, or build the tables and train again."
        )
    return language
