"""Rules for titles as phrases, which matter where a site has no links to learn them from."""

import re
from collections.abc import Iterator

# These titles tell the role of a page, not its topic, so the same word in a sentence rarely refers to the page.
STRUCTURAL_TITLES = (
    *("about", "contact", "contents", "home", "index", "introduction", "misc", "notes", "other", "overview", "summary"),
    *("ホーム", "トップ", "概要", "はじめに", "目次", "その他", "まとめ", "メモ"),
)

# A last word of 4 letters or more that is no acronym: the plural of "HTTP" would match "HTTPS".
_LAST_WORD = re.compile(r"(?:^| )[A-Za-z][a-z]{3,}\Z| [a-z]{3}\Z")
_PLURAL_RULES = [(re.compile(r"(?<=[^aeiou])y\Z"), "ies"), (re.compile(r"(?:(?<=ss|sh|ch)|(?<=x))\Z"), "es")]
_SINGULAR_RULES = [(re.compile(r"ies\Z"), "y"), (re.compile(r"(?:(?<=ss|sh|ch)|(?<=x))es\Z"), "")]


def generate_number_variants(title: str) -> Iterator[str]:
    """Yield the English plural of a singular `title`, or the singular of a plural one."""
    if not _LAST_WORD.search(title) or title.lower() in STRUCTURAL_TITLES or title.endswith(("ing", "ed", "us", "is")):
        return
    if not title.endswith("s") or title.endswith("ss"):
        yield next((rule.sub(ending, title) for rule, ending in _PLURAL_RULES if rule.search(title)), f"{title}s")
    elif " " in title:  # one word may be a name, as "Windows" is
        yield title[:-1]  # "caches" and "cookies" only look like the rules below
        yield from (rule.sub(ending, title) for rule, ending in _SINGULAR_RULES if rule.search(title))
