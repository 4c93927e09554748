import numpy as np
import pytest

from extractor.candidates.generation import CandidateConfig, generate_candidates
from extractor.features.group import FeatureInput
from extractor.features.registry import GROUPS, compute_feature_matrix, list_feature_names
from extractor.training.config import PRESETS
from extractor.training.trainer import Trainer
from tests.corpus import generate_english_pages, generate_pages, parse_article
from tests.extractor.features import example_values, phrase_values, target_values
from tests.extractor.features.rows import Wiki, list_rows
from tests.tables import ENGLISH_SITE, JAPANESE_WIKIPEDIA, write_tables

VALUES = phrase_values.VALUES | target_values.VALUES | example_values.VALUES | example_values.SIMILARITY_VALUES
FEATURE_NAMES = list_feature_names(GROUPS)
# (text, headline, title)
JAPANESE_DOCUMENTS = [
    (
        "鈴木宗男氏は東京大学と東大から「はやぶさ」を見て、\n新幹線\n東京と幻の国と水星と日本鉄道と新幹線である。",
        None,
        None,
    ),
    ("東京大学は小惑星とYOUTUBEとロケットから、東京については、探査機のはやぶさである。", None, "東京大学"),
    ("新幹線と青森駅と youtube と1964年", "新幹線の切符", None),
]
ENGLISH_DOCUMENTS = [
    ("It lies in Azove (near Kazan). Ask Apple about Web-font.\nRed Square\nWe saw the apple and 12 more.", None, None),
    ("Visit Azovka, Kazan's area. Ask Apple Inc about granite in Kazane and RED SQUARE.", None, "Apple Inc"),
    ("Kazan lies in Pskove (near Kazanka). Ask Apple about River.", None, "Kazanka district"),
]


def compute_features(directory, pages, site, documents):
    """Return the rows of `documents` as one batch, and their features. The sites are too small for any cut-off."""
    trainer = Trainer(write_tables(directory, pages, False, site))
    [knowledge_base] = trainer.builder.build_knowledge_bases(PRESETS["default"].knowledge_base, [()])
    language, (texts, headlines, titles) = trainer.reader.language, zip(*documents, strict=True)
    batch, candidates = generate_candidates(
        knowledge_base, language, CandidateConfig(0.01, 7), language.tokenize(texts), headlines, titles
    )
    scores = np.random.default_rng(0).random(len(candidates.entry), np.float32)
    inputs = FeatureInput(knowledge_base, batch, candidates, first_pass_scores=scores)
    wiki = Wiki(pages, site.language, knowledge_base, trainer.vocabulary)
    return list(zip(list_rows(wiki, inputs, documents), compute_feature_matrix(GROUPS, inputs), strict=True))


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    japanese = [page._replace(text=page.text.rstrip()) for page in generate_pages(0, 30)]
    japanese.append(parse_article(99, "別", "[[鈴木宗男]]氏と[[幻の国]]が来た[[東京]][[大学]]"))
    english = [page for page in generate_english_pages(1, 44) if page.links]
    return [
        *compute_features(tmp_path_factory.mktemp("ja"), japanese, JAPANESE_WIKIPEDIA, JAPANESE_DOCUMENTS),
        *compute_features(tmp_path_factory.mktemp("en"), english, ENGLISH_SITE, ENGLISH_DOCUMENTS),
    ]


def test_every_feature_has_one_name_and_an_expected_value():
    assert sorted(FEATURE_NAMES) == sorted(VALUES)


@pytest.mark.parametrize("name", FEATURE_NAMES)
def test_feature_value(rows, name):
    if name in example_values.SIMILARITY_VALUES:
        rows = [(row, features) for row, features in rows if not row.document.headline]
    actual = {
        (index, row.surface, row.target): features[FEATURE_NAMES.index(name)]
        for index, (row, features) in enumerate(rows)
    }
    expected = dict(zip(actual, (float(VALUES[name](row)) for row, _ in rows), strict=True))
    assert actual == pytest.approx(expected, rel=1e-4, abs=1e-4)
    assert len(set(expected.values())) > 1


def test_a_headline_finds_the_page_with_a_similar_title(tmp_path):
    documents = [("Ask about Granite.", headline, None) for headline in (None, "Granite rocks")]
    (_, without_headline), (_, with_headline) = compute_features(
        tmp_path, generate_english_pages(1, 44), ENGLISH_SITE, documents
    )
    column = FEATURE_NAMES.index("target_text_similarity")
    assert with_headline[column] > without_headline[column] + 0.05
