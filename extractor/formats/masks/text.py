"""What a reader sees but is not prose: URLs, e-mail addresses, paths, hashtags, @names and ruby."""

import re

from extractor.formats.spans import AtomicSpan, Span

MAX_LOOKBEHIND = 200

_HIRAGANA = "ぁ-ゖ"
_KANA = "ぁ-ヿｦ-ﾟ"
# A letter that is neither ASCII nor hiragana. Japanese has no spaces, so a particle is what ends an address.
_LETTER = rf"(?:[^\W\x00-\x7f{_HIRAGANA}]|[・\u0300-\u036f\u3099\u309a])"
_NAME_HIRAGANA = rf"(?:(?<=[^\x00-\x7f])(?!を)|(?<=[/\\=#])(?![をにへではがとのもか]))[{_HIRAGANA}]"
_PATH_CHARACTER = r"[A-Za-z0-9_./\\¥~$%+-]"
_EXTENSION = (
    "(?i:png|jpe?g|gif|svg|webp|avif|heic|bmp|tiff?|ico|psd|pdf|epub|txt|rtf|md|mdx|rst|tex|[xs]?html?|s?css|[cm]?js|jsx"
    "|tsx?|vue|jsonl?|ya?ml|toml|xml|ini|conf|cfg|[ct]sv|docx?|xlsx?|xlsm|pptx?|od[tsp]|zip|gz|bz2|xz|tar|7z|rar|mp[34]"
    "|m4a|wav|ogg|mov|webm|py|ipynb|rb|erb|php|go|rs|java|cpp|sh|bat|exe|dll|sql|db|log|dat|bak|wiki)(?![A-Za-z0-9])"
)
_TOP_LEVEL_DOMAIN = (
    "(?:com|org|net|edu|gov|info|biz|io|dev|app|co|me|tv|jp|uk|de|fr|cn|kr|eu|us|example)(?![A-Za-z0-9])"
)

# Each branch starts with a literal, so that `re` skips ordinary text with a character set.
_TRIGGER = re.compile(
    rf"://(?P<url>)|w(?<![A-Za-z]w)ww\.(?=\w)(?P<host>)|@(?=\w)(?P<at>)|＠(?=\w)(?P<wide_at>)"
    rf"|/(?P<slash>)|\\(?=\\?\w)(?P<backslash>)|:(?=¥)(?P<drive>)|\.(?={_EXTENSION}|{_TOP_LEVEL_DOMAIN})(?P<dot>)|《(?P<ruby>)"
    r"|#(?<![A-Za-z0-9]#)\w[\w/・-]*+|＃(?<![A-Za-zＡ-Ｚ［]＃)\w[\w/・-]*+"
    r"|［＃[^［］\n]*+］|\[\[rb:[^\[\]\n]*+\]\]"  # annotations of Aozora Bunko, and ruby of pixiv
    rf"|｜[^｜\n《(（]{{1,40}}+(?:《[^《》\n]*+》|[(（][{_KANA}]++[)）])"
    rf"|\|[^|\s《(（]{{1,40}}+(?:《[^《》\n]*+》|[(（][{_KANA}]++[)）])"
)
_URL_TAIL = re.compile(rf"(?:[!#-;=?-~]|{_LETTER}|{_NAME_HIRAGANA})*+")
_PATH_TAIL = re.compile(rf"(?:{_PATH_CHARACTER}|{_LETTER}|{_NAME_HIRAGANA})*+")
_HOST_TAIL = re.compile(rf"(?:[A-Za-z0-9_@-]|\.(?=\w)|{_LETTER})*+")
_RUBY_READING = re.compile(rf"《[^《》\n]*+》》|[A-Za-z ]++》|(?=[^《》\n]{{0,40}}?[{_KANA}])[^《》\n]{{1,40}}+》")
_KANA_READING = re.compile(rf"[{_KANA}\s]++》|《")

# These match the reversed text before a trigger.
_SCHEME_HEAD = re.compile(r"[A-Za-z0-9+.-]*+")
_PATH_HEAD = re.compile(rf"(?:{_PATH_CHARACTER}|{_LETTER}|(?<=[^\x00-\x7f])の|:(?=[A-Za-z](?![A-Za-z])))*+")
_MAILBOX_HEAD = re.compile(rf"(?:[A-Za-z0-9_.%+-]|(?<![A-Za-z0-9]){_LETTER})*+")
_RUBY_BASE = re.compile(r"[一-鿿㐀-䶿々〆〇ヶ]++|[ァ-ヿ]++|[A-Za-z]++|")

_SEPARATOR = re.compile(r"[/\\¥]")
_PATH_PREFIX = re.compile(r"(?:\.{0,2}|~\w*|[$%]\w+%?|[A-Za-z]:|\.\w+)[/\\¥]|[^\\]*+\\")
_FILE_NAME = re.compile(rf"\.(?:{_EXTENSION}|{_TOP_LEVEL_DOMAIN})")
_HOST = re.compile(rf"[^/]+\.(?:{_TOP_LEVEL_DOMAIN}|(?!js)[a-z]{{2}}(?=/))")


def find_text_masks(text: str) -> tuple[list[Span], list[AtomicSpan]]:
    """Return the spans of `text` that take no link, and the file or host names that are linkable only as a whole."""
    excluded: list[Span] = []
    atomic_spans: list[AtomicSpan] = []
    position = 0
    while trigger := _TRIGGER.search(text, position):
        start, end = trigger.span()
        kind = trigger.lastgroup
        head = text[max(start - MAX_LOOKBEHIND, position) : start][::-1]
        if kind in ("url", "host"):
            excluded.append((start - _match_end(_SCHEME_HEAD, head), end := _match_end(_URL_TAIL, text, end)))
        elif kind in ("at", "wide_at"):
            excluded.append((start - _match_end(_MAILBOX_HEAD, head), end := _match_end(_HOST_TAIL, text, end)))
        elif kind == "ruby":
            base_length = _match_end(_RUBY_BASE, head)
            reading = _RUBY_READING.match(text, end)
            # Without a base, 《…》 is ruby only if it is all kana; otherwise it is a title.
            if reading and (base_length or _KANA_READING.match(text, end)):
                excluded.append((start - base_length, end := reading.end()))
        elif kind:
            start, end = start - _match_end(_PATH_HEAD, head), _match_end(_PATH_TAIL, text, end)
            token = text[start:end].rstrip(".")
            if _HOST.match(token) and text.startswith(("/", "?", ":"), start + len(token.partition("/")[0])):
                excluded.append((start, end := _match_end(_URL_TAIL, text, end)))
            elif _SEPARATOR.search(token):
                excluded += [(start, end)] if _is_path(token) else []
            elif suffixes := list(_FILE_NAME.finditer(token)):
                name_end = start + suffixes[-1].end()
                atomic_spans.append(AtomicSpan(start, name_end, ((start, name_end),)))
        else:
            excluded.append((start, end))
        position = end
    return excluded, atomic_spans


def _match_end(pattern: re.Pattern[str], text: str, start: int = 0) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _is_path(token: str) -> bool:
    """Return whether `token`, which has a separator, is a path and not a list such as `フランス/ドイツ` or `TCP/IP`."""
    if _PATH_PREFIX.match(token) or _FILE_NAME.search(token, token.rfind("/")):
        return True
    first, *others = _SEPARATOR.split(token)
    if len(others) > 1 and not others[-1]:
        return True
    if not first.isascii() or first.isupper() or not any(map(str.isalpha, first)):
        return False
    return not token.isascii() or (first.islower() and (len(others) > 1 or not token.islower()))
