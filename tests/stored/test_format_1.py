"""What release 0.1.0 (commit 2da9e11) stored must keep working.

The archive holds its WIKIANCHOR_HOME after a refresh from the toy dump, and its links for the demo's paragraph.
"""

import hashlib
import json

import pytest

from extractor import Extractor
from extractor.linking.options import LinkOptions
from extractor.training.train import train
from jobs.build.launch import launch_build
from jobs.demo.command import NEWS
from tests.conftest import TOY_DUMP
from tests.jobs.refresh.toy import run_command

ARCHIVE_NAME = "format-1.tar.xz"


def test_the_published_model_gives_the_same_links(home):
    expected = json.loads((home / "answer.json").read_bytes())
    assert len(expected) > 3
    assert [anchor.to_dict() for anchor in Extractor.load().extract(NEWS)] == expected


def test_the_published_model_gives_the_same_features_and_scores_on_real_news(home, shared_data):
    """The digest is that of the output of release 0.2.0."""
    extractor, rows = Extractor.load(), []
    for record in map(json.loads, (shared_data / "news" / "wikinews-100.jsonl").read_text("utf-8").splitlines()):
        for found in extractor.explain(record["text"], headline=record["headline"]):
            targets = [(target.title, target.probability) for target in found.targets]
            features = [round(value, 3) for value in found.features.values()]
            rows.append((found.start, found.end, found.score, found.linked, targets, features))
    digest = hashlib.sha256(json.dumps(rows).encode()).hexdigest()
    assert (len(rows), digest) == (253, "806d7ef5390f6f3edd2e515c7fb364f03ae22d9719291aec52ad65a55a428a8a")


def test_the_published_model_guesses_names_only_on_request(home):
    extractor, text = Extractor.load(), "山田太郎氏が来た。"
    assert extractor.extract(text, options=LinkOptions(threshold=0)) == []
    anchors = extractor.extract(text, options=LinkOptions(threshold=0, guess_names=True))
    assert anchors and all(anchor.guessed for anchor in anchors)
    assert (extractor.info.site, extractor.info.language) == ("jawiki", "ja")


def test_the_build_is_listed(home):
    [build] = json.loads(run_command("status", "--json").output)["builds"]
    assert (build["dump_date"], build["current"], build["counts"]["articles"]) == ("2026-12-01", True, 72)


def test_the_tables_train(home):
    assert train(home / "current" / "stats", home / "new").articles == 72


@pytest.mark.spark
def test_a_build_may_reuse_and_replace_the_tables(home):
    stats = home / "current" / "stats"
    assert launch_build([TOY_DUMP], stats, reuse=stats).counts["articles"] == 72
