import json
import tarfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.coref.documents import WarningCounts
from extractor.coref.formats import read_corpus
from extractor.coref.io.conll_reader import parse_conll
from extractor.coref.io.conll_writer import render_conll
from extractor.coref.scoring import score
from extractor.corpus.document import Document, Mention
from extractor.errors import WikianchorError

KEY = Path(__file__).with_name("muc-key.sgml")
CONLL = """#begin document (記事); part 002
a\t2\t0\t鈴木\t(1|(2)
a\t2\t1\t宗男\t1)
a\t2\t2\tは\t-

a\t2\t0\tNew\t(3
a\t2\t1\tYork\t3)
a\t2\t2\t彼\t(1)
#end document
"""
KNP = """# S-ID:w1-00-01 括弧削除
* 1D
+ 1D
滑走 かっそう 滑走 名詞 6 サ変名詞 2 * 0 * 0 NIL
+ 2D
路 ろ 路 名詞 6 普通名詞 1 * 0 * 0 NIL
は は は 助詞 9 副助詞 2 * 0 * 0 NIL
* -1D
+ -1D <rel type="=構" target="路" sid="w1-00-01" id="1"/><rel type="=≒" target="滑走" sid="w1-00-01" id="0"/>
道 みち 道 名詞 6 普通名詞 1 * 0 * 0 NIL
だ だ だ 判定詞 4 * 0 判定詞 25 基本形 2 NIL
EOS
# S-ID:w1-00-02 括弧始:（ 括弧終:） 括弧位置:3
* -1D
+ -1D <rel type="=" target="路" sid="w1-00-01" id="1"/>
runway runway runway 名詞 6 普通名詞 1 * 0 * 0 NIL
EOS
"""


def get_chain_texts(document):
    return [[document.text[mention.start : mention.end] for mention in chain] for chain in document.chains]


def test_conll_text_and_chains(read_source):
    (document,) = read_source(CONLL)
    assert (document.id, document.text) == ("記事; part 002", "鈴木宗男は\nNew York彼")
    assert get_chain_texts(document) == [["鈴木宗男", "彼"], ["鈴木"], ["New York"]]
    assert read_source(render_conll(document, WarningCounts())) == [document]


def test_knp_parentheticals_are_reinserted(read_source):
    warnings = WarningCounts()
    (document,) = read_source(KNP, warnings=warnings)
    assert (document.text, get_chain_texts(document)) == ("滑走路（runway）は道だ", [["滑走路", "runway", "道"]])
    assert document.chains[0][0].minimal == ((2, 3),)
    assert +warnings == {"near-identity (≒) links dropped": 1}


@pytest.mark.parametrize("source", [CONLL, KNP, KEY.read_text()], ids=["conll", "knp", "sgml"])
@pytest.mark.parametrize(
    ("transform", "encoding"),
    [
        (lambda source: "\ufeff" + source, "utf-8"),
        (lambda source: source.replace("\n", "\r\n"), "utf-8"),
        (lambda source: source.replace("\n", "\r"), "utf-8"),
        (lambda source: source.replace(">\n<", "> \n<"), "utf-8"),
        (lambda source: f"\n\n{source}\n\n", "utf-8"),
        (lambda source: source.replace("\t", "   ").rstrip(), "cp932"),
        (lambda source: source, "utf-16"),
    ],
)
def test_encoding_and_whitespace_variants_read_the_same(write_file, read_source, source, transform, encoding):
    (expected,) = read_source(source)
    (actual,) = read_corpus(write_file(transform(source), "記事 一", encoding), encoding)
    assert (actual.id, actual.text, actual.chains) == (expected.id, expected.text, expected.chains)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (CONLL.replace("\t1)", "\t-"), "file:9: the mention `(1` from line 2 is never closed"),
        (CONLL.replace("\t(3", "\t-"), "file:7: `3)` closes a mention that was never opened"),
        (CONLL.replace("\t-", "\tNNP"), "file:4: the last column should look like"),
        (CONLL.removesuffix("#end document\n"), "may be truncated"),
        (CONLL * 2, "was used before"),
        (KNP.removesuffix("EOS\n"), "may be truncated"),
        (KNP.replace("* 1D", "oops"), "not valid KNP"),
        (KNP.replace("runway runway runway", "#"), "not valid KNP"),
        ('{"text": "a", "chains": [[[0, 5]]]}', "line 1"),
        ("just text", "is not COREF SGML"),
        ("", "is empty"),
    ],
)
def test_invalid_input_is_reported_and_the_output_is_unchanged(run_coref, write_file, source, message):
    out = write_file("original", "out.jsonl")
    result = run_coref("convert", write_file(source), "-o", out)
    assert (result.exit_code, out.read_text()) == (1, "original")
    assert message in result.stderr


def test_sgml_through_json_lines_keeps_everything(run_coref, tmp_path):
    run_coref("convert", KEY, "-o", tmp_path / "key.jsonl")
    run_coref("convert", tmp_path / "key.jsonl", "-o", tmp_path / "key.sgml")
    (before,), (after,) = read_corpus(KEY), read_corpus(tmp_path / "key.sgml")
    assert (after.id, after.text, after.chains) == (before.id, before.text, before.chains)


def test_conll_reports_what_it_cannot_represent(run_coref):
    assert "MIN strings dropped, as CoNLL has none: 4" in run_coref("convert", KEY, "--to", "conll").stderr
    with pytest.raises(WikianchorError, match="crosses another mention"):
        render_conll(Document("a", "a b c", chains=[[Mention(0, 3), Mention(2, 5)]]), WarningCounts())


@pytest.mark.parametrize(
    ("text", "pretokenized", "words"),
    [
        ("The U.S. firm's\nchief left. Why?", False, "The U.S. firm 's chief left . / Why ?"),
        ("東京に行く。\n見出し\n本文", False, "東京 に 行く 。 / 見出し / 本文"),
        ("Mr. X's\n東京に", True, "Mr. X's / 東京に"),
    ],
)
def test_words_and_sentences_for_conll(text, pretokenized, words):
    rows = render_conll(Document("a", text), WarningCounts(), pretokenized=pretokenized).splitlines()[1:-2]
    assert " ".join(row.split("\t")[3] if row else "/" for row in rows) == words


def test_a_directory_is_one_corpus(write_file):
    for name in ("b.sgml", "a.sgml", ".hidden"):
        path = write_file("<COREF ID=1>a</COREF>", f"corpus/{name}")
    assert [document.id for document in read_corpus(path.parent)] == ["a", "b"]


@given(st.lists(st.sampled_from(["a (1", "a 1)", "b\t(2)|(1", "あ 1)1)", "", "#", "a -", "(", "#end document"])))
def test_any_conll_is_read_or_rejected(lines):
    try:
        documents = parse_conll("\n".join(["#begin document a", *lines, "#end document"]), "file")
    except WikianchorError as error:
        assert str(error).startswith("file:")
        return
    for document in documents:
        assert all(0 <= item.start < item.end <= len(document.text) for chain in document.chains for item in chain)


@pytest.mark.parametrize("scheme", ["gum", "ontogum"])
def test_english_news_round_trips_through_each_format(run_coref, shared_data, tmp_path, scheme):
    with tarfile.open(shared_data / "coref" / "gum-news.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    path = tmp_path / "gum-news" / "coref" / scheme / "conll"
    original = read_corpus(path)
    assert len(original) == 24
    for name in ("a.jsonl", "b.conll", "c.conllu"):
        assert run_coref("convert", path, "-o", tmp_path / name, "--pretokenized").exit_code == 0
        path = tmp_path / name
        assert all(item.f1 == 1 for item in score(original, read_corpus(path)).values())


@pytest.mark.parametrize(
    "generate_source",
    [
        lambda depth: "#begin document a\n" + "a (1\n" * depth + "a 1)\n" * depth + "b (1)\n#end document\n",
        lambda depth: json.dumps({"text": "ab", "chains": [[[0, 1]]] * depth + [[[1, 2]]]}),
        lambda depth: json.dumps({"text": "a" * 300, "anchors": [[start, start + depth] for start in range(150)]}),
    ],
)
def test_nesting_depth_is_limited(write_file, generate_source):
    assert len(read_corpus(write_file(generate_source(100), "at the limit"))) == 1
    with pytest.raises(WikianchorError, match=r"too deep.* nested more than 100 deep\.$"):
        read_corpus(write_file(generate_source(101), "too deep"))


@pytest.mark.parametrize("separator", [" ", "\t"])
@pytest.mark.parametrize("prefix", [[], ["d", "0", "0"], ["#d", "0", "0"]])
def test_conll_words_may_start_with_a_hash(read_source, separator, prefix):
    rows = [separator.join([*prefix, *row]) for row in (["#春", "(1)"], ["#", "-"], ["#夏", "-"], ["春", "(1)"])]
    comments = ["# a comment", "# text = 春 (spring)", "#"]
    (document,) = read_source("\n".join(["#begin document d", *comments, *rows, "#end document"]))
    assert (document.text, get_chain_texts(document)) == ("#春# #夏春", [["#春", "春"]])


def test_conll_keeps_its_other_columns(run_coref, write_file):
    rows = [f"d\t0\t{index}\t{word}\t名詞\t*\t-\t-\t-\t話者\t*\t" for index, word in enumerate(["犬", "と", "犬"])]
    source = "\n".join(["#begin document (d); part 000", *(row + "-" for row in rows), "", "#end document\n"])
    assert run_coref("convert", write_file(source), "--to", "conll").stdout == source
    lines = run_coref("resolve", write_file(source), "--to", "conll").stdout.splitlines()
    assert lines[1:4] == [rows[0] + "(0)", rows[1] + "-", rows[2] + "(0)"]


@pytest.mark.parametrize(
    ("morpheme", "expected"),
    [
        ("\\  \\  \\  特殊 1 空白 6", " "),
        ("  \\  \\  特殊 1 空白 6", " "),
        ("\\␣ \\␣ \\␣ 特殊 1 空白 6", " "),
        ("a\\ b a\\ b a\\ b 名詞 6 普通名詞 1", "a b"),
        ("\\ \\ \\ 特殊 1 記号 5", "\\"),
        (";; ;; ;; 特殊 1 記号 5", ";;"),
        ("# # # 特殊 1 記号 5", "#"),
    ],
)
def test_knp_escapes(read_source, morpheme, expected):
    (document,) = read_source(
        KNP.replace(
            "runway runway runway", f"run run run 名詞 6 普通名詞 1 * 0 * 0 NIL\n{morpheme} * 0 * 0 NIL\nway way way"
        )
    )
    assert get_chain_texts(document) == [["滑走路", f"run{expected}way", "道"]]


def test_knp_diagnostics_are_skipped(read_source):
    failed_sentence = "# S-ID:w1-00-03 ERROR:Cannot make mrph\n;; Cannot make mrph\nEOS\n"
    source = ";; start\n" + KNP.replace("位置:3\n", "位置:3\n;; Too long\n# comment\n") + failed_sentence + ";; end\n"
    warnings = WarningCounts()
    assert read_source(source, warnings=warnings) == read_source(KNP)
    assert warnings["sentences skipped, as KNP gave no analysis"] == 1


def test_json_lines_keep_their_fields(run_coref, write_file):
    record = {"id": 3, "text": "犬と犬", "url": "x", "entities": [{"start": 0, "end": 1, "label": "ANIMAL"}]}
    path = write_file(json.dumps(record))
    assert json.loads(run_coref("convert", path, "--to", "jsonl").stdout) == record
    chains = [[{"start": 0, "end": 1, "text": "犬"}, {"start": 2, "end": 3, "text": "犬"}]]
    assert json.loads(run_coref("resolve", path, "--to", "jsonl").stdout) == record | {"chains": chains}
    assert "'url' fields dropped, as sgml has none: 1" in run_coref("convert", path).stderr
    assert list(json.loads(run_coref("convert", KEY, "--to", "jsonl").stdout)) == ["id", "text", "chains"]


@pytest.mark.parametrize("command", [["convert"], ["resolve"], ["view"], ["view", KEY]])
def test_no_output_replaces_an_input(run_coref, write_file, command):
    path = write_file(KEY.read_text(), "corpus/key.sgml")
    for input_path in (path, path.parent):
        result = run_coref(*command, input_path, "-o", path)
        assert (result.exit_code, "The output" in result.stderr, path.read_text()) == (1, True, KEY.read_text())
