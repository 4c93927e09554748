import dataclasses
import shutil

import msgspec
import pytest

from extractor import Extractor
from jobs.refresh import check
from jobs.refresh.builds import find_current_build
from jobs.refresh.options import RefreshOptions
from jobs.refresh.stages import train_models

pytestmark = pytest.mark.spark


@pytest.fixture(scope="module")
def held_out_model(initial_home, tmp_path_factory):
    """The model that the refresh of `initial_home` scored, and removed on publishing."""
    home = shutil.copytree(initial_home, tmp_path_factory.mktemp("check") / "home", symlinks=True)
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("WIKIANCHOR_HOME", str(home))
        train_models(find_current_build("jawiki"), RefreshOptions())
    return home / "current/held-out-model"


@pytest.fixture
def current(home):
    return find_current_build("jawiki")


@pytest.fixture
def build(current, held_out_model):
    """An unpublished copy of the published build."""
    build = msgspec.structs.replace(current, name="2027-01-01-whole-00000000")
    shutil.copytree(current.directory, build.directory)
    shutil.copytree(held_out_model, build.held_out_model_directory)
    return build


@pytest.fixture
def transform_anchors(monkeypatch):
    """Apply a function to each result of the models under a directory."""
    load = Extractor.load

    def transform_anchors(directory, transform):
        def load_transformed(path):
            extractor = load(path)
            if path.is_relative_to(directory):
                extract_many = extractor.extract_many
                extractor.extract_many = lambda *args, **kwargs: map(transform, extract_many(*args, **kwargs))
            return extractor

        monkeypatch.setattr(Extractor, "load", load_transformed)

    return transform_anchors


def find_problems(build, current):
    check.check_build(build, current, check.select_held_out(build.stats_directory))
    return "; ".join(build.problems)


def replace_targets(anchors):
    return [dataclasses.replace(anchor, title="猫") for anchor in anchors]


def test_a_small_wiki_is_scored_on_a_tenth_and_published_with_all_articles(current, held_out_model):
    assert (Extractor.load(held_out_model).info.articles, Extractor.load().info.articles) == (72 - 7, 72)
    assert (current.held_out_rank, current.held_out_model_directory.exists()) == (0, False)


def test_a_large_wiki_is_trained_once(build, monkeypatch):
    monkeypatch.setattr("jobs.refresh.stages.MAX_PUBLISHED_HELD_OUT_SHARE", 0.5)
    shutil.rmtree(build.model_directory)
    shutil.rmtree(build.held_out_model_directory)
    train_models(build, RefreshOptions())
    assert (build.held_out_rank, Extractor.load(build.model_directory).info.articles) == (387276917, 72 - 7)
    assert (find_problems(build, None), build.held_out_model_directory.exists()) == ("", False)


def test_an_equal_model_passes(build, current):
    assert (find_problems(build, current), build.f_score) == ("", current.f_score)


@pytest.mark.parametrize("name", ["articles", "links", "phrases"])
def test_a_drop_in_each_count_is_refused(build, current, name):
    current.counts = current.counts | {name: current.counts[name] * 2}
    assert find_problems(build, current).startswith(f"{name} fell from")


@pytest.mark.parametrize("part", ["", "model"], ids=["both models", "refitted model"])
def test_wrong_targets_are_refused_even_in_a_first_model(build, transform_anchors, part):
    transform_anchors(build.directory / part, replace_targets)
    assert "the new model gives the editors' target for only 0 of" in find_problems(build, None)


def test_a_model_that_links_nothing_is_refused(build, current, transform_anchors):
    transform_anchors(build.directory, lambda anchors: [])
    assert find_problems(build, None) == "link F on 7 held-out articles is only 0.000"
    assert find_problems(build, current).endswith(f"fell from {current.f_score:.3f} to 0.000")


def test_a_refitted_model_that_links_nothing_is_refused(build, transform_anchors):
    transform_anchors(build.model_directory, lambda anchors: [])
    assert find_problems(build, None).startswith("after training on all articles, link F")


def test_changed_targets_are_refused_unless_the_published_model_was_forced(build, current, transform_anchors):
    transform_anchors(current.directory, replace_targets)
    assert find_problems(build, current).startswith("the targets in the source have changed")
    current.problems = ["forced"]
    assert find_problems(build, current) == ""


def test_only_articles_that_both_models_held_out_are_compared(build, current, caplog):
    current.held_out_rank = sorted(page_id * 2654435761 % 2**32 for page_id in range(1, 73))[2]
    with caplog.at_level("INFO", "jobs.refresh"):
        find_problems(build, current)
    assert "on 3 articles unseen by both" in caplog.text


@pytest.mark.parametrize(
    ("changes", "is_compared"),
    [({}, True), ({"format_version": 1}, False), ({"is_complete": False}, False), ({"counts": {"articles": 9}}, False)],
)
def test_a_recorded_f_is_used_only_if_comparable(build, current, transform_anchors, changes, is_compared):
    transform_anchors(build.directory, lambda anchors: anchors[:2])
    current = msgspec.structs.replace(current, f_score=1.0, **changes)
    assert ("fell from 1.000" in find_problems(build, current)) is is_compared
