import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from extractor.cli.main import main

BENCHMARK_PATH = Path(__file__).parents[3] / "scripts" / "benchmark_service.py"


@pytest.mark.parametrize(("options", "cause"), [([], "No model is published"), (["--model", "absent"], "absent")])
def test_does_not_start_without_a_model(tmp_path, options, cause):
    result = CliRunner(env={"WIKIANCHOR_HOME": str(tmp_path)}).invoke(main, ["serve", *options], catch_exceptions=False)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_two_workers_pass_the_load_test(tmp_path, toy_model, text):
    articles = tmp_path / "articles.jsonl"
    articles.write_text(json.dumps({"text": text * 60}))
    options = ["--model", toy_model, "--articles", articles, "--workers=2", "--requests=5", "--seconds=1"]
    options += ["--large-requests=0"]
    process = subprocess.run([sys.executable, BENCHMARK_PATH, *options], stdout=subprocess.PIPE, check=True)
    results = json.loads(process.stdout)["many_clients"]
    assert results["requests"] > 0
    assert results["errors"] == results["mismatched_responses"] == 0
