import random
from itertools import pairwise

import pytest

from extractor.arrays import encode_code_points
from extractor.site import JAPANESE_WIKIPEDIA
from extractor.wikitext import map_source, parse
from extractor.wikitext.grammar import compile_grammar, load_data, split_names
from extractor.wikitext.instructions import MAX_INSTRUCTIONS_PER_CHARACTER
from extractor.wikitext.matching import match_delimiters
from extractor.wikitext.traversal import traverse_page

FRAGMENTS = [
    *"[]{}|<>/&;#:*='_!-%(), \n\r\t\0aあ𠮷\ud800\u3000",
    *["[[", "]]", "{{", "}}", "\n{|", "\n|}", "<!--", "-->", "''", "__", "\n==", "&amp;", "&#x", "&#10;", "[http://"],
    *[
        "[[File:",
        "[[猫|",
        "{{lang|en|",
        "{{仮リンク|",
        "{{読み仮名|",
        "{{ul|",
        "{{!}}",
        "{{formatnum:",
        "{{convert|1|-|",
        "[{{a}}",
        "|]]",
        "%E5%B1%B1",
        "＿＿",
        "label=",
        "<br/>",
    ],
    *[
        f"<{slash}{tag}>"
        for slash in ("", "/")
        for tag in ("ref", "nowiki", "table", "rt", "ruby", "code", "b", "x", "h2")
    ],
]


def check_offsets(source):
    page, mapped = parse(source), map_source(source)
    assert mapped.text == page.text == page.text.strip()
    edges = [0]
    for start, end, target in zip(page.link_starts, page.link_ends, page.link_targets, strict=True):
        label = page.text[start:end]
        assert target and label and label == label.strip()
        edges += [start, end]
    assert all(first <= second for first, second in pairwise([*edges, len(page.text)]))
    offsets, lengths = mapped.source_offsets.tolist(), mapped.source_lengths.tolist()
    for character, offset, length in zip(page.text, offsets, lengths, strict=True):
        assert 0 <= offset <= offset + length <= len(source)
        assert length != 1 or source[offset] == character or character == " "


def test_random_markup_keeps_offsets_in_range():
    rng = random.Random(0)
    for _ in range(5000):
        check_offsets("".join(rng.choices(FRAGMENTS, k=rng.randint(0, 30))))


# Quadratic time on any of these would exceed the timeout, and recursion would overflow the stack.
@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        *[
            (unit, "")
            for unit in [
                "あ|",
                "{{",
                "[[",
                "<ref>",
                "<ref ",
                "<nowiki>",
                "[http://",
                "\n{|",
                "&",
                "_",
                ":",
                "<rt>",
                "<a",
                "[{{",
            ]
        ],
        ("{{", "}}"),
        ("[[a|", "]]"),
        ("[[", "]]"),
        ("{{lang|en|", "}}"),
        ("{{仮リンク|", "}}"),
        ("{{small|\n=", "}}"),
        ("[[a", "}}\n|}"),
        ("[[a%41", "|]]"),
        ("[[a(", ")|]]"),
        ("{{convert|1|-|", "|m}}"),
        ("[{{a}} ", "]"),
    ],
)
def test_long_and_deep_markup(opening, closing):
    page = parse("[[ファイル:a|" + opening * 300_000 + closing * 300_000 + "\n\n[[山]]")
    assert page.link_targets[-1] == "山"
    assert page.text[page.link_starts[-1] : page.link_ends[-1]] == "山"


def test_many_distinct_unclosed_tags():
    assert parse("".join(f"<t{index}></u{index}>" for index in range(200_000)) + "[[山]]").link_targets == ["山"]


def test_every_template_rule_fits_the_instruction_capacity():
    grammar = compile_grammar(JAPANESE_WIKIPEDIA)
    for name in split_names(" ".join(names for rules in load_data("templates").values() for names in rules.values())):
        for arguments in ["|a" * count for count in range(10)] + ["|1|x" * count + "|1|m" for count in range(10)]:
            source = encode_code_points("{{" + name + arguments + "}}")
            instructions = traverse_page(source, match_delimiters(source, grammar.names), *grammar)
            assert instructions[0, 0] <= MAX_INSTRUCTIONS_PER_CHARACTER * len(source)
