import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.coref.chains import sort_chains
from extractor.coref.documents import WarningCounts, replace_chains
from extractor.coref.formats import read_corpus
from extractor.coref.io.conllu_reader import parse_conllu
from extractor.coref.io.conllu_writer import render_conllu
from extractor.corpus.document import Document, Mention
from extractor.errors import WikianchorError


def format_conllu(source):
    """Expand each `ID FORM MISC` row to ten columns."""
    rows = (line.split() if line[:1].isdigit() else [line] for line in source.splitlines())
    return "".join("\t".join([*row[:2], *["_"] * 7, row[2]] if len(row) > 1 else row) + "\n" for row in rows)


SPANISH = format_conllu("""# newdoc id = es
# global.Entity = eid-etype-head-other
# sent_id = 1
1 Ana Entity=(e1-person-1)
2-3 vióle _
2 vio _
3 le Entity=(e2-person-1)
4-5 al _
4 a _
5 el Entity=(e2-person-2
6 niño Entity=e2)|SpaceAfter=No
7 . _

# sent_id = 2
0.1 _ Entity=(e1-person-1)
1 Juan Entity=(e3[1/2]-person-1)
2 vino _
3 solo Bridge=e1<e3|Entity=(e3[2/2]-person-1)

# newdoc id = other
1 #tag Entity=(e4--1(e4--1)
2 b Entity=e4)(e5--1
3 c Entity=e5)

""")
JAPANESE = format_conllu("""# newdoc id = ja
# global.Entity = GRP-etype
# sent_id = ja-1
# text = 日本銀行は<text>と日銀
1 日本 Entity=(9-place)|Gloss=Japan
2 銀行 _
3 は _
4 <text> _
5 と _
6 日銀 Bridge=9<9|SpaceAfter=No

""")


def get_chain_texts(document):
    return [[document.text[mention.start : mention.end] for mention in chain] for chain in document.chains]


def test_multiword_tokens_empty_nodes_and_discontinuous_mentions(read_source):
    warnings = WarningCounts()
    first, second = read_source(SPANISH, warnings=warnings)
    assert (first.id, first.text, second.id) == ("es", "Ana vióle al niño.\nJuan vino solo", "other")
    assert get_chain_texts(first) == [["Ana"], ["le", "al niño"], ["Juan vino solo"]]
    assert first.chains[1][1].minimal == ((13, 17),)
    assert get_chain_texts(second) == [["#tag b", "#tag"], ["b c"]]
    assert [description.split()[0] for description in +warnings] == ["zero", "Bridge", "discontinuous"]


@pytest.mark.parametrize("source", [SPANISH, JAPANESE, SPANISH.replace("\n", "\r\n"), "\n" + JAPANESE.rstrip()])
def test_conversion_to_conllu_is_lossless(run_coref, write_file, tmp_path, source):
    result = run_coref("convert", write_file(source), "-o", tmp_path / "out.conllu")
    assert ((tmp_path / "out.conllu").read_bytes().decode(), result.stderr) == (source, "")


def test_resolving_changes_only_the_coreference(run_coref, write_file):
    expected = (
        JAPANESE.replace("GRP-etype", "eid-etype-head-other")
        .replace("(9-place)", "(e1--1")
        .replace("_\n3", "Entity=e1)\n3")
        .replace("Bridge=9<9", "Entity=(e1--1)")
    )
    assert run_coref("resolve", write_file(JAPANESE), "--to", "conllu").stdout == expected
    assert "sent_id" not in run_coref("resolve", write_file(JAPANESE)).stdout


def test_a_mention_inside_a_word_is_extended(read_source):
    (document,), warnings = read_source(JAPANESE), WarningCounts()
    (written,) = read_source("".join(render_conllu([replace_chains(document, [[Mention(1, 3)]])], warnings)))
    assert (get_chain_texts(written), +warnings) == ([["日本銀行"]], {"mentions extended to whole words": 1})


def test_files_without_newdoc_remain_separate_documents(run_coref, write_file, read_source):
    for name in "ab":
        path = write_file(format_conllu(f"1 {name} _").rstrip(), f"corpus/{name}.conllu")
    documents = read_source(run_coref("convert", path.parent, "--to", "conllu").stdout)
    assert [(document.id, document.text) for document in documents] == [("a", "a"), ("b", "b")]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Entity=e2)|", "", r"file:10: the mention `\(e2` is never closed"),
        ("(e2-person-2", "(e2)", "file:11: .* never opened"),
        ("(e3[2/2]-person-1)", "(e9)", "file:16: .* never closed"),
        ("(e3[1/2]-person-1)", "(e9)", "file:18: .* no first part"),
        ("(e2-person-2", "e2", "file:10: Entity should look like"),
        ("Entity=(e2-person-2", "ClusterId=c1", "CorefUD 0.x"),
        ("\t", " ", "file:4: CoNLL-U has 10 tab-separated columns"),
        ("\n\n", "\n", "expected the word ID 8, got '1'"),
    ],
)
def test_invalid_input_is_rejected(read_source, old, new, expected):
    with pytest.raises(WikianchorError, match=expected):
        read_source(SPANISH.replace(old, new))


@given(st.dictionaries(st.tuples(st.integers(0, 4), st.integers(0, 4)).map(sorted).map(tuple), st.integers(0, 2)))
def test_any_chains_round_trip_or_are_rejected(chain_indices):
    def get_offsets(chains):
        return [[mention.offsets for mention in chain] for chain in sort_chains(chains)]

    chains = [
        [Mention(2 * first, 2 * last + 1) for (first, last), value in chain_indices.items() if value == index]
        for index in range(3)
    ]
    try:
        source = "".join(render_conllu([Document("d", "a b c d e", chains=chains)], WarningCounts()))
    except WikianchorError as error:
        assert "crosses another mention" in str(error)
        return
    (document,) = parse_conllu(source, "file", WarningCounts())
    assert (document.text, get_offsets(document.chains)) == ("a b c d e", get_offsets(chains))


def test_gum_has_the_chains_of_its_conll_edition(run_coref, shared_data, tmp_path):
    with tarfile.open(shared_data / "coref" / "gum-news.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")

    def summarize_corpus(path):
        return {
            item.id: sorted(sorted("".join(text.split()) for text in chain) for chain in get_chain_texts(item))
            for item in read_corpus(tmp_path / "gum-news" / path)
        }

    actual, expected_chains = summarize_corpus("dep"), summarize_corpus("coref/gum/conll")
    # In this one document the editions differ: entities 6 and 130 are one chain in the CoNLL file.
    assert [name for name in expected_chains if actual[name] != expected_chains[name]] == ["GUM_news_questionnaire"]
    expected = "".join(path.read_text() for path in sorted((tmp_path / "gum-news" / "dep").iterdir()))
    assert run_coref("convert", tmp_path / "gum-news" / "dep", "--to", "conllu").stdout == expected
