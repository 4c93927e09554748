import numpy as np
import pytest

from extractor.features.registry import SECOND_PASS_GROUPS, compute_feature_matrix
from extractor.model.storage import load_model
from extractor.training.config import PRESETS
from extractor.training.documents import read_labeled_articles
from extractor.training.examples import create_examples
from extractor.training.hold_out import compute_ranks, find_rank_limit, select_up_to_rank
from extractor.training.train import train
from extractor.training.trainer import Trainer
from tests.corpus import generate_english_pages, generate_pages, parse_article
from tests.tables import ENGLISH_SITE, JAPANESE_WIKIPEDIA, write_tables

CORPORA = {"ja": (generate_pages, JAPANESE_WIKIPEDIA), "en": (generate_english_pages, ENGLISH_SITE)}
# Labels, targets, inflections and shortened titles that only the held-out page has.
SECRET_LINKS = "[[動画|YOUTUBE]] [[Azov|Azovi]] [[Kazan|Kazani]] [[Murom|Muromi]] "
SECRET_LINKS += "[[Note 1|ote 1]] [[Note 2|ote 2]] [[Note 3|ote 3]] "
PROBE = "動画 YOUTUBE Pskovi ote 4 Azovka [[東京]]"


def describe_articles(trainer, config, held_out, articles):
    """Return the phrase, the target and the features of both passes, for each candidate of `articles`."""
    [knowledge_base] = trainer.builder.build_knowledge_bases(config.knowledge_base, [held_out])
    documents = read_labeled_articles(trainer.vocabulary, [article.page_id for article in articles])
    for article in articles:
        documents[article.page_id].document.text = article.text
    rows, matrices = [], []
    for examples in create_examples(knowledge_base, config, list(documents.values())):
        inputs, candidates = examples.inputs, examples.inputs.candidates
        titles = [
            target_id >= 0 and knowledge_base.targets.titles.get_string(target_id) for target_id in candidates.target_id
        ]
        rows += zip(inputs.batch.get_phrase_keys(candidates.start_token, candidates.end_token), titles, strict=True)
        scores = np.linspace(0.1, 0.9, len(titles), dtype=np.float32)
        second_pass = (
            [compute_feature_matrix(SECOND_PASS_GROUPS, inputs._replace(first_pass_scores=scores))]
            if config.is_joint
            else []
        )
        matrices.append(np.hstack([examples.features, *second_pass]))
    return rows, np.concatenate(matrices)


@pytest.mark.parametrize(
    ("language", "preset", "complete"),
    [("ja", "default", False), ("ja", "default", True), ("en", "default", True), ("ja", "paper", False)],
)
def test_no_feature_depends_on_the_text_or_links_of_held_out_articles(tmp_path, language, preset, complete):
    generate, site = CORPORA[language]
    pages = [*generate(0), parse_article(901, "Probe", PROBE), parse_article(900, "Secret", (SECRET_LINKS * 6).strip())]
    held_out = {page.page_id for page in pages[1::4]} | {900}
    emptied = [page._replace(text="", links=[]) if page.page_id in held_out else page for page in pages]
    (rows, features), (expected_rows, expected_features) = (
        describe_articles(
            Trainer(write_tables(tmp_path / name, corpus, complete, site)), PRESETS[preset], held_out, pages
        )
        for name, corpus in (("whole", pages), ("emptied", emptied))
    )
    assert rows == expected_rows and len(rows) > 500
    np.testing.assert_allclose(features, expected_features, atol=1e-5)  # other ids give another order of sums


def test_a_model_is_the_same_whatever_its_held_out_articles_link(tmp_path):
    pages = generate_pages(4)
    held_out = [page.page_id for page in pages[::6]]
    unlinked = [page._replace(links=page.links[:1]) if page.page_id in held_out else page for page in pages]
    models = []
    for name, corpus in (("linked", pages), ("unlinked", unlinked)):
        train(write_tables(tmp_path / name, corpus), tmp_path / f"{name} model", held_out=held_out)
        models.append(load_model(tmp_path / f"{name} model"))
    assert len({(model.version, model.threshold, model.candidate_threshold) for model in models}) == 1


def test_training_features_do_not_depend_on_the_links_of_the_article_itself(tmp_path):
    pages, matrices = generate_pages(5), []
    for name, last in (("linked", pages[-1]), ("unlinked", pages[-1]._replace(links=pages[-1].links[:1]))):
        trainer = Trainer(write_tables(tmp_path / name, [*pages[:-1], last]))
        for examples in trainer.build_training_set(
            PRESETS["default"], read_labeled_articles(trainer.vocabulary, trainer.page_ids)
        ).examples:
            ids = np.array([int(labeled.document.id) for labeled in examples.documents])
            if last.page_id in ids:
                matrices.append(examples.features[ids[examples.inputs.candidates.document] == last.page_id])
    assert len(matrices[0]) > 5
    np.testing.assert_allclose(*matrices, atol=1e-6)


def test_ranks_are_those_that_published_builds_store():
    assert compute_ranks([1, 2, (1 << 32) + 1]).tolist() == [2654435761, 1013904226, 2654435761]
    assert len(select_up_to_rank(range(1, 100), find_rank_limit(range(1, 100), 7))) == 7
