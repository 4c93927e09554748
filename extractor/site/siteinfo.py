"""A saved response of the MediaWiki API's meta=siteinfo query, in JSON format version 1 or 2."""

import gzip
import re
import zlib
from pathlib import Path

import msgspec
from msgspec import Struct, field

from extractor.errors import WikianchorError
from extractor.site.settings import SiteSettings, is_character_class
from extractor.site.urls import infer_article_url

SITEINFO_QUERY = (
    "action=query&meta=siteinfo&format=json"
    "&siprop=general|namespaces|namespacealiases|magicwords|interwikimap|protocols|rightsinfo"
)

_CHARACTER_CLASS = re.compile(r"\[((?:\\.|[^\]\\])+)\]")
_PCRE_ESCAPE = re.compile(r"\\x\{([0-9A-Fa-f]{1,6})\}")


class _General(Struct):
    wiki_id: str = field(name="wikiid", default="")
    site_name: str = field(name="sitename", default="")
    language: str = field(name="lang", default="")
    main_page_url: str = field(name="base", default="")
    server: str = field(name="server", default="")
    article_path: str = field(name="articlepath", default="")
    case: str = field(name="case", default="")
    link_trail: str | None = field(name="linktrail", default=None)


class _Namespace(Struct):
    id: int = field(name="id")
    case: str = field(name="case", default="")
    name: str = field(name="name", default="")
    alias: str = field(name="alias", default="")
    canonical_name: str = field(name="canonical", default="")
    version_1_name: str = field(name="*", default="")


class _MagicWord(Struct):
    name: str = field(name="name")
    aliases: list[str] = field(name="aliases")


class _Interwiki(Struct):
    prefix: str = field(name="prefix")
    language: str | None = field(name="language", default=None)
    is_local: bool | str = field(name="localinterwiki", default=False)  # format version 1 writes true as ""


class _Rights(Struct):
    text: str | None = field(name="text", default=None)
    url: str | None = field(name="url", default=None)


class _Query(Struct):
    general: _General = field(name="general", default_factory=_General)
    namespaces: dict[str, _Namespace] = field(name="namespaces", default_factory=dict)
    namespace_aliases: list[_Namespace] = field(name="namespacealiases", default_factory=list)
    magic_words: list[_MagicWord] = field(name="magicwords", default_factory=list)
    interwiki_map: list[_Interwiki] = field(name="interwikimap", default_factory=list)
    protocols: list[str] = field(name="protocols", default_factory=list)
    rights: _Rights = field(name="rightsinfo", default_factory=_Rights)


class _Response(Struct):
    query: _Query = field(name="query")


def read_siteinfo(path: Path) -> SiteSettings:
    """Read the response at `path`, which is gzip-compressed if its name ends in .gz. Any `siprop` may be absent."""
    hint = f"Save the response of api.php?{SITEINFO_QUERY}"
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as stream:
            query = msgspec.json.decode(stream.read(), type=_Response).query
    except (msgspec.DecodeError, UnicodeError, EOFError, gzip.BadGzipFile, zlib.error, RecursionError) as error:
        raise WikianchorError(f"{path} is not a siteinfo response in UTF-8 JSON: {error}. {hint}") from error
    except OSError as error:
        raise WikianchorError(f"Cannot read {path}: {error.strerror}.") from error
    if query == _Query():
        raise WikianchorError(f"{path} contains no site information. {hint}")

    general = query.general
    case = query.namespaces.get("0", _Namespace(0)).case or general.case
    return SiteSettings(
        id=general.wiki_id or None,
        name=general.site_name or None,
        language=general.language or None,
        article_url=_get_article_url(general),
        license=_describe_license(general.site_name, query.rights),
        is_case_sensitive=case == "case-sensitive" if case else None,
        link_trail=_convert_link_trail(general.link_trail),
        namespaces={
            name: namespace.id
            for namespace in [*query.namespaces.values(), *query.namespace_aliases]
            for name in (namespace.name, namespace.version_1_name, namespace.alias, namespace.canonical_name)
            if name and namespace.id
        },
        interwiki_prefixes=[entry.prefix for entry in query.interwiki_map if entry.language is None],
        language_prefixes=[entry.prefix for entry in query.interwiki_map if entry.language is not None],
        local_prefixes=[entry.prefix for entry in query.interwiki_map if entry.is_local is not False],
        redirect_words=[alias for word in query.magic_words if word.name == "redirect" for alias in word.aliases],
        behavior_switches=[alias for word in query.magic_words for alias in word.aliases if alias.startswith("__")],
        url_schemes=[protocol[:-1] for protocol in query.protocols if protocol.endswith(":")],
    )


def _get_article_url(general: _General) -> str | None:
    if general.server and general.article_path:
        # A protocol-relative server takes its scheme from the main page's URL.
        is_http = general.server.startswith("//") and general.main_page_url.startswith("http:")
        return f"{'http:' if is_http else ''}{general.server}{general.article_path}"
    return infer_article_url(general.main_page_url) if general.main_page_url else None


def _describe_license(site_name: str, rights: _Rights) -> str | None:
    url = re.sub("^//", "https://", rights.url or "")
    terms = f"{rights.text} ({url})" if rights.text and url else rights.text or url
    return f"{site_name or 'The wiki'}'s text is by its editors, under {terms}" if terms else None


def _convert_link_trail(pattern: str | None) -> str | None:
    """Return the character class of a PCRE such as `/^([a-z]+)(.*)$/sD`, or None if Python cannot express it."""
    if pattern is None:
        return None
    if not (match := _CHARACTER_CLASS.search(pattern)):
        return None if "\\p" in pattern else ""
    characters = _PCRE_ESCAPE.sub(lambda escape: f"\\U{escape[1].zfill(8)}", match[1])
    return characters if is_character_class(characters) else None
