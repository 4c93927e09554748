import pytest

from extractor.batch.phrase_lists import read_glossaries, read_phrase_lists
from extractor.errors import WikianchorError

PHRASES = {"東京駅", "Washington, D.C."}
GLOSSARY = {"東京駅": "東京 (駅)", "+1": "https://example.org/?a=1,2", "猫": None}
GLOSSARY_TSV = "東京駅\t東京 (駅)\n'+1\thttps://example.org/?a=1,2\n猫\tnever\n"


@pytest.fixture
def write_file(tmp_path):
    def write(name, content, encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return [tmp_path / name]

    return write


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeff# comment\r\n\r\n 東京駅 \r\nWashington, D.C."),
        ("a.txt", "東京駅\rWashington, D.C.\r"),
        ("a.txt", '"東京駅"\n"Washington, D.C."\n'),
        ("a.txt", '東京駅,too common\n"Washington, D.C.",\n'),
        ("a", "東京駅\tnote, with comma\nWashington, D.C.\n"),
        ("a.csv", 'phrase\n東京駅\n"Washington, D.C."\n'),
        ("a.csv", '東京駅,,\n,,\n"Washington, D.C.",,\n'),
        ("a.csv", '東京駅,"Washington, D.C."\n'),
        ("a.CSV", "Phrase;Reason\n東京駅;a, b\nWashington, D.C.;c\n"),
        ("a.csv", 'sep=|\n東京駅|"two\nlines"\nWashington, D.C.|\n'),
        ("a.csv", 'ブロックリスト,,\n,,\nNo,備考,語句\n1,駅,東京駅\n2,,"Washington, D.C."\n'),
        ("a.csv", ',1,東京駅\n,2,"Washington, D.C."\n'),
        ("a.tsv", "Exported\t2027-01-07\ntitle\tnotes\n東京駅\nWashington, D.C.\tx\n"),
    ],
)
def test_list_layouts(write_file, name, content):
    assert read_phrase_lists(write_file(name, content)) == PHRASES


@pytest.mark.parametrize(
    "entries", [["title", "word"], ['"Weird Al" Yankovic', "C#"], ["1,000", "1", "2"], ["a,b", "c"]]
)
def test_a_plain_list_is_literal(write_file, entries):
    assert read_phrase_lists(write_file("a.txt", "\n".join(entries))) == set(entries)


def test_list_encodings(write_file):
    assert read_phrase_lists(write_file("a.txt", "東京駅\t", "utf-16")) == {"東京駅"}
    paths = write_file("a.csv", "東京駅", "cp932")
    assert read_phrase_lists(paths, "cp932") == {"東京駅"}
    with pytest.raises(WikianchorError, match="--list-encoding"):
        read_phrase_lists(paths)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "\ufeff" + GLOSSARY_TSV),
        ("a.txt", "用語集\n\n語句\tリンク先\t備考\n" + GLOSSARY_TSV.replace("never", "Never\tメモ")),
        ("a.tsv", '東京駅,東京 (駅)\r\n+1,"https://example.org/?a=1,2"\r\n猫, never\r\n'),
        ("a.csv", "URL;Title;Term\n;東京 (駅);東京駅\nhttps://example.org/?a=1,2;;+1\n;NEVER;猫\n"),
    ],
)
def test_glossary_layouts(write_file, name, content):
    assert read_glossaries(write_file(name, content)) == GLOSSARY


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("名前\tnever\n", {"名前": None}),
        ("名前\t人名\n猫\tネコ\n", {"名前": "人名", "猫": "ネコ"}),
        ("'# a\t''b\n", {"# a": "'b"}),
    ],
)
def test_entries_are_not_mistaken_for_headers_or_comments(write_file, content, expected):
    assert read_glossaries(write_file("a.tsv", content)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("猫\tネコ\n\n犬\n", "line 3: expected a phrase"),
        ("猫 ネコ\n", "line 1: expected a phrase"),
        ("猫\tネコ\n猫\tnever\n", "line 2: '猫' already has the target 'ネコ'"),
        ('猫,"ネコ\n犬,イヌ\n', "invalid CSV"),
        ("PK\x03\x04", "is a workbook"),
    ],
)
def test_invalid_glossaries(write_file, content, message):
    with pytest.raises(WikianchorError, match=message):
        read_glossaries(write_file("a.tsv", content))
