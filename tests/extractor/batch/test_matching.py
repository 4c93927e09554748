"""In these texts, «» marks a link that `link` added and ‹› an identical link by the author."""

import random
import re

import pytest

from extractor.batch.undo.matching import match_record, update_record
from extractor.batch.undo.records import LinkSpan, build_record
from extractor.file_io.splicing import Edit

FIRST, LINKED, LAST = "最初の段落です。", "東海道新幹線は«東京駅»を出た。", "最後に天気の話をする。"
DOCUMENT = f"{FIRST}\n\n{LINKED}\n\n{LAST}\n"


def parse_marks(marked):
    spans = [
        LinkSpan(len(expand_marks(marked[: match.start()])), "[[", match[1], "]]")
        for match in re.finditer("«(.*?)»", marked)
    ]
    return expand_marks(marked), spans


def expand_marks(marked):
    return re.sub("[»›]", "]]", re.sub("[«‹]", "[[", marked))


def assert_tracked(original, edited):
    text, expected = parse_marks(edited)
    assert match_record(build_record(*parse_marks(original), None), text).added == expected


@pytest.mark.parametrize(
    "edited",
    [
        DOCUMENT,
        DOCUMENT.replace("\n", "\r\n"),
        f"{LAST}\n{LINKED}\n{FIRST}",
        f"私は‹東京駅›が好きだ。\n{DOCUMENT}また‹東京駅›で会おう。",
        DOCUMENT.replace("を出た。", "に着いた。昨日も‹東京駅›にいた。"),
        DOCUMENT.replace("東海道新幹線は", "‹東京駅›の話。のぞみが"),
        DOCUMENT.replace(LINKED, "ようやく«東京駅»に到着。"),
        DOCUMENT + LINKED.replace("«", "‹").replace("»", "›"),
        DOCUMENT.replace("«東京駅»", "東京駅") + "バスも‹東京駅›を出た直後だ。",
        DOCUMENT.replace(LINKED, "") + "私は‹東京駅›が好きだ。",
        DOCUMENT.replace("«東京駅»", "[[東京駅 (JR)|東京駅]]"),
        f"{FIRST}\n\n> 東海道\n> 新幹線は«東京駅»\n> を出た。",
    ],
)
def test_added_links_are_tracked_through_edits(edited):
    assert_tracked(DOCUMENT, edited)


def test_an_identical_link_that_the_author_wrote_earlier_is_kept():
    assert_tracked(f"例: ‹東京駅›を出た。\n{DOCUMENT}", f"{DOCUMENT}例: ‹東京駅›を出た。")
    assert_tracked(f"新幹線は‹東京駅›を出た。\n{DOCUMENT}", "新幹線は‹東京駅›を出た。")


def test_random_line_edits():
    generator = random.Random(0)

    def generate_line(marks):
        left, right = ("".join(chr(generator.randrange(0x4E00, 0x4F00)) for _ in range(12)) for _ in range(2))
        return f"{left}{marks[0]}{generator.choice(['東京駅', '猫'])}{marks[1]}{right}"

    for line_count in [*range(1, 30), 300]:
        lines = [generate_line(generator.choice(["«»", "«»", "‹›"])) for _ in range(line_count)]
        edited = [line for line in lines if generator.random() < 0.9]
        edited = [generator.choice([line, line + "追記", "前置き" + line[3:]]) for line in edited]
        edited += [generate_line("‹›") for _ in range(3)]
        generator.shuffle(edited)
        assert_tracked("\n".join(lines), "\n".join(edited))


def test_a_later_run_extends_the_record():
    record = build_record(*parse_marks(DOCUMENT), None)
    text = expand_marks("追記。" + DOCUMENT)
    edits = [Edit(0, 0, "[["), Edit(2, 2, "]]")]
    assert update_record(record, text, edits, None).added_spans == parse_marks("«追記»。" + DOCUMENT)[1]
