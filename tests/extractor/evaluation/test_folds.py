"""A test article adds nothing to any count, fit or threshold of its fold."""

import io

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from extractor.evaluation import folds
from extractor.evaluation.experiments import Settings, evaluate
from extractor.evaluation.folds import split_articles, split_gold_documents
from extractor.stats.reader import StatsReader
from extractor.training.config import PRESETS
from extractor.training.documents import read_labeled_articles
from extractor.training.examples import create_examples
from extractor.training.trainer import Trainer
from tests.corpus import generate_pages
from tests.tables import write_tables

PAGES = generate_pages(seed=4, page_count=101)
UNLIMITED = 10**9


@pytest.fixture(scope="module")
def stats(tmp_path_factory):
    return write_tables(tmp_path_factory.mktemp("folds") / "stats", PAGES)


@pytest.fixture(scope="module")
def trainer(stats):
    return Trainer(stats)


def run_first_fold(stats, settings, page_ids, monkeypatch):
    """Return the thresholds of each model of the first fold, and the scores and features of its candidates."""
    thresholds, score_documents, stream = [], folds.score_documents, io.BytesIO()

    def record_thresholds(model, documents, config):
        thresholds.append((model.threshold, model.candidate_threshold))
        return score_documents(model, documents, config)

    with monkeypatch.context() as patch:
        patch.setattr(folds, "score_documents", record_thresholds)
        patch.setattr("extractor.evaluation.plan.split_articles", lambda *arguments: split_articles(*arguments)[:1])
        evaluate(stats, settings, predictions=stream)
    table = pq.read_table(stream)
    assert set(pc.cast(table["document"], "int64").to_pylist()) == set(page_ids)
    return thresholds, table.drop_columns(["label", "phrase_label"]).to_pydict()


@pytest.mark.parametrize(
    "settings",
    [Settings(folds=10), Settings(folds=3, preset="paper"), Settings(folds=4, articles=20, guess_names=True)],
    ids=["shared pairs of folds", "nested folds", "held out whole"],
)
def test_a_fold_does_not_depend_on_the_links_of_its_test_articles(stats, trainer, tmp_path, monkeypatch, settings):
    test_ids = split_articles(trainer, trainer.page_ids[: settings.articles], settings.folds, UNLIMITED)[0].test_keys
    pages = [page._replace(links=page.links[:1]) if page.page_id in test_ids else page for page in PAGES]
    (thresholds, columns), (expected_thresholds, expected_columns) = (
        run_first_fold(tables, settings, test_ids, monkeypatch)
        for tables in (stats, write_tables(tmp_path / "stats", pages))
    )
    assert thresholds == expected_thresholds and len(set(thresholds)) >= 3
    assert len(set(columns["score"])) > 5
    for name, values in expected_columns.items():
        assert columns[name] == pytest.approx(values, abs=1e-5, nan_ok=True), name  # other ids reorder the sums


@pytest.mark.parametrize(("article_count", "fold_count"), [(100, 2), (100, 7), (100, 10), (20, 5), (23, 23)])
@pytest.mark.parametrize("max_token_count", [1, 1500, UNLIMITED])
def test_every_knowledge_base_of_a_split_excludes_its_test_articles(
    trainer, article_count, fold_count, max_token_count
):
    page_ids = trainer.page_ids[:article_count]
    splits = split_articles(trainer, page_ids, fold_count, max_token_count)
    assert sorted(key for split in splits for key in split.test_keys) == sorted(page_ids)
    for split in splits:
        training_ids = [page_id for part in split.training_parts for page_id in part.page_ids]
        assert training_ids and len({*training_ids, *split.test_keys}) == len(training_ids) + len(split.test_keys)
        assert max_token_count < UNLIMITED or {*training_ids, *split.test_keys} == set(page_ids)
        assert split.held_out >= set(split.test_keys)
        assert all(part.held_out >= {*part.page_ids, *split.test_keys} for part in split.training_parts)


def test_folds_that_train_on_each_other_share_a_knowledge_base(trainer):
    splits = split_articles(trainer, trainer.page_ids, 10, UNLIMITED)
    assert len({part.held_out for split in splits for part in split.training_parts}) == 10 * 9 / 2


def test_all_folds_and_theta_rules_of_a_small_sample_share_one_pass_over_the_pairs(stats, monkeypatch):
    passes, read_pairs = [], StatsReader.read_pairs
    monkeypatch.setattr(StatsReader, "read_pairs", lambda reader: passes.append(1) or read_pairs(reader))
    results = evaluate(stats, Settings("paper", articles=20, folds=4, sweeps=True))["experiments"]["wikipedia"]
    assert len(results["theta"]) == 3
    assert len(passes) == len(results["pair_threshold"])


def test_experiment_2_tests_each_document_once_and_trains_on_all_the_others():
    splits = split_gold_documents([], range(23), 10)
    assert sorted(key for split in splits for key in split.test_keys) == list(range(23))
    assert all(sorted([*split.test_keys, *split.gold_keys]) == list(range(23)) for split in splits)
    assert split_gold_documents([], [0], 10) == []


def test_a_learning_curve_takes_the_examples_of_the_first_documents(trainer):
    config, documents = (
        PRESETS["default"],
        list(read_labeled_articles(trainer.vocabulary, trainer.page_ids[:12]).values()),
    )
    [knowledge_base] = trainer.builder.build_knowledge_bases(config.knowledge_base, [trainer.page_ids[:12]])
    examples = [
        batch for start in (0, 4, 8) for batch in create_examples(knowledge_base, config, documents[start : start + 4])
    ]
    taken, [expected] = list(folds.take_documents(examples, 6)), create_examples(knowledge_base, config, documents[:6])
    assert [labeled for batch in taken for labeled in batch.documents] == documents[:6]
    np.testing.assert_array_equal(np.concatenate([batch.features for batch in taken]), expected.features)
