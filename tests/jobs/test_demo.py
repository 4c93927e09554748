import pytest

from extractor import Extractor
from jobs.demo.command import NEWS
from tests.jobs.refresh.toy import run_subprocess


@pytest.mark.spark
def test_links_the_news_says_it_is_a_toy_and_publishes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("WIKIANCHOR_HOME", str(tmp_path))
    result = run_subprocess("demo")
    assert result.returncode == 0, result.stderr
    assert "is a toy" in result.stdout
    assert "wikianchor-jobs refresh --first-part --contact" in result.stdout.replace("'", "")
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]
    titles = [anchor.title for anchor in Extractor.load(tmp_path / "demo/model").extract(NEWS)]
    assert len(titles) >= 3
    assert all(title in result.stdout for title in titles)
