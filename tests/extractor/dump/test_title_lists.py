import bz2
import gzip

import pytest

from extractor.dump.title_lists import read_title_list
from extractor.errors import WikianchorError
from extractor.site import JAPANESE_WIKIPEDIA

TITLES = ["23:59:60", "東京 駅", "AT&T", "Re:ゼロ"]
INDEX = "6:1:23:59:60\n6:2:Template:箱\n6:3:東京 駅\n90:4:AT&amp;T\n90:5:Wikipedia:案内\n90:6:Re:ゼロ\n".encode()
VALID_LISTS = {
    "plain.txt": "\n".join(TITLES).encode(),
    "windows.txt": "\ufeff23:59:60\r\n\r\n 東京_駅 \r\nCategory:駅\r\naT&T\r\nRe:ゼロ\r\n".encode(),
    "urls.txt": "23:59:60\nhttps://ja.wikipedia.org/wiki/東京_駅\nAT&T\nRe:ゼロ".encode(),
    "index.txt": INDEX,
    "index.txt.bz2": bz2.compress(INDEX[:20]) + bz2.compress(INDEX[20:]),
    "all-titles-in-ns0.gz": gzip.compress("\n".join(["page_title", *TITLES]).encode()),
    "all-titles.gz": gzip.compress("\n0\t".join(["page_namespace\tpage_title\n10\t箱", *TITLES]).encode()),
}
INVALID_LISTS = {
    "empty.txt": (b"", "no article title"),
    "cp932.txt": ("東京".encode("cp932"), "not UTF-8"),
    "utf-16.txt": ("東京".encode("utf-16"), "not UTF-8"),
    "columns.tsv": ("東京\t12\n".encode(), "line 1: expected one title"),
    "mixed.txt": (INDEX + b"title\n", "line 7: expected offset:page_id:title"),
    "truncated.txt.bz2": (bz2.compress(INDEX)[:-10], "truncated"),
    "dump.xml": (b"<mediawiki>\n<page>", "is a dump"),
    "long.txt": (b"a" * 10_000, "too long"),
}


@pytest.mark.parametrize("name", VALID_LISTS)
def test_each_format_gives_the_same_titles(tmp_path, name):
    (tmp_path / name).write_bytes(VALID_LISTS[name])
    assert list(read_title_list(tmp_path / name, JAPANESE_WIKIPEDIA, name)) == TITLES


@pytest.mark.parametrize("name", INVALID_LISTS)
def test_an_invalid_list_is_rejected_by_name(tmp_path, name):
    content, cause = INVALID_LISTS[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(WikianchorError, match=f"{name}.*{cause}"):
        list(read_title_list(tmp_path / name, JAPANESE_WIKIPEDIA, name))
