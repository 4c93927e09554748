import random
import re

import pytest
from turbohtml import parse

from extractor.errors import WikianchorError
from extractor.file_io.documents import decode_file
from extractor.file_io.splicing import Edit, edit_bytes, edit_text, escape_unencodable

TEXT = "<p>髙い東京駅 JR と丂ｶﾅ新幹線</p>\r\n末尾"
JIS_TEXT = "<p>東京駅 JR と新幹線 a</p>\r\n末尾"
# Valid data that differs from what the codec would write.
NON_CANONICAL = [
    ("cp932", TEXT.encode("cp932", "ignore").replace("髙".encode("cp932"), b"\xfb\xfc")),
    ("euc_jis_2004", TEXT.encode("euc_jp", "ignore") + b"\x8f\xb0\xa2\xad\xa1"),
    ("iso2022_jp", JIS_TEXT.encode("iso2022_jp").replace(b"\x1b(B", b"\x1b(J")),
    ("iso2022_jp", JIS_TEXT.encode("iso2022_jp").replace(b"\x1b$B", b"\x1b$@")),
    ("iso2022_jp", JIS_TEXT.encode("iso2022_jp").removesuffix(b"\x1b(B")),
    ("iso2022_jp", JIS_TEXT.encode("iso2022_jp").replace(b"JR", b"J\x1b(BR")),
]
CANONICAL = [
    ("iso2022_jp", JIS_TEXT.encode("iso2022_jp")),
    ("utf-8", TEXT.encode("utf-8-sig")),
    ("utf-8-sig", TEXT.encode()),
    ("utf-16", f"\ufeff{TEXT}".encode("utf-16-be")),
    ("utf-16", f"\ufeff{TEXT}".encode("utf-16-le")),
]


@pytest.mark.parametrize(("encoding", "data"), NON_CANONICAL + CANONICAL)
def test_deleting_random_insertions_restores_every_byte(encoding, data):
    generator, file = random.Random(0), decode_file(data, "a", encoding)
    for _ in range(300):
        offsets = sorted(generator.choices(range(len(file.text) + 1), k=4))
        insertions = [Edit(offset, offset, generator.choice(["[[", "]]", "[[駅|"])) for offset in offsets]
        edited = decode_file(edit_bytes(file, insertions), "a", encoding)
        assert edited.text == edit_text(file.text, insertions)
        assert not re.search(rb"(\x1b..){2}", edited.data)
        deletions, shift = [], 0
        for offset, _, markup in insertions:
            deletions.append(Edit(offset + shift, offset + shift + len(markup), ""))
            shift += len(markup)
        assert edit_bytes(edited, deletions) == data


@pytest.mark.parametrize(
    ("declaration", "codec"),
    [
        ('<meta charset="ISO-2022-JP">', "iso2022_jp"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=x-sjis">', "cp932"),
        ('<?xml version="1.0" encoding="Shift_JIS"?>', "cp932"),
        (f"<!--{' ' * 2000}--><META CHARSET=euc-jp>", "euc_jp"),
        ('\ufeff<meta charset="Shift_JIS">', "utf-8"),
        ("\ufeff", "utf-16-be"),
        ('<meta charset="{{ site.charset }}">', "utf-8"),
    ],
)
def test_html_is_decoded_by_its_declaration(declaration, codec):
    file = decode_file((declaration + JIS_TEXT).encode(codec), "a", None, is_html=True)
    assert file.text.endswith(JIS_TEXT)
    start = file.text.index("京")
    assert (
        parse(edit_bytes(file, [Edit(start, start, "<a>"), Edit(start + 1, start + 1, "</a>")])).find("a").text == "京"
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (JIS_TEXT.encode("iso2022_jp"), "--encoding iso-2022-jp"),
        (JIS_TEXT.encode("cp932"), "not utf-8 text"),
        (b"<meta charset=euc-jp>" + JIS_TEXT.encode(), "not EUC-JP text, as it declares"),
        ("<p>a</p>".encode("utf-16-le"), "NUL"),
    ],
)
def test_undeclared_or_wrongly_declared_html_is_rejected(data, message):
    with pytest.raises(WikianchorError, match=message):
        decode_file(data, "a", None, is_html=True)


def test_characters_that_do_not_round_trip_become_references():
    assert escape_unencodable("[[駅〜𠮷|", "cp932") == "[[駅&#12316;&#134071;|"
