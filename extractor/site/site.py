"""The site that tables and models link to."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, Self
from urllib.parse import quote, unquote

from msgspec import Struct, field, structs

from extractor.site import defaults, titles, urls
from extractor.site.layout import SiteLayout

type SiteKind = Literal["wikimedia", "mediawiki", "directory"]


class Site(Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """Each tuple adds to the defaults for `kind` and `language`. The cached properties hold the combined values."""

    id: str = field(name="id")
    name: str = field(name="name")
    language: str = field(name="language")  # a BCP 47 code
    article_url: str = field(name="article_url")  # "$1" stands for the title
    license: str = field(name="license")
    kind: SiteKind = field(name="kind", default="mediawiki")
    is_case_sensitive: bool = field(name="case_sensitive", default=False)
    namespaces: tuple[tuple[str, int], ...] = field(name="namespaces", default=())  # (name or alias, id)
    interwiki_prefixes: tuple[str, ...] = field(name="interwiki_prefixes", default=())
    language_prefixes: tuple[str, ...] = field(name="language_prefixes", default=())
    local_prefixes: tuple[str, ...] = field(name="local_prefixes", default=())  # interwiki prefixes of this wiki
    redirect_words: tuple[str, ...] = field(name="redirect_words", default=())
    behavior_switches: tuple[str, ...] = field(name="behavior_switches", default=())
    url_schemes: tuple[str, ...] = field(name="url_schemes", default=())
    # The contents of a character class, such as "a-zäöüß". None selects the default for `language`.
    link_trail: str | None = field(name="link_trail", default=None)
    # (template, the argument that it displays)
    inline_templates: tuple[tuple[str, str], ...] = field(name="inline_templates", default=())
    disambiguation_templates: tuple[str, ...] = field(name="disambiguation_templates", default=())
    excluded_sections: tuple[str, ...] = field(name="excluded_sections", default=())
    layout: SiteLayout | None = field(name="layout", default=None)

    def normalize_title(self, target: str) -> str | None:
        """Return the title of the article that `target` names; None for a fragment, another namespace or wiki."""
        if self.kind == "directory":
            title = titles.normalize_page_title(target)
        else:
            title = titles.decode_target(target)
            if ":" in title:
                title = self._local_prefix_pattern.sub("", title)
                prefix, colon, _ = title.partition(":")
                if colon and prefix.rstrip().lower() in self._reserved_prefixes:
                    return None
            if not titles.is_legal_title(title):
                return None
        if not self.is_case_sensitive:
            title = titles.capitalize_first_letter(title, self.primary_language)
        return title or None

    def get_namespace_id(self, title: str) -> int:
        prefix, colon, _ = title.partition(":")
        return self.namespace_ids.get(titles.normalize_name(prefix), 0) if colon else defaults.MAIN_NAMESPACE

    def parse_redirect(self, wikitext: str) -> str | None:
        """Return the target of a redirect page, or None. A target that is no article is returned as written."""
        match = self._redirect_pattern.match(wikitext)
        return match and (self.normalize_title(match[1]) or match[1].strip() or None)

    def build_url(self, title: str) -> str:
        path = title if self.kind == "directory" else title.replace(" ", "_")
        return self.article_url.replace("$1", quote(path, safe="/:"))

    def parse_url(self, url: str) -> str | None:
        """Return the title of the article at `url`, or None if `url` is not an article of this site."""
        title = urls.extract_encoded_title(url, self.article_url)
        return self.normalize_title(unquote(title)) if title else None

    def is_same_site(self, other: Site) -> bool:
        """Compare the host and path as well as `id`, because unrelated private wikis share database names."""
        return (self.id, urls.split_url(self.article_url)) == (other.id, urls.split_url(other.article_url))

    def add_disambiguation_templates(self, names: Iterable[str]) -> Self:
        return structs.replace(self, disambiguation_templates=tuple(sorted({*self.disambiguation_templates, *names})))

    @cached_property
    def primary_language(self) -> str:
        return defaults.get_primary_language(self.language)

    @cached_property
    def namespace_ids(self) -> dict[str, int]:
        """The id of each normalized namespace name and alias."""
        local_names = defaults.get_local_names(self.language).namespaces
        names = defaults.CANONICAL_NAMESPACES | local_names | dict(self.namespaces)
        return {titles.normalize_name(name): namespace_id for name, namespace_id in names.items()}

    @cached_property
    def all_language_prefixes(self) -> frozenset[str]:
        """The normalized prefixes of interlanguage links, which are not rendered in the text."""
        built_in = defaults.get_interwiki_prefixes("languages") if self.kind == "wikimedia" else ()
        prefixes = map(titles.normalize_name, built_in + self.language_prefixes)
        return frozenset(prefixes).difference(map(titles.normalize_name, self.local_prefixes), self.namespace_ids)

    @cached_property
    def all_interwiki_prefixes(self) -> frozenset[str]:
        built_in = defaults.get_interwiki_prefixes("wikimedia" if self.kind == "wikimedia" else "mediawiki")
        return self.all_language_prefixes.union(map(titles.normalize_name, built_in + self.interwiki_prefixes))

    @cached_property
    def all_redirect_words(self) -> frozenset[str]:
        return frozenset(["#REDIRECT", *defaults.get_local_names(self.language).redirect_words, *self.redirect_words])

    @cached_property
    def link_trail_pattern(self) -> re.Pattern[str]:
        """Matches one character that joins the label of the link before it, as "s" does in `[[apple]]s`."""
        characters = defaults.get_default_link_trail(self.language) if self.link_trail is None else self.link_trail
        return re.compile(f"[{characters}]" if characters else "(?!)")

    @cached_property
    def _reserved_prefixes(self) -> frozenset[str]:
        return self.all_interwiki_prefixes.union(self.namespace_ids)

    @cached_property
    def _local_prefix_pattern(self) -> re.Pattern[str]:
        prefixes = "|".join(map(re.escape, sorted(self.local_prefixes, key=len, reverse=True))) or "(?!)"
        return re.compile(rf"\A(?:(?:{prefixes}) ?: ?)+", re.IGNORECASE)

    @cached_property
    def _redirect_pattern(self) -> re.Pattern[str]:
        words = "|".join(map(re.escape, self.all_redirect_words))
        return re.compile(rf"[\s\ufeff]*+(?:{words})\s*+:?\s*+\[\[([^\[\]|\n]*+)(?:\|[^\]\n]*+)?\]\]", re.IGNORECASE)


class SitePage(NamedTuple):
    """A page of a site that was built from a directory."""

    title: str
    path: str  # of the source file, relative to the site's root directory
    url: str
