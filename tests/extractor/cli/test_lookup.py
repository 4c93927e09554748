import json

from click.testing import CliRunner

from extractor.cli.main import main


def run_lookup(model, *arguments):
    return CliRunner().invoke(main, ["lookup", "--model", str(model), *arguments])


def test_a_phrase_with_two_targets(toy_model):
    record = json.loads(run_lookup(toy_model, "はやぶさ", "--json").stdout)
    titles = {target["title"] for target in record["targets"]}
    assert titles >= {"はやぶさ (列車)", "はやぶさ (探査機)"}
    output = run_lookup(toy_model, "はやぶさ").stdout
    assert f"{record['anchor_docs']}  articles link it" in output
    assert all(title in output for title in titles)


def test_an_unknown_phrase_fails_after_the_known_ones(toy_model):
    result = run_lookup(toy_model, "ぬぬぬ", "東京駅")
    assert result.exit_code == 1
    assert "東京駅" in result.stdout and "ぬぬぬ" in result.stderr
