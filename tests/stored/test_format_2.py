"""What release 0.3.0 stored must keep working.

The archive holds its WIKIANCHOR_HOME after `refresh --dump` of the toy dump, and its links for the demo's paragraph.
"""

import json

from extractor import Extractor
from extractor.training.train import train
from jobs.demo.command import NEWS
from tests.jobs.refresh.toy import run_command

ARCHIVE_NAME = "format-2.tar.xz"


def test_the_published_model_gives_the_same_links(home):
    expected = json.loads((home / "links.json").read_bytes())
    assert len(expected) > 3
    assert [anchor.to_dict() for anchor in Extractor.load("toy").extract(NEWS, title="東京駅")] == expected


def test_the_build_is_listed(home):
    [build] = json.loads(run_command("status", "--json").output)["builds"]
    assert (build["current"], build["counts"]["articles"]) == (True, 72)


def test_the_tables_train(home):
    assert train(home / "default" / "current" / "stats", home / "new").articles == 72
