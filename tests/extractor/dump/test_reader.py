import bz2
import gzip
import pickle
from itertools import permutations

import pytest

from extractor.dump.files import find_dump_files, parse_dump_date, read_header
from extractor.dump.pages import read_page
from extractor.dump.partitions import read_dump, read_partition, split_dump
from extractor.errors import WikianchorError
from extractor.site import JAPANESE_WIKIPEDIA, read_site
from tests.dumps import FOOTER, compress_streams, format_articles, format_dump, generate_articles

ARTICLES = generate_articles(4, 600)
PAGES = format_articles(ARTICLES)
PLAIN = format_dump(PAGES)
VALID_FILES = {
    "plain.xml": PLAIN,
    "windows.xml.gz": gzip.compress(b"\xef\xbb\xbf" + PLAIN.replace(b"\n", b"\r\n")),
    "single.xml.bz2": bz2.compress(PLAIN, 1),
    "multistream.xml.bz2": b"".join(compress_streams(PAGES, 20)),
}
INVALID_FILES = {
    "empty.xml": (b"", "is empty"),
    "after-page.xml": (PLAIN.removesuffix(b"\n" + FOOTER.encode()), "truncated"),
    "in-page.xml": (PLAIN[: PLAIN.rindex(b"</text>")], "truncated"),
    "between-streams.xml.bz2": (b"".join(compress_streams(PAGES, 20)[:-1]), "truncated"),
    "in-stream.xml.bz2": (VALID_FILES["single.xml.bz2"][:-100], "truncated"),
    "truncated.xml.gz": (gzip.compress(PLAIN)[:-100], "truncated"),
    "not-gzip.xml.gz": (PLAIN, "corrupt"),
    "misnamed.xml": (bz2.compress(PLAIN), "must end in .bz2"),
    "page.xml": (b"<html>Not found</html>", "not a MediaWiki"),
}


@pytest.mark.parametrize("name", VALID_FILES)
@pytest.mark.parametrize("partition_bytes", [100, 5000, 1 << 30])
def test_partitions_contain_every_page_once(tmp_path, name, partition_bytes):
    (tmp_path / name).write_bytes(VALID_FILES[name])
    partitions = pickle.loads(pickle.dumps(list(split_dump([tmp_path / name], partition_bytes))))
    assert (len(partitions) > 1) or partition_bytes == 1 << 30
    pages = [page for partition in partitions for page in read_partition(partition, JAPANESE_WIKIPEDIA)]
    assert [(page.page_id, page.title, page.revision_id, page.wikitext) for page in pages] == [
        (article.page_id, article.title, article.page_id + 9000, article.wikitext) for article in ARTICLES
    ]


@pytest.mark.parametrize("name", INVALID_FILES)
def test_an_invalid_file_is_rejected_by_name(tmp_path, name):
    content, cause = INVALID_FILES[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(WikianchorError, match=f"{name}.*{cause}"):
        list(read_dump([tmp_path / name], JAPANESE_WIKIPEDIA))


@pytest.mark.parametrize(
    "revisions",
    [
        [(9, "2020-01-01T00:00:00Z"), (7, "2021-01-01T00:00:00Z"), (3, "2022-01-01T00:00:00Z")],  # imported history
        [(1, "2020-01-01T00:00:00Z"), (9, "2020-01-01T00:00:00Z"), (10, "2020-01-01T00:00:00Z")],
        [(1, "2020-01-01T00:00:00Z"), (9, ""), (10, "")],
    ],
)
def test_the_newest_revision_is_used_in_any_order(revisions):
    elements = [f"<revision><id>{n}</id><timestamp>{t}</timestamp><text>r{n}</text></revision>" for n, t in revisions]
    for order in permutations(elements):
        page = read_page(f"<page><title>A</title><id>1</id>{''.join(order)}".encode(), "a.xml", JAPANESE_WIKIPEDIA)
        assert (page.revision_id, page.wikitext) == (revisions[-1][0], f"r{revisions[-1][0]}")


def test_a_directory_expands_to_its_dump_files(tmp_path):
    names = ["a-pages-articles1.xml-p1p9.bz2", "b.xml", "b-index.txt.bz2", "c.xml.bz2-rss.xml", "._b.xml", "SHA256SUMS"]
    for name in names:
        (tmp_path / name).touch()
    assert [path.name for path in find_dump_files([tmp_path])] == names[:2]
    with pytest.raises(WikianchorError, match="given twice"):
        find_dump_files([tmp_path, tmp_path / "b.xml"])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("jawiki-20261201-pages-articles.xml.bz2", "2026-12-01"),
        ("jawiki-2026-12-01-p1p99.xml.bz2", "2026-12-01"),
        ("enwiktionary-20150224-pages-articles.xml", "2015-02-24"),
        ("jawiki-latest-pages-articles.xml.bz2", None),
    ],
)
def test_the_date_is_parsed_from_the_name(name, expected):
    assert parse_dump_date([name]) == expected


def test_a_real_multistream_dump_is_read(shared_data):
    files = list((shared_data / "dumps-as-found").glob("enwiktionary-*.xml.bz2"))
    pages = list(read_dump(files, read_site(read_header(files[0]))))
    assert (len(pages), pages[0].namespace_id, pages[0].revision_id) == (300, 4, 24557508)
