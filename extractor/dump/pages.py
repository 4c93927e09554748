"""Parses one record of a dump, the bytes between two </page> tags, as a page."""

import xml.etree.ElementTree as ET
from typing import NamedTuple

from extractor.errors import WikianchorError
from extractor.site import MAIN_NAMESPACE, Site

PAGE_START, PAGE_END, DUMP_START, DUMP_END = b"<page>", b"</page>", b"<mediawiki", b"</mediawiki>"
# MediaWiki allows 2 MiB of wikitext. The margin covers XML escaping and exports with a page's history.
MAX_PAGE_BYTES = 64 << 20


class InvalidDumpError(WikianchorError):
    """The dump or its title list is invalid, so a retry would fail too."""


class Page(NamedTuple):
    """A page with its newest revision."""

    page_id: int
    title: str
    namespace_id: int
    revision_id: int | None
    timestamp: str | None  # ISO 8601, in UTC
    is_redirect: bool
    redirect: str | None  # the target's title; also None for a redirect that leaves the main namespace
    wikitext: str

    @property
    def is_article(self) -> bool:
        return self.namespace_id == MAIN_NAMESPACE and not self.is_redirect


def read_page(record: bytes, file_name: str, site: Site) -> Page | None:
    """Return the page in `record`, or None if `record` is the end of the dump."""
    check_record_size(len(record), file_name)
    start = record.find(PAGE_START)
    if start < 0:
        if DUMP_END not in record:
            raise create_truncation_error(file_name)
        return None
    if record.find(b"</", 0, start) >= 0 and record.find(DUMP_START, 0, start) < 0:
        raise InvalidDumpError(f"{file_name} is corrupt: it has a fragment of a page between two pages.")
    try:
        # The parser starts at <page> and never sees a DTD, so no entity can expand.
        page = _convert_element(ET.fromstring(record[start:] + PAGE_END), site)
    except (ET.ParseError, ValueError) as error:
        excerpt = " ".join(record[start : start + 100].decode(errors="replace").split())
        raise InvalidDumpError(
            f"{file_name} is truncated, corrupt or not UTF-8 at the page that starts with {excerpt!r}: {error}"
        ) from error
    if not page.title or not 0 <= page.page_id < 1 << 63:
        raise InvalidDumpError(f"{file_name} is corrupt: page {page.page_id} has no title, or its id is out of range.")
    return page


def check_record_size(byte_count: int, file_name: str) -> None:
    if byte_count > MAX_PAGE_BYTES:
        raise InvalidDumpError(
            f"{file_name} has a page larger than {MAX_PAGE_BYTES >> 20} MiB. Export only the current revisions."
        )


def create_truncation_error(file_name: str) -> InvalidDumpError:
    return InvalidDumpError(f"{file_name} is truncated: it does not end with </mediawiki>. Download it again.")


def create_corruption_error(file_name: str, cause: object) -> InvalidDumpError:
    return InvalidDumpError(f"{file_name} is truncated or corrupt ({cause}). Download it again.")


def _convert_element(element: ET.Element, site: Site) -> Page:
    title = element.findtext("title", "")
    revision = _find_newest_revision(element.findall("revision"))
    wikitext = revision.findtext("text", "")
    # Dumps from before 2012 have no <ns>; the namespace is only in the title.
    namespace = element.findtext("ns")
    marker = element.find("redirect")
    redirect = site.parse_redirect(wikitext)
    is_redirect = marker is not None or redirect is not None
    if marker is not None:
        redirect = marker.get("title") or redirect
    return Page(
        page_id=int(element.findtext("id", "")),
        title=title,
        namespace_id=int(namespace) if namespace else site.get_namespace_id(title),
        revision_id=_get_revision_id(revision),
        timestamp=revision.findtext("timestamp", "").strip() or None,
        is_redirect=is_redirect,
        redirect=redirect and site.normalize_title(redirect),
        wikitext=wikitext,
    )


def _find_newest_revision(revisions: list[ET.Element]) -> ET.Element:
    """Order by timestamp, then id, then position. An import gives old revisions new ids, so timestamps come first."""
    if len(revisions) <= 1:
        return revisions[0] if revisions else ET.Element("revision")
    timestamps = [revision.findtext("timestamp", "").strip() for revision in revisions]
    if not all(timestamps):
        timestamps = [""] * len(revisions)
    keys = [(timestamps[index], _get_revision_id(revision) or 0, index) for index, revision in enumerate(revisions)]
    return revisions[max(keys)[2]]


def _get_revision_id(revision: ET.Element) -> int | None:
    text = revision.findtext("id", "").strip()
    return int(text) if text else None
