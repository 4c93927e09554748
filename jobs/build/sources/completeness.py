"""Decides whether a dump is a whole wiki: from Wikimedia's file names if it has them, otherwise from its content."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from extractor.site import JAPANESE_WIKIPEDIA, Site
from jobs.build.workspace import Counters

_LEGACY_PREFIX = r"\w+-(?:\d{8}|latest)-pages-(?:articles-multistream|articles|meta-current|meta-history)"
WHOLE_DUMP_NAME = re.compile(rf"{_LEGACY_PREFIX}\.xml(?:\.\w+)?")
PART_NAMES = (
    re.compile(rf"(?P<dump>{_LEGACY_PREFIX})(?P<number>\d+)\.xml(?:-p(?P<first>\d+)p(?P<last>\d+))?(?:\.\w+)?"),
    re.compile(r"(?P<dump>\w+-\d{4}-\d\d-\d\d)(?P<number>)-p(?P<first>\d+)p(?P<last>\d+)\.xml(?:\.\w+)?"),
)
# Deleted pages can leave a gap between the id ranges of two parts, but not one as large as this share of a part.
MAX_GAP_SHARE = 0.01
# The highest page ids of a whole dump belong to pages that were created just before it.
NEWEST_PAGE_COUNT, NEW_PAGE_AGE = 10, timedelta(days=30)

MIN_JAPANESE_WIKIPEDIA_ARTICLES = 1_000_000
MIN_EXISTING_LINK_SHARE = 0.3
MAX_BROKEN_REDIRECT_SHARE, MIN_BROKEN_REDIRECTS = 0.2, 5
MIN_PAGE_ID_DENSITY, MIN_SPARSE_PAGE_ID = 0.01, 10_000


def detect_completeness(
    site: Site, names: list[str], read_listing: Callable[[], str], index: pa.Table, counters: Counters
) -> tuple[bool, str]:
    """Return the decision and its reason. `read_listing` returns the text of the checksum lists beside `names`."""
    if any(map(WHOLE_DUMP_NAME.fullmatch, names)):
        return True, "it has Wikimedia's name for a whole dump"
    parts = [part for name in names for pattern in PART_NAMES if (part := pattern.fullmatch(name))]
    if parts:
        return _check_parts(parts, read_listing(), index)
    if site.is_same_site(JAPANESE_WIKIPEDIA) and counters["articles"] < MIN_JAPANESE_WIKIPEDIA_ARTICLES:
        return False, f"Japanese Wikipedia has far more than {counters['articles']:,} articles"
    return _check_content(index, counters)


def _check_parts(parts: list[re.Match[str]], listing: str, index: pa.Table) -> tuple[bool, str]:
    listed = [part for part in parts[0].re.finditer(listing) if part["dump"] == parts[0]["dump"]]
    given_ranges = set(map(_get_range, parts))
    if missing := [part[0] for part in listed if _get_range(part) not in given_ranges]:
        return False, f"the part {missing[0]} is missing"
    # A user's own checksum list may cover only the downloaded parts, so the ranges are checked in any case.
    for (_, previous_last), (first, last) in pairwise([(0, 0), *sorted(given_ranges)]):
        if first - previous_last - 1 > MAX_GAP_SHARE * (last - first):
            return False, f"the part before {min(part[0] for part in parts if _get_range(part)[0] == first)} is missing"
    if len(parts) == 1 and parts[0]["number"]:
        return False, "it is only the first part"
    ends_with_new_pages = _ends_with_new_pages(index)
    if listed or ends_with_new_pages or (ends_with_new_pages is None and len(parts) > 1):
        return True, "all of its parts are present"
    return False, "its highest page ids are not those of new pages, so its last part is missing"


def _get_range(part: re.Match[str]) -> tuple[int, int]:
    """Return the first and last page id of a part, or twice its number if its name has no id range."""
    return int(part["first"] or part["number"]), int(part["last"] or part["number"])


def _ends_with_new_pages(index: pa.Table) -> bool | None:
    """Return None if the timestamps are absent, or too close together to tell."""
    pages = index.drop_null()
    newest_pages = pages.take(pc.top_k_unstable(pages, NEWEST_PAGE_COUNT, ["page_id"])) if len(pages) else pages
    values = [pc.min(pages["timestamp"]), pc.min(newest_pages["timestamp"]), pc.max(pages["timestamp"])]
    try:
        earliest, earliest_of_newest, latest = (datetime.fromisoformat(value.as_py()) for value in values)
        return None if latest - earliest <= NEW_PAGE_AGE else latest - earliest_of_newest <= NEW_PAGE_AGE
    except TypeError, ValueError:
        return None


def _check_content(index: pa.Table, counters: Counters) -> tuple[bool, str]:
    max_page_id = pc.max(index["page_id"]).as_py()
    if max_page_id >= MIN_SPARSE_PAGE_ID and counters["pages"] < MIN_PAGE_ID_DENSITY * max_page_id:
        return False, f"it has {counters['pages']:,} pages with ids up to {max_page_id:,}"
    broken_count = counters["redirects_to_absent_pages"]
    if broken_count >= MIN_BROKEN_REDIRECTS and broken_count > MAX_BROKEN_REDIRECT_SHARE * counters["redirects"]:
        return False, f"it lacks the targets of {broken_count / counters['redirects']:.0%} of its redirects"
    share = 1 - counters["links_to_absent_pages"] / max(counters["links"], 1)
    return share >= MIN_EXISTING_LINK_SHARE, f"it has the targets of {share:.0%} of its links"
