"""What one source says about a site. Its stored form is the [site] table of the settings file."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, field

from extractor.errors import WikianchorError

type Name = Annotated[str, Meta(pattern=r"\S")]


class SiteSettings(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """None and empty collections mean that the source is silent."""

    id: Name | None = field(name="id", default=None)
    name: Name | None = field(name="name", default=None)
    language: Name | None = field(name="language", default=None)
    article_url: Name | None = field(name="article_url", default=None)
    license: Name | None = field(name="license", default=None)
    is_case_sensitive: bool | None = field(name="case_sensitive", default=None)
    link_trail: str | None = field(name="link_trail", default=None)
    namespaces: dict[Name, int] = field(name="namespaces", default_factory=dict)
    interwiki_prefixes: list[Name] = field(name="interwiki_prefixes", default_factory=list)
    language_prefixes: list[Name] = field(name="language_prefixes", default_factory=list)
    local_prefixes: list[Name] = field(name="local_prefixes", default_factory=list)
    redirect_words: list[Name] = field(name="redirect_words", default_factory=list)
    behavior_switches: list[Name] = field(name="behavior_switches", default_factory=list)
    url_schemes: list[Name] = field(name="url_schemes", default_factory=list)
    inline_templates: dict[Name, Annotated[int, Meta(ge=1, le=9)] | Annotated[str, Meta(pattern=r"^\w+$")]] = field(
        name="inline_templates", default_factory=dict
    )
    disambiguation_templates: list[Name] = field(name="disambiguation_templates", default_factory=list)
    excluded_sections: list[Name] = field(name="excluded_sections", default_factory=list)

    def merge(self, other: SiteSettings) -> None:
        """Replace scalars with those that `other` sets, and extend the collections."""
        for name, value in msgspec.structs.asdict(other).items():
            if isinstance(value, dict):
                getattr(self, name).update(value)
            elif isinstance(value, list):
                getattr(self, name).extend(value)
            elif value is not None:
                setattr(self, name, value)


def parse_site_settings(values: Mapping[str, Any]) -> SiteSettings:
    try:
        settings = msgspec.convert(values, SiteSettings)
    except msgspec.ValidationError as error:
        raise WikianchorError(f"Invalid [site] settings: {error}") from error
    if settings.link_trail and not is_character_class(settings.link_trail):
        raise WikianchorError(
            f'Invalid [site] settings: link_trail must be letters and ranges such as "a-zäöü", '
            f"got {settings.link_trail!r}."
        )
    return settings


def is_character_class(characters: str) -> bool:
    """Return whether `characters` is valid between the brackets of a regular expression."""
    if re.search(r"[\[\]]|^\^", characters):
        return False
    try:
        re.compile(f"[{characters}]")
    except re.PatternError:
        return False
    return True
