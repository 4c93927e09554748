import os
import subprocess
import sys

import numpy as np
import pytest

from extractor import WikianchorError
from extractor.languages import get_language, get_stored_language, token_classes
from extractor.languages.ja import tokenizer
from extractor.languages.ja.tokenizer import get_part_of_speech


def classify_text(code, text):
    language = get_language(code)
    tokens = language.tokenize([text])
    return tokens, language.classify_tokens(tokens, np.zeros(len(tokens.starts), np.bool_))


def split_marked(marked):
    """Return the text without its brackets, and the span between them."""
    before, phrase, after = marked.replace("]", "[").split("[")
    return before + phrase + after, len(before), len(before + phrase)


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("ja", "New  York へ\r\n\r\n12,345 円", ["New", "York", "へ", "\n", "12,345", "円"]),
        ("en", "Google's e-mail, 1.5 m", ["Google", "'", "s", "e", "-", "mail", ",", "1.5", "m"]),
        ("ru", "В Москве, ёж", ["В", "Москве", ",", "ёж"]),
        ("th", "ภาษาไทยง่าย", ["ภาษา", "ไทย", "ง่าย"]),
        ("ko", "서울에 간다", ["서울에", "간다"]),
        ("zh-Hant", "江西省", ["江", "西", "省"]),
        ("not a locale", "a b", ["a", "b"]),
    ],
)
def test_tokens(code, text, expected):
    assert get_language(code).tokenize([text]).get_strings() == [*expected, ""]


def test_han_characters_remember_the_words_of_icu():
    _, attributes = classify_text("zh", "江西省南昌市")
    assert attributes.continues_name.tolist() == [False, True, True, False, True, True, False]


@pytest.mark.parametrize("code", ["ja", "ko"])
def test_hangul_is_not_han(code):
    _, attributes = classify_text(code, "서울 東")
    assert attributes.scripts.tolist()[-2] == token_classes.HAN != attributes.scripts[0]


def test_parts_of_speech_follow_their_tokens():
    tokens = get_language("ja").tokenize(["12,345 円で New York と東京へ"])
    parts = dict(zip(tokens.get_strings(), map(get_part_of_speech, tokens.pos_ids.tolist()), strict=True))
    assert (parts["12,345"][1], parts["東京"][1], parts["へ"][0]) == ("数詞", "固有名詞", "助詞")


@pytest.mark.parametrize(
    ("phrase", "key"),
    [("ＮＨＫ  World ", "nhk world"), ("ΟΔΟΣ", "οδοσ"), ("οδος", "οδοσ"), ("Straße", "straße"), ("İzmir", "izmir")],
)
def test_match_keys(phrase, key):
    assert get_language("en").get_match_key(phrase) == get_language("ja").get_match_key(phrase) == key


def test_format_1_rules_keep_case_and_spaces():
    language = get_stored_language("ja", get_language("ja").version | {"rules": "1"}, "tables")
    assert (language.get_match_key("ＮＨＫ"), language.tokenize(["a b"]).get_strings()) == ("NHK", ["a", " ", "b", ""])
    with pytest.raises(WikianchorError, match=r"tables was tokenized with.*train again"):
        get_stored_language("ja", language.version | {"sudachipy": "0.1"}, "tables")


@pytest.mark.parametrize(
    ("code", "marked", "expected"),
    [
        *(
            ("ja", marked, True)
            for marked in ["[2005年]", "[3月11日]", "[紀元前3世紀]", "[平成]3年", "5[km]", "３億[ドル]", "[月曜日]"]
        ),
        *(
            ("ja", f"[{name}]", False)
            for name in ["三日月", "十日町", "九州", "ドル", "平成", "2008年北京オリンピック", "3M", "0系"]
        ),
        *(("en", f"[{date}]", True) for date in ["March 5, 1990", "1990s", "5th", "2020-01-02"]),
        *(("en", f"[{name}]", False) for name in ["Windows 10", "May", "3D", "U2", "月曜日"]),
        ("ru", "[5 марта]", True),
        ("es", "[5 de mayo]", True),
        ("gan", "[10月19號]", True),
    ],
)
def test_dates_numbers_and_units(code, marked, expected):
    text, start, end = split_marked(marked)
    assert get_language(code).is_date(text[start:end], text, start, end) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        *(
            (marked, True)
            for marked in [
                "アナトール・[フランス]氏は",
                "ジャック＝[ロンドン]の",
                "ジョージ・W・[ブッシュ]が",
                "[パリス]・ヒルトンは",
            ]
        ),
        *(
            (marked, False)
            for marked in [
                "ドイツ・[フランス]は",
                "[ドイツ]・フランスは",
                "アメリカ・[オバマ]大統領",
                "[アナトール・フランス]氏",
                "[フランス]・",
            ]
        ),
    ],
)
def test_parts_of_personal_names(marked, expected):
    assert get_language("ja").is_name_part(*split_marked(marked), "フランス") == expected


@pytest.mark.parametrize(
    ("marked", "title", "expected"),
    [
        ("[トランプ]大統領は", "トランプ", True),
        ("[ライス]氏は", "米", True),
        ("[千葉]議員は", "千葉県", True),
        ("[トランプ]前大統領は", "ドナルド・トランプ", False),
        ("[鈴木]氏は", "鈴木宗男", False),
        ("[徳川]氏の", "徳川氏", False),
        ("[フランス]大統領は", "フランス", False),
        ("[サッカー]選手は", "サッカー", False),
        ("[トランプ]で遊ぶ", "トランプ", False),
    ],
)
def test_a_surname_with_an_honorific_leads_only_to_a_person(marked, title, expected):
    assert get_language("ja").is_name_part(*split_marked(marked), title) == expected


@pytest.mark.parametrize(
    ("code", "text", "expected", "unexpected"),
    [
        ("ja", "ジョン・スミスの本", "ジョン・スミス", "ジョン・"),
        ("ja", "映画「風の谷」を見た", "風の谷", "谷」"),
        ("ja", "これはRed Hat Linuxだ", "Red Hat Linux", "Linuxだ"),
        ("en", "we met Ada Lovelace there", "Ada Lovelace", "Ada"),
    ],
)
def test_guessed_names(code, text, expected, unexpected):
    tokens, attributes = classify_text(code, text)
    names = [
        text[tokens.starts[start] : tokens.ends[end - 1]]
        for start, end in get_language(code).guess_names(tokens, attributes)
    ]
    assert expected in names and unexpected not in names


def test_kernels_run_where_no_cache_directory_is_writable(tmp_path):
    # With this list, Numba may cache only in a user-wide directory, and that lies under a file.
    (tmp_path / "file").touch()
    environment = os.environ | {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserWideCacheLocator",
        "XDG_CACHE_HOME": str(tmp_path / "file"),
    }
    script = "from extractor.stats.equations import compute_llr_ratio; print(compute_llr_ratio(3.0, 1.0))"
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) == "2.0\n"


def test_huge_pages_are_requested_after_much_text_and_change_no_token(monkeypatch):
    text = "東海道新幹線は東京駅を出た。"
    expected = tokenizer.segment_text(text).segment_offsets.tolist()
    tokenizer._request_huge_pages.cache_clear()
    monkeypatch.setattr(tokenizer._thread_state, "character_count", tokenizer.HUGE_PAGE_MIN_CHARACTERS - len(text))
    for request_count in (0, 1, 1):
        assert tokenizer.segment_text(text).segment_offsets.tolist() == expected
        assert tokenizer._request_huge_pages.cache_info().misses == request_count
