"""The title functions that docs/wikitext.md shows. Both default to Japanese Wikipedia."""

from extractor.site import JAPANESE_WIKIPEDIA, Site


def normalize_title(target: str, site: Site = JAPANESE_WIKIPEDIA) -> str | None:
    return site.normalize_title(target)


def redirect_target(wikitext: str, site: Site = JAPANESE_WIKIPEDIA) -> str | None:
    return site.parse_redirect(wikitext)
