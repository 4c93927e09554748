import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.coref.io.sgml_writer import render_sgml
from extractor.coref.resolver import resolve_document
from extractor.corpus.document import Document, Mention, Span


def resolve_texts(document, **options):
    chains = resolve_document(document, **options).chains
    return [[document.text[mention.start : mention.end] for mention in chain] for chain in chains]


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        ("鈴木宗男が来た。鈴木氏は語った。彼は帰った。", [["鈴木宗男", "鈴木氏", "彼"]]),
        ("鈴木宗男は田中角栄に会った。彼は笑った。", [["鈴木宗男", "彼"]]),
        ("厚生労働省が調べた。厚労省は認めた。同省幹部が謝った。", [["厚生労働省", "厚労省", "同省"]]),
        ("トヨタ自動車が発表した。同社は伸びた。トヨタは強い。", [["トヨタ自動車", "同社", "トヨタ"]]),
        ("札幌市で雪が降った。同市は備えた。同時に晴れた。", [["札幌市", "同市"]]),
        ("独占禁止法が変わった。この法は古い。", [["独占禁止法", "法"]]),
        (
            "鎌倉幕府（かまくらばくふ）とは、政権である。",
            [["鎌倉幕府", "かまくらばくふ", "政権"], ["鎌倉", "かまくら"]],
        ),
        ("肺炎は、肺の病気。肺臓炎とも呼ばれる。", [["肺炎", "病気", "肺臓炎"]]),
        ("バグダード（イラク）で25日（UTC+3）に会った。", []),
        ("東芝は新製品を発表。社長は「良い品だ。」と話した。", []),
        ("彼は来た。同社は伸びた。同社は強い。", []),
        ("", []),
    ],
)
def test_chains(text, chains):
    assert resolve_texts(Document("a", text)) == chains


def test_names_with_one_target_corefer():
    anchors = [Span(0, 2, "アメリカ合衆国"), Span(3, 7, "アメリカ合衆国")]
    assert resolve_texts(Document("a", "米国とアメリカ", anchors=anchors)) == [["米国", "アメリカ"]]


def test_gold_mentions_are_clustered_independently_of_their_chains():
    text, spans = "鈴木宗男が来た。鈴木氏は犬と犬を見た。", [(0, 4), (8, 11), (12, 13), (14, 15), (16, 17)]
    for chains in ([[Mention(*span) for span in spans]], [[Mention(*span)] for span in spans]):
        document = Document("a", text, chains=chains)
        assert resolve_texts(document, gold_mentions=True) == [["鈴木宗男", "鈴木氏"], ["犬", "犬"], ["見"]]
        assert resolve_texts(document, gold_mentions=True, baseline=True) == [
            ["鈴木宗男"],
            ["鈴木氏"],
            ["犬", "犬"],
            ["見"],
        ]


def test_resolving_sgml_replaces_only_its_coref_tags(run_coref, write_file):
    path = write_file("<doc><HL>犬</HL>、<s><coref id=7>猫</coref>&amp;と犬</s></doc>")
    assert run_coref("resolve", path).stdout == (
        '<doc><HL><COREF ID="1">犬</COREF></HL>、<s>猫&amp;と<COREF ID="2" TYPE="IDENT" REF="1">犬</COREF></s></doc>'
    )


def test_plain_text_needs_no_option(run_coref, write_file):
    path = write_file("日本銀行と日銀", "記事.txt")
    assert '<COREF ID="2" TYPE="IDENT" REF="1">日銀</COREF>' in run_coref("resolve", path).stdout
    assert run_coref("resolve", path, "--gold-mentions").exit_code == 2


@given(
    st.lists(
        st.sampled_from([*"（）、。「」・ \n\u200b㍿彼はを同社氏1A", "鈴木", "宗男", "すずき", "ブッシュ", "である"])
    )
)
def test_any_text_gives_chains_that_sgml_can_represent(parts):
    document = resolve_document(Document("a", "".join(parts)))
    mentions = [mention for chain in document.chains for mention in chain]
    assert all(0 <= item.start < item.end <= len(document.text) for item in mentions)
    assert render_sgml(document).count("</COREF>") == len(set(mentions))


@pytest.mark.parametrize(
    "text",
    [
        "SVGでは<text>を使う。日本銀行と日銀",
        "<text>は要素である。日本銀行と日銀",
        "<text>日本銀行と日銀</text>",
        "例:\n<doc>\n<txt>本文</txt>\n</doc>\n日本銀行と日銀",
        "<coref>タグ。日本銀行と日銀",
        "{注} 日本銀行と日銀",
        "機種:\nEOS\n日本銀行と日銀",
    ],
)
def test_plain_text_that_quotes_markup_is_unchanged(run_coref, write_file, read_source, text):
    for output_format in ("sgml", "jsonl"):
        (document,) = read_source(run_coref("resolve", write_file(text, "input"), "--to", output_format).stdout)
        assert document.text == text
        assert ["日本銀行", "日銀"] in [[text[item.start : item.end] for item in chain] for chain in document.chains]
