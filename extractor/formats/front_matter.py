"""Front matter at the top of a page: YAML, TOML, JSON or `key: value` lines."""

import json
import re
from typing import Any, Literal, NamedTuple

_PREAMBLE = re.compile(r"\ufeff?(?:[ \t]*\r?\n)*+[ \t]*")
# Eleventy names the language after the dashes, and Hexo puts JSON members between semicolons.
_OPENING_FENCE = re.compile(r"(---|\+\+\+|;;;)-*[ \t]*([a-z]*)[ \t]*\r?$", re.MULTILINE)
_CLOSING_FENCES = {
    "---": re.compile(r"^(?:-{3,}|\.\.\.)[ \t]*\r?$", re.MULTILINE),
    "+++": re.compile(r"^\+\+\+[ \t]*\r?$", re.MULTILINE),
    ";;;": re.compile(r"^;;;[ \t]*\r?$", re.MULTILINE),
}
_JSON_START = re.compile(r'\{\s*"')
_JSON_END = re.compile(r"^\}|\}[ \t]*\r?$(?!\n[ \t}])", re.MULTILINE)
# MultiMarkdown, MkDocs and Pelican; Org mode (`#+KEY:`); Logseq (`key::`); Hexo without the opening fence.
_KEY = r"(?:#\+)?[A-Za-z][\w-]*+::?(?!//)"
_KEY_VALUE_LINES = re.compile(
    rf"(?:---[ \t]*\r?\n)?(?P<body>{_KEY}.*+(?:\n(?:{_KEY}|[^\s:]++: |[ \t]+\S|- ).*+)*+)(?:\n---[ \t]*\r?$)?",
    re.MULTILINE | re.ASCII,
)
_KEY_VALUE = re.compile(r"^(?:#\+)?([\w-]+)::?(.*(?:\n[ \t-].*)*)", re.MULTILINE)
_PANDOC_TITLE_BLOCK = re.compile(r"% (?P<title>.*)(?:\n(?:%(?!%)| ).*)*+")
# A pattern, not a parsed value, so that the opt-out holds in invalid or nested front matter too.
_OPT_OUT = re.compile(r"""(?<![\w-])wikianchor["']?[ \t]*(?:::?|=)\s*["']?(?:false|no|off|0)\b""", re.IGNORECASE)


class FrontMatter(NamedTuple):
    syntax: Literal["yaml", "toml", "json", "key_value"]
    body: str
    end: int  # the offset at which the page's content starts

    @property
    def has_opt_out(self) -> bool:
        return _OPT_OUT.search(self.body) is not None

    def parse(self) -> dict[str, Any]:
        """Return the fields, or an empty dictionary if `body` is invalid. `key: value` keys are lowercased."""
        import tomllib

        import yaml

        if self.syntax == "key_value":
            return {key.lower(): " ".join(value.split()) for key, value in _KEY_VALUE.findall(self.body)}
        parsers: dict[str, Any] = {"yaml": yaml.safe_load, "toml": tomllib.loads, "json": json.loads}
        try:
            fields = parsers[self.syntax](self.body)
        except ValueError, RecursionError, yaml.YAMLError:
            return {}
        return fields if isinstance(fields, dict) else {}


def find_front_matter(source: str, *, is_markup: bool = True) -> FrontMatter | None:
    """Return the front matter of `source`. Unless `is_markup`, only front matter between fences counts."""
    preamble = _PREAMBLE.match(source)
    start = preamble.end() if preamble else 0
    opening = _OPENING_FENCE.match(source, start)
    if opening and (closing := _CLOSING_FENCES[opening[1]].search(source, opening.end())):
        body = source[opening.end() : closing.start()]
        if opening[1] == "+++" or opening[2] == "toml":
            return FrontMatter("toml", body, closing.end())
        if opening[1] == ";;;" or opening[2] == "json":
            return FrontMatter("json", body if body.lstrip().startswith("{") else f"{{{body}}}", closing.end())
        return FrontMatter("yaml", body, closing.end())
    if not is_markup:
        return None
    if _JSON_START.match(source, start) and (end := _find_json_end(source, start)):
        return FrontMatter("json", source[start:end], end)
    if lines := _KEY_VALUE_LINES.match(source, start):
        return FrontMatter("yaml" if lines[0].rstrip().endswith("\n---") else "key_value", lines["body"], lines.end())
    if lines := _PANDOC_TITLE_BLOCK.match(source, start):
        return FrontMatter("key_value", f"title: {lines['title']}", lines.end())
    return None


def _find_json_end(source: str, start: int) -> int | None:
    try:
        return json.JSONDecoder().raw_decode(source, start)[1]
    except ValueError, RecursionError:  # a trailing comma or a comment does not make it prose
        closing = _JSON_END.search(source, start)
        return closing.end() if closing else None
