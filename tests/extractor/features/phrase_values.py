"""The expected value of each feature that describes a phrase, whatever its target."""

import re
import statistics

from extractor.candidates.mentions import IN_NAME, ISOLATED
from extractor.languages.token_classes import CLOSING, FULL_STOP, LINE_BREAK, OPENING, PREFIX, PROPER_NOUN


def get_word_rate(row, offset, kind):
    """Return a count of the token at `offset` over its articles + 1."""
    counts, word = row.wiki.counts, row.document.words[offset]
    if not counts.with_word.get(word):
        return 0
    count = {
        "before": len(counts.before_link[word]),
        "after": len(counts.after_link[word]),
        "prefix": sum(phrase != word and phrase.startswith(word) for phrase in counts.phrases) * (len(word) <= 8),
        "suffix": sum(phrase != word and phrase.endswith(word) for phrase in counts.phrases) * (len(word) <= 8),
    }[kind]
    return count / (len(counts.with_word[word]) + 1)


def get_longest_match(row, token):
    keys = [key for start, _, key in row.document.matches if start == token]
    return row.wiki.get_smoothed_keyphraseness(keys[-1]) if keys else 0


def list_present(row):
    return row.wiki.counts.find_cooccurring(row.key, {key for *_, key in row.document.matches})


def compute_mean_pair_lift(row):
    counts = row.wiki.counts
    values = [counts.compute_pair_keyphraseness(row.key, other) for other in list_present(row)]
    return statistics.mean(values) - counts.compute_keyphraseness(row.key) if values else 0


def compute_nearby_keyphraseness(row):
    low, high = max(row.start - 12, 0), min(row.end + 12, len(row.document.words) - 1)
    return statistics.mean(get_longest_match(row, token) for token in range(low + 1, high + 1))


def split_text(row):
    """Return the text before the mention, and the text from its start on."""
    start = row.document.spans[row.start][0]
    return row.document.text[:start], row.document.text[start:]


def list_classes_since(row, *boundaries):
    classes = row.document.classes[: row.start]
    return classes[max((index + 1 for index, value in enumerate(classes) if value in boundaries), default=0) :]


def count_brackets(row):
    classes = list_classes_since(row, LINE_BREAK)
    return classes.count(OPENING) - classes.count(CLOSING)


VALUES = {
    "keyphraseness": lambda row: row.wiki.counts.compute_keyphraseness(row.key),
    "pre_anchor": lambda row: row.wiki.counts.compute_pre_anchor(row.document.words[row.start - 1]),
    "post_anchor": lambda row: row.wiki.counts.compute_post_anchor(row.document.words[row.end]),
    "conditional_keyphraseness": lambda row: row.wiki.counts.compute_conditional_keyphraseness(
        row.key, row.document.text
    ),
    "mean_pair_lift": compute_mean_pair_lift,
    "companion_share": lambda row: (
        len(list_present(row)) / max(len(row.wiki.counts.find_cooccurring(row.key, row.wiki.known)), 1)
    ),
    "in_headline": lambda row: row.key in row.document.headline,
    "nearby_keyphraseness": compute_nearby_keyphraseness,
    "smoothed_keyphraseness": lambda row: row.wiki.get_smoothed_keyphraseness(row.key),
    "anchor_count": lambda row: row.wiki.counts.anchor_count[row.key],
    "anchor_docs": lambda row: len(row.wiki.counts.linking[row.key]),
    "text_share": lambda row: row.wiki.text_docs[row.key] / len(row.wiki.pages),
    "is_title": lambda row: row.key in {title.casefold() for title in [*row.wiki.titles, *row.wiki.redirects]},
    "rarest_word": lambda row: (
        min(len(row.wiki.counts.with_word[word]) for word in row.document.words[row.start : row.end])
        / len(row.wiki.pages)
    ),
    "mentions": lambda row: len(row.mentions),
    "free_mentions": lambda row: sum(nesting != IN_NAME for *_, nesting in row.mentions),
    "lone_mentions": lambda row: sum(nesting == ISOLATED for *_, nesting in row.mentions),
    "position": lambda row: len(split_text(row)[0]),
    "spread": lambda row: (
        (row.document.spans[row.mentions[-1][0]][0] - len(split_text(row)[0])) / len(row.document.text)
    ),
    "document_length": lambda row: len(row.document.text),
    "length": lambda row: len(row.surface),
    "words": lambda row: row.end - row.start,
    "first_class": lambda row: row.document.classes[row.start],
    "last_class": lambda row: row.document.classes[row.end - 1],
    "first_script": lambda row: row.document.scripts[row.start],
    "last_script": lambda row: row.document.scripts[row.end - 1],
    "proper_words": lambda row: sum(value >= PROPER_NOUN for value in row.document.classes[row.start : row.end]),
    "joiners": lambda row: sum(value < PREFIX for value in row.document.classes[row.start : row.end]),
    "class_before": lambda row: row.document.classes[row.start - 1],
    "class_after": lambda row: row.document.classes[row.end],
    "class_2_before": lambda row: row.document.classes[row.start - 2] if row.start > 1 else LINE_BREAK,
    "class_2_after": lambda row: [*row.document.classes, LINE_BREAK][row.end + 1],
    "line_length": lambda row: len(split_text(row)[0].rpartition("\n")[2] + split_text(row)[1].partition("\n")[0]),
    "line_offset": lambda row: len(split_text(row)[0].rpartition("\n")[2]),
    "outer_keyphraseness": lambda row: max(
        (
            row.wiki.get_smoothed_keyphraseness(key)
            for start, end, key in row.document.matches
            if start < row.start < end or start < row.end < end
        ),
        default=0,
    ),
    "inner_keyphraseness": lambda row: max(
        (get_longest_match(row, token) for token in range(row.start + (row.key in row.wiki.known), row.end)), default=0
    ),
    "first_begins": lambda row: get_word_rate(row, row.start, "prefix"),
    "last_ends": lambda row: get_word_rate(row, row.end - 1, "suffix"),
    "next_ends": lambda row: get_word_rate(row, row.end, "suffix"),
    "previous_begins": lambda row: get_word_rate(row, row.start - 1, "prefix"),
    "first_pre_anchor": lambda row: get_word_rate(row, row.start, "before"),
    "last_post_anchor": lambda row: get_word_rate(row, row.end - 1, "after"),
    "first_post_anchor": lambda row: get_word_rate(row, row.start, "after"),
    "last_pre_anchor": lambda row: get_word_rate(row, row.end - 1, "before"),
    "script_before": lambda row: row.document.scripts[row.start - 1],
    "script_after": lambda row: row.document.scripts[row.end],
    "line_remainder": lambda row: row.document.classes[row.end :].index(LINE_BREAK),
    "line_number": lambda row: split_text(row)[0].count("\n"),
    "lines_to_end": lambda row: split_text(row)[1].count("\n"),
    "sentence_offset": lambda row: len(list_classes_since(row, LINE_BREAK, FULL_STOP)),
    "bracket_depth": count_brackets,
    "space_before": lambda row: split_text(row)[0].endswith(" "),
    "space_after": lambda row: split_text(row)[1].removeprefix(row.surface).startswith(" "),
    "whole_line_mentions": lambda row: len(re.findall(f"(?mi)^{re.escape(row.surface)}$", row.document.text)),
    "next_is_honorific": lambda row: row.document.words[row.end] == "氏",
    "splits_word": lambda row: row.document.continues_name[row.start] + row.document.continues_name[row.end],
}
