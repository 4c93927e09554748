"""Combines a dump's header, a saved siteinfo response and settings into a `Site`."""

import re
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import structs

from extractor.errors import WikianchorError
from extractor.site.defaults import get_primary_language
from extractor.site.dump_header import parse_dump_header
from extractor.site.jawiki import JAPANESE_WIKIPEDIA, WIKIMEDIA_LICENSE
from extractor.site.settings import SiteSettings, parse_site_settings
from extractor.site.site import Site
from extractor.site.siteinfo import read_siteinfo
from extractor.site.titles import normalize_name
from extractor.site.urls import match_wikimedia_host, split_url

_ARTICLE_URL = re.compile(r"""(?:https?://[^\s/?#"<>\\]+/|/(?!/|\$1))[^\s"<>\\]*\$1[^\s"<>\\]*""", re.IGNORECASE)
_LANGUAGE_CODE = re.compile(r"[a-z]{2,8}(?:-[a-z0-9]{1,12})*")
_OTHER_LICENSE_PROJECTS = {"wikinews", "wikidata"}


def read_site(
    dump_header: bytes = b"", siteinfo: Path | None = None, settings: Mapping[str, Any] | None = None
) -> Site:
    """Return the site that the sources describe. `settings` overrides `siteinfo`, which overrides `dump_header`."""
    values = parse_dump_header(dump_header)
    if siteinfo:
        response = read_siteinfo(siteinfo)
        # The API's wiki id is the database name, followed by the table prefix if there is one.
        if values.id and response.id and values.id.partition("-")[0] != response.id.partition("-")[0]:
            raise WikianchorError(f"{siteinfo} describes the wiki {response.id}, but the dump is of {values.id}.")
        response.id = values.id or response.id
        values.merge(response)
    overrides = parse_site_settings(settings or {})
    values.merge(overrides)

    site = _create_default_site(values)
    if site is JAPANESE_WIKIPEDIA:  # the built-in description is newer than that of an old dump
        values.id, values.name = overrides.id, overrides.name
    return structs.replace(
        site,
        id=re.sub(r"^\W|[^\w.-]", "_", values.id or site.id),  # it names a directory
        name=values.name or site.name,
        license=values.license or site.license,
        is_case_sensitive=bool(values.is_case_sensitive),
        link_trail=values.link_trail,
        namespaces=site.namespaces
        + tuple(item for item in values.namespaces.items() if site.get_namespace_id(f"{item[0]}:") != item[1]),
        interwiki_prefixes=_select_new(values.interwiki_prefixes, site.all_interwiki_prefixes),
        language_prefixes=_select_new(values.language_prefixes, site.all_language_prefixes),
        local_prefixes=site.local_prefixes + _select_new(values.local_prefixes, site.local_prefixes),
        redirect_words=tuple(sorted(set(values.redirect_words) - site.all_redirect_words)),
        behavior_switches=tuple(sorted(set(values.behavior_switches))),
        url_schemes=_select_new(values.url_schemes),
        inline_templates=tuple((name, str(argument)) for name, argument in values.inline_templates.items()),
        disambiguation_templates=_select_new(values.disambiguation_templates),
        excluded_sections=tuple(values.excluded_sections),
    )


def _create_default_site(values: SiteSettings) -> Site:
    """Return the site with the URL and the language of `values`, and defaults for everything else."""
    language = (values.language or "").lower().replace("_", "-")
    if language and not _LANGUAGE_CODE.fullmatch(language):
        raise WikianchorError(f'The site\'s language must be a code such as "de", got {values.language!r}.')
    is_japanese = get_primary_language(language) in ("", "ja")
    if not values.article_url and is_japanese and not values.is_case_sensitive:
        return JAPANESE_WIKIPEDIA

    url = re.sub("^//", "https://", values.article_url or "/wiki/$1")
    if not _ARTICLE_URL.fullmatch(url):
        raise WikianchorError(
            f'The site\'s article URL must have the form "https://example.org/wiki/$1", got {url!r}. '
            "Set article_url in the [site] settings."
        )
    host = split_url(url)[0]
    wikimedia_host = match_wikimedia_host(url)
    if wikimedia_host == ("ja", "wikipedia") and is_japanese:
        return JAPANESE_WIKIPEDIA
    name = values.name or host or "The wiki"
    site = Site(
        id=host or "wiki",
        name=name,
        language=language or "en",
        article_url=url,
        license=f"The text is from {name}, and its licence is not recorded",
    )
    if not wikimedia_host:
        return site
    subdomain, project = wikimedia_host
    return structs.replace(
        site,
        kind="wikimedia",
        id=subdomain.replace("-", "_") + ("wiki" if project == "wikipedia" else project),
        language=language or (subdomain if 2 <= len(subdomain) <= 3 and subdomain != "www" else "en"),
        article_url=url.replace("http://", "https://", 1),
        license=site.license if project in _OTHER_LICENSE_PROJECTS else WIKIMEDIA_LICENSE.format(name=name),
        local_prefixes=(subdomain, f"w:{subdomain}") if project == "wikipedia" else (subdomain,) * bool(subdomain),
    )


def _select_new(names: Iterable[str], known: Container[str] = ()) -> tuple[str, ...]:
    return tuple(sorted({name for name in map(normalize_name, names) if name not in known}))
