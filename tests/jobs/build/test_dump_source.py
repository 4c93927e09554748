import bz2
import gzip
import hashlib
import re

import pytest

from extractor import WikianchorError
from jobs.build.sources import dump_records
from tests.dumps import (
    FOOTER,
    compress_streams,
    format_articles,
    format_dump,
    format_header,
    format_page,
    generate_articles,
)

PAGES = format_articles(generate_articles(4, 400))
PLAIN = format_dump(PAGES)
STREAMS = compress_streams(PAGES, 20)
# Level 1 has blocks of 100 kB, so that this one stream has several.
SINGLE_STREAM = bz2.compress(PLAIN, 1)


def flip_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 0x10]) + content[middle + 1 :]


def test_every_compression_and_split_size_gives_the_same_tables(spark, build, read_tables, tmp_path, monkeypatch):
    directory = tmp_path / "ダンプ [1] 100%"
    (directory / "parts").mkdir(parents=True)
    contents = {
        "plain.xml": PLAIN,
        "one.xml.bz2": SINGLE_STREAM,
        "multi.xml.bz2": b"".join(STREAMS),
        "windows.XML.gz": gzip.compress(b"\xef\xbb\xbf" + PLAIN.replace(b"\n", b"\r\n") + b"\r\n"),
        "parts/a.xml-p1p99.bz2": bz2.compress(format_dump(PAGES[:99])),
        "parts/b.xml": format_dump(PAGES[99:]),
        "parts/index.txt.bz2": bz2.compress(b"not a dump"),
    }
    for name, content in contents.items():
        (directory / name).write_bytes(content)
    manifest = build([directory / "plain.xml"], directory / "表")
    expected = read_tables(directory / "表")
    assert len(expected["articles"]) == len(PAGES)
    assert manifest.dump[0].sha256 == hashlib.sha256(PLAIN).hexdigest()

    monkeypatch.setattr(dump_records, "SMALL_GZIP_BYTES", 0)
    for name, split_bytes in [
        ("one.xml.bz2", 5000),
        ("multi.xml.bz2", 3001),
        ("windows.XML.gz", 1 << 26),
        ("parts", 40000),
    ]:
        spark.conf.set("spark.sql.files.maxPartitionBytes", split_bytes)
        monkeypatch.setattr(dump_records, "PARTITION_BYTES", split_bytes)
        build([directory / name], directory / "表")
        assert read_tables(directory / "表") == expected, name


INVALID_DUMPS = {
    "empty.xml": (b"", "is empty"),
    "between-streams.xml.bz2": (b"".join(STREAMS[:-4]), "truncated"),
    "mid-stream.xml.bz2": (SINGLE_STREAM[:-3000], "truncated"),
    "flipped.xml.bz2": (flip_bit(SINGLE_STREAM), "corrupt"),
    "flipped-later.xml.bz2": (b"".join([*STREAMS[:9], flip_bit(STREAMS[9]), *STREAMS[10:]]), "corrupt"),
    "lost-block.xml.bz2": (b"".join([*STREAMS[:9], STREAMS[9].replace(b"&SY", b"&SX", 1), *STREAMS[10:]]), "corrupt"),
    "truncated.xml.gz": (gzip.compress(PLAIN)[:-2000], "truncated"),
    "flipped.xml.gz": (flip_bit(gzip.compress(PLAIN)), "corrupt"),
    "mid-page.xml": (PLAIN[: PLAIN.rindex(b"</text>")], "truncated"),
    "unclosed.xml": (PLAIN.removesuffix(b"\n" + FOOTER.encode()), "truncated"),
    "no-articles.xml": (format_dump([]), "no articles"),
    "twice.xml": (format_dump([*PAGES, PAGES[6]]), "Page id 7 appears twice"),
    "shift-jis.xml": (format_dump([format_page(1, "猫", "猫")]).decode().encode("cp932"), "not UTF-8"),
    "utf-16.xml": (PLAIN.decode().encode("utf-16"), "UTF-16"),
    "entities.xml": (b'<!DOCTYPE x [<!ENTITY a "aaaa">]>' + PLAIN, "entities"),
    "misnamed.xml": (SINGLE_STREAM, "must end in .bz2"),
    "not-gzip.xml.gz": (PLAIN, "unreadable"),
    "page.xml": (b"<html>Not found</html>", "not a MediaWiki"),
}


@pytest.mark.parametrize("name", INVALID_DUMPS)
def test_an_invalid_dump_is_rejected_by_name_and_leaves_nothing(build, tmp_path, name):
    content, cause = INVALID_DUMPS[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(WikianchorError, match=cause) as error:
        build([tmp_path / name], tmp_path / "stats")
    assert str(tmp_path / name) in str(error.value)
    assert "\n" not in str(error.value)
    assert [file.name for file in tmp_path.iterdir()] == [name]


def test_overlapping_parts_are_both_named_and_the_old_tables_stay(build, toy_stats, read_files, tmp_path):
    (tmp_path / "a.xml").write_bytes(format_dump(PAGES[:5]))
    (tmp_path / "b.xml").write_bytes(format_dump(PAGES[4:9]))
    before = read_files(toy_stats)
    with pytest.raises(WikianchorError, match=r"Page id 5 appears twice, in .*a\.xml and .*b\.xml"):
        build([tmp_path / "*.xml"], toy_stats)
    assert read_files(toy_stats) == before


def test_a_missing_dump_is_named(build, tmp_path):
    with pytest.raises(WikianchorError, match=re.escape(f"{tmp_path}/無い.xml: no such file")):
        build([tmp_path / "無い.xml"], tmp_path / "stats")


@pytest.mark.parametrize("name", ["jawiki-2006-schema-0.3-unclosed.xml.bz2", "jawiki-2019-download-cut-off.xml.bz2"])
def test_real_invalid_dumps_are_rejected(build, shared_data, tmp_path, name):
    with pytest.raises(WikianchorError, match=f"{name} is truncated"):
        build([shared_data / "dumps-as-found" / name], tmp_path / "stats")


@pytest.mark.parametrize(("pattern", "page_count"), [("jawiki-export-one-page.xml.bz2", 1), ("enwiktionary-*", 300)])
def test_real_dumps_of_other_shapes_are_read(build, shared_data, tmp_path, pattern, page_count):
    manifest = build([shared_data / "dumps-as-found" / pattern], tmp_path / "stats")
    assert manifest.counts["pages"] == page_count
    assert manifest.complete == pattern.startswith("enwiktionary")  # it has the name of a whole dump


def test_parts_of_different_wikis_are_rejected(build, tmp_path):
    (tmp_path / "a.xml").write_bytes(format_dump(PAGES[:5]))
    (tmp_path / "b.xml").write_bytes(
        format_dump(PAGES[5:9], format_header("kwwiki", "kw", "https://kw.wikipedia.org/wiki/A"))
    )
    with pytest.raises(WikianchorError, match=r"a\.xml is a dump of jawiki .*b\.xml of kwwiki"):
        build([tmp_path / "*.xml"], tmp_path / "stats")
