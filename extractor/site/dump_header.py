"""The root element and the <siteinfo> of a MediaWiki XML dump."""

import re
import xml.etree.ElementTree as ET

from extractor.errors import WikianchorError
from extractor.site.settings import SiteSettings
from extractor.site.urls import infer_article_url

_LANGUAGE = re.compile(rb"""<mediawiki\s[^>]*?xml:lang\s*=\s*["']([\w-]+)["']""")


def parse_dump_header(header: bytes) -> SiteSettings:
    """Read the first bytes of a dump. A dump without <siteinfo> says nothing about its site."""
    header = header.partition(b"<page>")[0]
    start = header.find(b"<siteinfo>")
    if start < 0:
        return SiteSettings()
    try:
        # Parsing from <siteinfo> on excludes any DTD, so no entity can expand.
        siteinfo = ET.fromstring(b"".join(header[start:].partition(b"</siteinfo>")[:2]))
        namespaces = {element: int(element.get("key", "")) for element in siteinfo.iterfind("namespaces/namespace")}
    except (ET.ParseError, ValueError) as error:
        raise WikianchorError(f"The dump's <siteinfo> is truncated, corrupt or not UTF-8: {error}") from error

    def get_text(tag: str) -> str | None:
        return siteinfo.findtext(tag, "").strip() or None

    language, base_url = _LANGUAGE.search(header), get_text("base")
    main_case = next((element.get("case") for element, key in namespaces.items() if key == 0), None)
    case = main_case or get_text("case")
    return SiteSettings(
        id=get_text("dbname"),
        name=get_text("sitename"),
        language=language[1].decode() if language else None,
        article_url=base_url and infer_article_url(base_url),
        is_case_sensitive=case == "case-sensitive" if case else None,
        namespaces={name: key for element, key in namespaces.items() if key and (name := (element.text or "").strip())},
    )
