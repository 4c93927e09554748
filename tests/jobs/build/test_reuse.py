import json
import shutil

import pyarrow.parquet as pq
import pytest

from extractor import WikianchorError
from jobs.build import pipeline
from jobs.build.config import BuildSettings
from tests.conftest import TOY_DUMP
from tests.dumps import format_articles, format_dump, format_page, generate_articles


class Killed(BaseException):
    pass


def kill_at(stage):
    def report(line):
        if line == f"{stage}: started":
            raise Killed

    return report


def test_a_build_that_reuses_articles_equals_a_full_build(build, read_tables, tmp_path):
    old = generate_articles(5, 60)
    renamed = old[9]._replace(title="改名")
    edited = [article._replace(page_id=page_id) for page_id, article in enumerate(generate_articles(6, 8), 55)]
    (tmp_path / "old.xml").write_bytes(format_dump(format_articles(old)))
    (tmp_path / "new.xml").write_bytes(
        format_dump([format_page(1, "記事1", "#転送[[記事2]]"), *format_articles([renamed, *old[10:54], *edited])])
    )
    build([tmp_path / "old.xml"], tmp_path / "stats", settings=BuildSettings(1, 1))
    build([tmp_path / "new.xml"], tmp_path / "full")

    manifest = build([tmp_path / "new.xml"], tmp_path / "stats", reuse=str(tmp_path / "stats"))

    assert manifest.counts["reused_articles"] == 44
    assert read_tables(tmp_path / "stats") == read_tables(tmp_path / "full")
    assert len(pq.read_table(tmp_path / "stats" / "_summary")) == manifest.counts["articles"]


@pytest.mark.parametrize(
    ("change", "site_settings", "expected"),
    [({}, {}, True), ({"parser": "0", "format_version": 1}, {}, False), ({}, {"link_trail": "a-zé"}, False)],
)
def test_another_parser_or_site_prevents_reuse(
    build, toy_stats, tmp_path, monkeypatch, change, site_settings, expected
):
    previous = shutil.copytree(toy_stats, tmp_path / "previous")
    manifest_file = previous / "manifest.json"
    manifest_file.write_text(json.dumps(json.loads(manifest_file.read_bytes()) | change))

    def raise_arguments(source, previous, directory):
        raise Killed(previous)

    raise_arguments.__module__ = pipeline.write_articles.__module__
    monkeypatch.setattr(pipeline, "write_articles", raise_arguments)
    with pytest.raises(Killed) as killed:
        build([TOY_DUMP], tmp_path / "stats", reuse=str(previous), settings=BuildSettings(site=site_settings))
    assert (killed.value.args[0] is not None) == expected


def test_previous_tables_with_missing_rows_are_rejected(build, toy_stats, tmp_path):
    previous = shutil.copytree(toy_stats, tmp_path / "previous")
    file = next((previous / "articles").iterdir())
    pq.write_table(pq.read_table(file).slice(1), file)
    with pytest.raises(WikianchorError, match="Build without --reuse"):
        build([TOY_DUMP], tmp_path / "stats", reuse=str(previous))


def test_a_concurrent_build_into_the_same_directory_is_rejected(build, tmp_path):
    def start_second_build(line):
        with pytest.raises(WikianchorError, match="Another build is writing"):
            build([TOY_DUMP], tmp_path / "stats")
        raise Killed

    for _ in range(2):  # the lock is released with its build
        with pytest.raises(Killed):
            build([TOY_DUMP], tmp_path / "stats", report=start_second_build)


def test_a_killed_build_resumes_from_its_last_valid_checkpoint(build, read_tables, toy_stats, tmp_path):
    for stage in ("vocabulary", "pairs"):
        with pytest.raises(Killed):
            build([TOY_DUMP], tmp_path / "stats", report=kill_at(stage))
        assert not (tmp_path / "stats").exists()
    next(tmp_path.glob("stats.building/*/counts/words/*")).unlink()
    lines = []
    build([TOY_DUMP], tmp_path / "stats", report=lines.append)
    assert [line for line in lines if line.endswith("started")] == ["counts: started", "pairs: started"]
    assert read_tables(tmp_path / "stats") == read_tables(toy_stats)
    assert [path.name for path in tmp_path.iterdir()] == ["stats"]


@pytest.mark.parametrize(("text", "settings"), [("犬", BuildSettings()), ("猫", BuildSettings(5, 14))])
def test_checkpoints_of_other_input_or_settings_are_not_used(build, tmp_path, text, settings):
    (tmp_path / "dump.xml").write_bytes(format_dump([format_page(1, "猫", "猫")]))
    with pytest.raises(Killed):
        build([tmp_path / "dump.xml"], tmp_path / "stats", report=kill_at("vocabulary"))
    (tmp_path / "dump.xml").write_bytes(format_dump([format_page(1, "猫", text)]))
    with pytest.raises(Killed):
        build([tmp_path / "dump.xml"], tmp_path / "stats", settings=settings, report=kill_at("articles"))
