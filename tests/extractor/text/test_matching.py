import json
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.arrays import decode_code_points
from extractor.languages import get_language
from extractor.stats.article_batches import pack_segment_offsets, unpack_segment_offsets
from extractor.text.normalization import normalize_text
from extractor.text.phrase_trie import build_trie, find_matches
from extractor.text.tokens import Segmentation

CASES = [json.loads(line) for line in Path(__file__).with_name("matching.jsonl").read_text("utf-8").splitlines()]
EDGE_CASE_CHARACTERS = "東京都のｶﾞｽ㍿…ＮＨＫnhk12,.　 \t\r\n\u200b\ufeff\u3099か゛e\u0301𠮷😀\0\ud800İ"


def find_spans(phrase, text, code="ja"):
    language = get_language(code)
    tokens = language.tokenize([text])
    matches = find_matches(build_trie([language.get_match_key(phrase)]), tokens)
    positions = np.column_stack([tokens.starts[matches.start_token], tokens.ends[matches.end_token - 1]])
    return tokens.source_offsets[positions].tolist()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_a_phrase_is_found_at_its_true_offsets(case):
    assert find_spans(case["phrase"], case["text"]) == case["spans"]


@pytest.mark.parametrize(
    "prefix", ["あ" * 16384, "㍿" * 6000 + "と", "😀" * 20000, "\ufeff", "e" + "\u0301" * 9999 + "と"]
)
def test_text_past_sudachis_limits_keeps_its_offsets(prefix):
    assert find_spans("東京", prefix + "東京") == [[len(prefix), len(prefix) + 2]]


@pytest.mark.parametrize(
    ("phrase", "text"),
    [("9年", "2019年に"), ("345円", "12,345円"), ("5度", "1.5度"), ("株式", "㍿ソニー"), ("cat", "concatenate")],
)
def test_no_phrase_starts_inside_a_number_a_latin_word_or_one_character(phrase, text):
    assert find_spans(phrase, text) == []


@given(st.text("東ｶﾞﾟ㍿…Ｎか\u3099゛e\u0301𠮷\u1112\u1161\u11ab"))
def test_normalization_of_visible_text_is_nfkc(text):
    assert decode_code_points(normalize_text(text).code_points) == unicodedata.normalize("NFKC", text)


@given(
    st.lists(st.text(st.sampled_from(EDGE_CASE_CHARACTERS)) | st.text(), min_size=1, max_size=3),
    st.sampled_from(["ja", "en"]),
)
def test_tokens_cover_all_but_spaces_and_map_back_to_their_source(texts, code):
    language = get_language(code)
    tokens = language.tokenize(texts)
    strings = tokens.get_strings()
    for document, text in enumerate(texts):
        first, end = tokens.document_offsets[document : document + 2]
        assert strings[end - 1] == ""
        assert "".join(strings[first:end]).replace(" ", "") == decode_code_points(
            language.normalize_text(text).code_points
        ).replace(" ", "")
        for token in range(first, end - 1):
            source = text[tokens.source_offsets[tokens.starts[token]] : tokens.source_offsets[tokens.ends[token]]]
            assert strings[token] == strings[token].strip(" ") != ""
            assert strings[token].startswith("\n") or strings[token] in decode_code_points(
                language.normalize_text(source).code_points
            )


@given(st.sets(st.text("ab東𠮷😀", min_size=1, max_size=4)), st.text("ab東𠮷😀", max_size=30))
def test_the_trie_finds_what_a_linear_search_finds(phrases, text):
    phrases = sorted(phrases, key=lambda phrase: phrase[::-1])
    expected = sorted(
        [start, start + len(phrase), phrase_id]
        for phrase_id, phrase in enumerate(phrases)
        for start in range(len(text))
        if text.startswith(phrase, start)
    )
    code_points, offsets = normalize_text(text)
    tokens = get_language("en").concatenate_documents(
        [Segmentation(code_points, offsets, offsets, np.zeros(len(text), np.int16))]
    )
    assert np.column_stack(find_matches(build_trie(phrases), tokens)[:3]).tolist() == expected


@given(st.lists(st.sampled_from([1, 2, 254, 255, 256, 510, 511, 70000])))
def test_segment_offsets_round_trip(lengths):
    offsets = np.cumsum([0, *lengths], dtype=np.int32)
    assert unpack_segment_offsets(pack_segment_offsets(offsets)).tolist() == offsets.tolist()
