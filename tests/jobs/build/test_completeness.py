import pyarrow as pa
import pytest

from extractor.site import JAPANESE_WIKIPEDIA, read_site
from jobs.build.sources.completeness import detect_completeness

OTHER_SITE = read_site(settings={"article_url": "https://wiki.example/$1", "language": "en"})
LEGACY = [f"jawiki-20261201-pages-articles-multistream{part}.bz2" for part in ("1.xml-p1p100", "2.xml-p101p250")]
LEGACY.append("jawiki-20261201-pages-articles-multistream2.xml-p251p300.bz2")
NUMBERED = [f"jawiki-20261201-pages-articles{number}.xml.bz2" for number in (1, 2, 3)]
SHARDS = [f"jawiki-2026-12-01-{ids}.xml.bz2" for ids in ("p5p10000", "p10003p20000")]
OLD, NEW = "2019-05-01T00:00:00Z", "2026-11-30T00:00:00Z"
UNKNOWN, ENDS_NEW, ENDS_OLD = [None] * 40, [OLD] * 20 + [NEW] * 20, [OLD, NEW] * 20
COUNTERS = {"pages": 40, "redirects": 20, "redirects_to_absent_pages": 1, "links": 100, "links_to_absent_pages": 50}


def create_index(timestamps, first_page_id=1):
    page_ids = [*range(first_page_id, first_page_id + len(timestamps)), None]
    return pa.table({"page_id": page_ids, "timestamp": pa.array([*timestamps, None], pa.string())})


@pytest.mark.parametrize(
    ("names", "listed_names", "timestamps", "expected"),
    [
        (["jawiki-latest-pages-articles.xml.bz2"], [], ENDS_OLD, True),
        (LEGACY, [], ENDS_NEW, True),
        (LEGACY, [], UNKNOWN, True),
        (LEGACY, LEGACY + SHARDS, ENDS_OLD, True),
        (LEGACY[:1], [], ENDS_NEW, False),
        (LEGACY[:1], LEGACY[:1], UNKNOWN, False),
        (LEGACY[1:], [], ENDS_NEW, False),
        (LEGACY[::2], [], ENDS_NEW, False),
        (LEGACY[:2], [], ENDS_OLD, False),
        (LEGACY[:2], LEGACY, UNKNOWN, False),
        (NUMBERED, [], UNKNOWN, True),
        (NUMBERED[::2], [], UNKNOWN, False),
        (SHARDS, [], ENDS_NEW, True),
        (SHARDS[1:], [], ENDS_NEW, False),
        (SHARDS[:1], [], UNKNOWN, False),
        (SHARDS[:1], [], ENDS_OLD, False),
        (SHARDS[:1], SHARDS, ENDS_NEW, False),
        (SHARDS[:1], SHARDS[:1], UNKNOWN, True),
        (SHARDS[:1], [], ENDS_NEW, True),
    ],
)
def test_wikimedia_parts_are_complete_if_none_is_missing(names, listed_names, timestamps, expected):
    listing = "".join(f"0123abcd  {name}\n" for name in listed_names)
    assert (
        detect_completeness(JAPANESE_WIKIPEDIA, names, lambda: listing, create_index(timestamps), COUNTERS)[0]
        == expected
    )


@pytest.mark.parametrize(
    ("changes", "first_page_id", "expected"),
    [
        ({}, 1, True),
        ({"links": 0, "links_to_absent_pages": 0}, 1, True),
        ({"links_to_absent_pages": 90}, 1, False),
        ({"redirects_to_absent_pages": 10}, 1, False),
        ({}, 2_000_000, False),
    ],
)
def test_any_other_dump_is_classified_by_its_content(changes, first_page_id, expected):
    index = create_index(UNKNOWN, first_page_id)
    assert detect_completeness(OTHER_SITE, ["backup.xml"], str, index, COUNTERS | changes)[0] == expected


@pytest.mark.parametrize(("article_count", "expected"), [(72, False), (1_400_000, True)])
def test_a_renamed_dump_of_japanese_wikipedia_must_have_its_size(article_count, expected):
    counters = COUNTERS | {"articles": article_count}
    assert detect_completeness(JAPANESE_WIKIPEDIA, ["ja.xml"], str, create_index(UNKNOWN), counters)[0] == expected
