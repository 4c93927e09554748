import re
from pathlib import Path

import pytest

from jobs.refresh.options import RefreshOptions
from tests.jobs.refresh.toy import run_command

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def forbid_http_clients(monkeypatch, empty_home):
    monkeypatch.setattr("httpx.Client", lambda **options: pytest.fail("an HTTP client was created"))
    monkeypatch.delenv("WIKIANCHOR_MIRROR", raising=False)
    monkeypatch.delenv("WIKIANCHOR_CONTACT", raising=False)


def test_the_default_mirror_requires_a_contact(empty_home):
    result = run_command("refresh", "--first-part")
    assert (result.exit_code, "--contact you@example.org" in result.stderr, empty_home.exists()) == (1, True, False)


def test_every_example_that_downloads_has_a_contact():
    paths = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), ROOT / "docker/compose.yaml"]
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    examples = [line for line in lines if re.match(r"[ #$]*(wikianchor-jobs|docker compose .* run .*) refresh\b", line)]
    assert len(examples) > 5
    assert [line for line in examples if not re.search("--contact|--dump|--site", line)] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--dump", __file__, "--site", ROOT], "--site cannot be combined with --dump"),
        (["--dump", __file__, "--wiki", "enwiki"], "--wiki cannot be combined with --dump"),
        (["--site", ROOT, "--first-part"], "--first-part cannot be combined with --site"),
        (["--site", ROOT, "--siteinfo", __file__], "--siteinfo cannot be combined with --site"),
        (["--base-url", "https://example.org/"], "--base-url requires --site"),
        (["--wiki", "../enwiki"], "expected a database name"),
        (["--wiki", "en.wikipedia.org"], "expected a database name"),
    ],
)
def test_conflicting_or_invalid_sources_are_rejected(arguments, message):
    result = run_command("refresh", *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_the_digest_is_stable_and_ignores_formatting(tmp_path):
    assert RefreshOptions().compute_digest() == "be2b51c5"
    digests = []
    for content in ["min_pair_docs=3\nmin_anchor_count=2", "# c\nmin_anchor_count = 2\nmin_pair_docs = 3", ""]:
        (tmp_path / "settings.toml").write_text(content)
        digests.append(RefreshOptions(settings_file=tmp_path / "settings.toml", keep=9).compute_digest())
    assert digests[0] == digests[1] != digests[2] == "be2b51c5"
