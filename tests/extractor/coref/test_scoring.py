import json
from itertools import combinations, permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.coref.metrics.assignment import find_best_assignment
from extractor.coref.metrics.chain_metrics import ChainOverlap, count_non_coreference_links
from extractor.coref.scoring import score
from extractor.corpus.document import Document, Mention
from extractor.errors import WikianchorError
from extractor.metrics import PrecisionRecall

KEY, RESPONSE = (Path(__file__).with_name(f"muc-{side}.sgml") for side in ("key", "response"))


def format_conll(words, cells, name="a"):
    rows = "".join(f"{name} 0 0 {word} {cell}\n" for word, cell in zip(words.split(), cells.split(), strict=True))
    return f"#begin document ({name}); part 000\n{rows}#end document\n"


def test_all_cases_of_the_reference_scorer(run_coref, shared_data):
    directory = shared_data / "coref" / "conll-scorer-tests"
    result_count = 0
    for case in json.loads((directory / "expected.json").read_text()):
        files = (directory / "test" / case[side] for side in ("key_file", "response_file"))
        scores = json.loads(run_coref("score", *files, "--json").stdout)
        for metric, triple in case["expected_metrics"].items():
            assert list(scores[metric].values()) == pytest.approx(triple, abs=1e-4), (case["id"], metric)
            result_count += 1
    assert result_count == 91


def test_two_annotators_match_the_reference_scorer(run_coref, shared_data):
    directory = shared_data / "coref" / "two-annotators"
    scores = json.loads(run_coref("score", directory / "worker1.conll", directory / "worker2.conll", "--json").stdout)
    for metric, expected in json.loads((directory / "reference-scorer-output.json").read_text()).items():
        assert scores[metric] == pytest.approx({name: expected[name] for name in ("recall", "precision", "f1")})


def test_heads_match_through_min(run_coref):
    scores = json.loads(run_coref("score", KEY, RESPONSE, "--json").stdout)
    assert list(scores) == ["muc", "bcub", "ceafm", "ceafe", "blanc", "conll"]
    assert scores["muc"] == pytest.approx({"recall": 2 / 4, "precision": 2 / 3, "f1": 4 / 7})
    assert scores["conll"]["f1"] == pytest.approx(sum(scores[name]["f1"] for name in ("muc", "bcub", "ceafe")) / 3)
    assert "50.00      66.67   57.14  MUC" in run_coref("score", KEY, RESPONSE).stdout


@pytest.mark.parametrize(("mention", "recall"), [("2", 2 / 3), ("3", 2 / 4)])
@pytest.mark.parametrize("attribute", ['STATUS="OPT"', "stat=opt"])
def test_an_optional_mention_counts_only_when_matched(read_source, attribute, mention, recall):
    key = read_source(KEY.read_text().replace(f'ID="{mention}"', f'ID="{mention}" {attribute}'))
    assert score(key, read_source(RESPONSE.read_text()))["muc"][:2] == pytest.approx((recall, 2 / 3))


@pytest.mark.parametrize(
    ("spans", "recall", "precision"),
    [([(2, 4)], 1, 1), ([(1, 5)], 1, 1), ([(2, 3)], 0, 0), ([(0, 4)], 0, 0), ([(2, 4), (1, 4)], 1, 0.5)],
)
def test_one_response_contains_min_within_the_phrase(spans, recall, precision):
    key = Document("a", "abcdefg", chains=[[Mention(1, 6, ((2, 4),))]])
    response = Document("a", "abcdefg", chains=[[Mention(*span)] for span in spans])
    assert score([key], [response])["ceafm"][:2] == (recall, precision)


def test_nested_phrases_with_one_head_each_get_a_match():
    key = Document("a", "abcdefg", chains=[[Mention(0, 7, ((3, 4),)), Mention(2, 5, ((3, 4),))]])
    response = Document("a", "abcdefg", chains=[[Mention(3, 4), Mention(1, 4)]])
    assert score([key], [response])["muc"].f1 == 1


def test_formats_and_white_space_may_differ(run_coref, write_file):
    as_conll = write_file(run_coref("convert", RESPONSE, "--to", "conll").stdout)
    assert run_coref("score", KEY, as_conll).stdout == run_coref("score", KEY, RESPONSE).stdout


@pytest.mark.parametrize(
    ("words", "cells"),
    [("x b c d e f", "(1) - - - - (1)"), ("a x y z e f", "(1) - - - - (1)"), ("a b c d f", "(1) - - - (1)")],
)
def test_different_text_is_rejected(read_source, words, cells):
    with pytest.raises(WikianchorError, match="different text"):
        score(read_source(format_conll("a b c d e f", "(1) - - - - (1)")), read_source(format_conll(words, cells)))


def test_a_changed_filler_word_is_reported(run_coref, write_file):
    key, response = (
        write_file(format_conll(words, "(1) - - - - (1)"), words) for words in ("a b c d e f", "a xx c d e f")
    )
    result = run_coref("score", key, response, "--json")
    assert json.loads(result.stdout)["muc"]["f1"] == 1
    assert "differ in the response: 1" in result.stderr


def test_documents_pair_by_id_and_none_may_be_missing(read_source):
    one, other = format_conll("a b", "(1) (1)", "one"), format_conll("c d e", "(1) - (1)", "other")
    assert score(read_source(one + other), read_source(other + one))["conll"].f1 == 1
    with pytest.raises(WikianchorError, match="'other' is only in the key"):
        score(read_source(one + other), read_source(one))


def test_agreement_of_three_annotators(run_coref, write_file):
    cells = ["(1) (1) (1)", "(1) (1) (1)", "(1) (1) -"]
    paths = [write_file(format_conll("a b c", item), f"{number}.conll") for number, item in enumerate(cells)]
    report = json.loads(run_coref("agree", *paths, "--json").stdout)
    assert [pair["muc"]["recall"] for pair in report["pairs"]] == [1, 0.5, 0.5]
    assert (report["mean"]["recall"], report["mean"]["precision"]) == pytest.approx((2 / 3, 1))
    assert not report["consistent"]
    assert "Meets" in run_coref("agree", *paths[:2]).stdout
    assert run_coref("agree", paths[0]).exit_code == 2


def test_agreement_uses_the_documents_that_both_marked(run_coref, write_file):
    shared = format_conll("a b", "(1) (1)", "shared")
    result = run_coref(
        "agree", write_file(shared + format_conll("c", "(1)", "extra"), "one"), write_file(shared, "other")
    )
    assert "Meets" in result.stdout
    assert "only one of the two has them: 1" in result.stderr


@given(st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 3)), st.integers(1, 9)))
def test_the_assignment_equals_an_exhaustive_search(weights):
    best = max(sum(weights.get(pair, 0) for pair in enumerate(order)) for order in permutations(range(4)))
    assert sum(weights[pair] for pair in find_best_assignment(weights)) == best


@given(*[st.dictionaries(st.integers(0, 7), st.integers(0, 2))] * 2)
def test_blanc_non_coreference_link_counts_equal_an_enumeration(key, response):
    def build_chains(chain_ids):
        return [
            [mention for mention in chain_ids if chain_ids[mention] == chain_id] for chain_id in set(chain_ids.values())
        ]

    def list_non_coreference_links(chain_ids):
        return {(one, other) for one, other in combinations(sorted(chain_ids), 2) if chain_ids[one] != chain_ids[other]}

    both = len(list_non_coreference_links(key) & list_non_coreference_links(response))
    counts = count_non_coreference_links(ChainOverlap.from_chains(build_chains(key), build_chains(response)))
    assert counts == PrecisionRecall.from_counts(
        both, len(list_non_coreference_links(response)), len(list_non_coreference_links(key))
    )
