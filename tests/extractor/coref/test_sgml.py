from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.coref.documents import WarningCounts
from extractor.coref.formats import validate_file
from extractor.coref.io.sgml_reader import parse_sgml
from extractor.coref.io.sgml_writer import render_sgml
from extractor.corpus.document import Document, Mention
from extractor.errors import WikianchorError

KEY = Path(__file__).with_name("muc-key.sgml").read_text()
IRREGULAR = (
    "<!-- <COREF> -->preamble\r\n<doc>\r\n<DocNo> 甲 </DocNo>\r\n<HL>AT&T &amp; <coref id=9 ref='2' type=ident>\r\n"
    '彼</coref></HL>\r\n<TXT>\r\n<p><s>1 < 2 <COREF  ID = "2"\r\n NOTE="a>b" MIN="鈴木|宗男">鈴木宗男氏</COREF></s>\r\n'
    "</TXT>\r\n</doc>\r\n\r\n<DOC ID='乙'><COREF ID=\"2\">P&Q</COREF></DOC>trailer"
)
VERSION_1 = (
    '<COREF ID="1">Ford</COREF> said <COREF ID="2" TYPE="IDENT" REF="1">it</COREF> shut '
    '<COREF ID="3" TYPE="PT-WH" REF="1">a plant</COREF>.'
)


def get_chain_texts(document):
    return [[document.text[mention.start : mention.end] for mention in chain] for chain in document.chains]


def test_nested_tags_and_min(read_source):
    (document,) = read_source(KEY)
    assert document.id == "1"
    assert document.text.startswith("Harbor Mills,") and document.text.endswith("in May.")
    assert get_chain_texts(document) == [
        ["Harbor Mills, a paper maker,", "a paper maker", "it", "the company"],
        ["an engineer from P&Q", "She"],
    ]
    assert document.chains[0][1].minimal == ((22, 27),)


def test_irregular_sgml_is_read_and_written_back_unchanged(read_source):
    documents = read_source(IRREGULAR)
    assert [(document.id, document.text) for document in documents] == [
        ("甲", "AT&T & \n彼\n1 < 2 鈴木宗男氏"),
        ("乙", "P&Q"),
    ]
    assert get_chain_texts(documents[0]) == [["\n彼", "鈴木宗男氏"]]
    assert "".join(map(render_sgml, documents)) == IRREGULAR


@pytest.mark.parametrize(
    ("head", "phrase", "spans"),
    [
        ("he", "the man he saw", ((8, 10),)),
        ("New York", "in New\n  York", ((3, 13),)),
        ("a|b", "a b", ((0, 1), (2, 3))),
    ],
)
def test_min_offsets(read_source, head, phrase, spans):
    assert read_source(f'<COREF ID="1" MIN="{head}">{phrase}</COREF>')[0].chains[0][0].minimal == spans


@pytest.mark.parametrize(
    ("source", "expected", "is_fatal"),
    [
        ("<COREF ID=1>a</COREF>\n <COREF ID=1>b</COREF>", "2:2: duplicate ID '1'", True),
        ("あい<COREF ID=1 TYPE=IDENT REF=7>a</COREF>", "1:3: dangling reference", True),
        ("<s><COREF ID=1>a</s></COREF>", "1:17: crossing tags", False),
        ("<COREF ID=1><s>a</COREF></s>", "1:25: crossing tags", False),
        ('\r\n\r\n<COREF ID=1 MIN="b">a</COREF> b', "3:1: MIN 'b' is outside its phrase", False),
        (VERSION_1, "1:84: version 2.3 forbids the type 'PT-WH'", False),
        (VERSION_1.replace("PT-WH", "IDNET"), "1:84: version 2.3 forbids the type 'IDNET'", True),
        ("<COREF ID=1>a", "1:1: this COREF is never closed", True),
        ("<TXT>a</COREF>", "1:7: </COREF> has no opening tag", True),
        ('<COREF ID="1>a', "1:1: malformed COREF tag", True),
        ("<COREF>a</COREF>", "1:1: COREF has no ID", True),
        ("<COREF ID=1 id=2>a</COREF>", "1:1: the attribute ID is given twice", True),
        ("<COREF ID=1></COREF>", "1:1: COREF marks no text", True),
        ("<COREF ID=1 STATUS=MAYBE>a</COREF>", "1:1: unknown status", True),
        ("<COREF ID=1 TYPE=IDENT>a</COREF>", "1:1: TYPE has no REF", False),
        ("<COREF ID=1 TYPE=IDENT REF=1>a</COREF>", "1:1: mention '1' refers to itself", False),
        (f"<COREF ID=1 MIN={'a' * 1001}>a</COREF>", "1:1: MIN is longer than 1,000", True),
        ("<DOC>a", "1:1: this DOC is never closed", True),
        ("<DOC></DOC><COREF ID=1>", "1:12: COREF tag outside every DOC", True),
        ("<TXT><!-- a", "1:6: this comment is never closed", True),
        ("<COREF ID=1>" * 101 + "a" + "</COREF>" * 101, "1:1201: COREF tags are nested more than 100 deep", True),
    ],
)
def test_diagnostics_have_locations_and_only_fatal_ones_stop_reading(
    write_file, read_source, source, expected, is_fatal
):
    path = write_file(source)
    (diagnostic,) = validate_file(path)
    assert diagnostic.startswith(f"{path}:{expected}")
    if is_fatal:
        with pytest.raises(WikianchorError, match=expected):
            read_source(source)
    else:
        assert read_source(source)[0].chains


def test_validation_follows_the_version(run_coref, write_file):
    path = write_file(VERSION_1)
    assert run_coref("validate", path).exit_code == 1
    assert run_coref("validate", path, "--spec", "1").exit_code == 0


def test_version_1_is_kept_or_reduced_with_a_report(run_coref, write_file, read_source):
    path = write_file(VERSION_1)
    kept, reduced = run_coref("convert", path), run_coref("convert", path, "--ident-only")
    assert (kept.stdout, kept.stderr) == (VERSION_1, "")
    assert reduced.stdout == VERSION_1.replace('<COREF ID="3" TYPE="PT-WH" REF="1">a plant</COREF>', "a plant")
    assert "PT-WH links dropped: 1" in reduced.stderr


def test_dropping_a_tag_does_not_turn_text_into_markup(read_source):
    (document,) = read_source("<TXT><COREF ID=1>a</COREF> <COREF ID=2 TYPE=PT-WH REF=1><b</COREF>>")
    assert read_source(render_sgml(document))[0].text == "a <b>"


def test_hobbs_notation(read_source, write_file):
    source = (
        "1. FORD 2. SAID\n3. IT 4. SET-UP 5. PLANTS.\n1. ONE 2. OPENED\n(Ident 1.3 1.1) (sub 2.1 1.5)\n(l-obj 1.5 1.4)"
    )
    warnings = WarningCounts()
    (document,) = read_source(source, warnings=warnings)
    assert (document.text, get_chain_texts(document)) == ("FORD SAID IT SET-UP PLANTS.\nONE OPENED", [["FORD", "IT"]])
    assert +warnings == {"SUB links dropped": 1, "L-OBJ links dropped": 1, "mentions dropped with their only links": 3}
    assert validate_file(write_file(source)) == []
    diagnostics = validate_file(write_file("1. A 2. B 4. C\n(Ident 1.2 3.1)\n(Ident 1.2"))
    assert [diagnostic.split(":", 1)[1][:14] for diagnostic in diagnostics] == [
        "1:11: expected",
        "2:1: dangling ",
        "3:1: expected ",
    ]


def test_crossing_mentions_cannot_be_written():
    with pytest.raises(WikianchorError, match="'abc' and 'bcd'"):
        render_sgml(Document("a", "abcd", chains=[[Mention(0, 3)], [Mention(1, 4)]]))


FRAGMENTS = st.sampled_from(
    [
        *"<>\"'=&;/\r\n あ1",
        "<COREF ID=1>",
        "<coref id=2 ref=1 min=あ>",
        "</COREF>",
        "<DOC>",
        "</DOC>",
        "<TXT>",
        "</TXT>",
        "<DOCNO>",
        "</DOCNO>",
        "<!--",
        "-->",
        "&amp;",
        "&#0;",
        "&#xD800;",
        "&#9999999;",
        "<s>",
        "</s>",
    ]
)


@given(st.lists(FRAGMENTS, max_size=30).map("".join))
def test_any_source_is_parsed_without_loss(source):
    parsed = parse_sgml(source)
    assert "".join(render_sgml(document) for document, _ in parsed) == source
    for document, graph in parsed:
        assert all(0 <= item.start <= item.end <= len(document.text) for item in graph.mentions.values())


@given(*[st.lists(FRAGMENTS, max_size=5).map("".join)] * 3)
def test_any_text_round_trips(before, inside, after):
    text = f'{before}名|"{inside}{after}'
    start, end = len(before), len(text) - len(after)
    chain = [Mention(start, end, ((start, start + 3),), optional=True), Mention(start, start + 1)]
    ((document, graph),) = parse_sgml(render_sgml(Document("<a&b>", text, chains=[chain])))
    assert (document.id, document.text, graph.validate("2.3")) == ("<a&b>", text, [])
    assert graph.build_chains(WarningCounts()) == [chain]
