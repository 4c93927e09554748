import statistics
from dataclasses import replace

import numpy as np
import pytest

from extractor.corpus.document import Document
from extractor.features.cooccurrence import THETA_RULES
from extractor.stats import reader
from extractor.training.config import PRESETS
from extractor.training.documents import label_gold_documents
from extractor.training.examples import create_examples
from extractor.training.trainer import Trainer
from tests.corpus import create_article
from tests.dumps import generate_articles
from tests.reference import Reference, find_phrases, find_token_spans, get_key
from tests.tables import write_tables

THETA_FUNCTIONS = {
    "geometric": statistics.geometric_mean,
    "arithmetic": statistics.mean,
    "top80": lambda ratios: sorted(ratios)[len(ratios) // 5],
}


def check_paper_features(trainer, config, held_out, reference, texts):
    """Assert that the first four features are equations 1, 2, 3 and 5, and return them."""
    [knowledge_base] = trainer.builder.build_knowledge_bases(config.knowledge_base, [held_out])
    matrices = []
    for text in texts:
        [examples] = create_examples(
            knowledge_base, config, label_gold_documents(trainer.vocabulary, [Document("1", text)])
        )
        candidates = examples.inputs.candidates
        phrases = examples.inputs.batch.get_phrase_keys(candidates.start_token, candidates.end_token)
        assert sorted(phrases) == sorted(find_phrases(text, reference.candidates))
        words = [*(get_key(text[start:end]) for start, end in find_token_spans(text)), ""]
        expected = [
            [
                reference.compute_keyphraseness(phrase),
                reference.compute_pre_anchor(words[start - 1]),
                reference.compute_post_anchor(words[end]),
                reference.compute_conditional_keyphraseness(phrase, text, THETA_FUNCTIONS[config.theta_rule]),
            ]
            for phrase, start, end in zip(phrases, candidates.start_token, candidates.end_token, strict=True)
        ]
        matrices.append(examples.features[:, :4])
        np.testing.assert_allclose(matrices[-1], np.reshape(expected, (-1, 4)), rtol=1e-6)
    return np.concatenate(matrices)


def count_without(pages, held_out):
    """A held-out page keeps its title, but is no article of the counts."""
    return Reference(
        [page for page in pages if page not in held_out], 5, 8, redirects=[page.title for page in held_out]
    )


@pytest.mark.parametrize(("seed", "rule", "min_docs"), list(zip(range(6), THETA_RULES * 2, [8, 15] * 3, strict=True)))
def test_features_of_held_out_articles_follow_the_equations(tmp_path, monkeypatch, seed, rule, min_docs):
    monkeypatch.setattr(reader, "PAIR_BATCH_SIZE", 7 + 20 * seed)
    pages, paper = generate_articles(seed, 120), PRESETS["paper"]
    config = replace(paper, theta_rule=rule, knowledge_base=replace(paper.knowledge_base, min_pair_docs=min_docs))
    reference = count_without(pages, pages[::8])
    reference.min_pair_docs = min_docs
    page_ids, texts = zip(*((page.page_id, page.text) for page in pages[::8]), strict=True)
    features = check_paper_features(Trainer(write_tables(tmp_path, pages)), config, page_ids, reference, texts)
    assert (features > 0).mean(axis=0).min() > 0.5


def test_binary_search_of_a_long_cooccurrence_row_gives_the_same_features(tmp_path):
    names, pages = [f"{number}系" for number in range(100, 160)], []
    for page_id in range(20):
        text = "".join(f"{name}と" for index, name in enumerate(names) if (index * page_id) % 7 != 1)
        links = [(start, start + 4, "車両") for start in range(0, len(text), 5) if (start + page_id) % 3]
        pages.append(create_article(page_id, f"記事{page_id}", text, links))
    texts = ["100系と159系と131系", "108系と109系"]
    assert check_paper_features(
        Trainer(write_tables(tmp_path, pages)), PRESETS["paper"], (), Reference(pages, 5, 8), texts
    )[:, 3].all()


def test_features_from_tables_built_by_spark_follow_the_equations(toy_stats):
    trainer, pages = Trainer(toy_stats), []
    for row in trainer.reader.read_table("articles", ["page_id", "title", "text", "links"]).to_pylist():
        links = [(link["start"], link["end"], link["target"]) for link in row["links"]]
        pages.append(create_article(row["page_id"], row["title"], row["text"], links))
    reference = count_without(pages, pages[::7])
    reference.min_pair_docs = 15
    page_ids, texts = zip(*((page.page_id, page.text) for page in pages[::7]), strict=True)
    assert len(check_paper_features(trainer, PRESETS["paper"], page_ids, reference, texts)) > 10
