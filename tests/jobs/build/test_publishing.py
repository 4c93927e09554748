import shutil
from itertools import count
from pathlib import Path

import msgspec
import pytest

from extractor import WikianchorError
from extractor.stats.manifest import read_manifest
from jobs.build.publishing import prepare_output, publish_tables
from jobs.build.spark.storage import Location
from jobs.build.workspace import Workspace, get_work_directory
from tests.conftest import TOY_DUMP

OLD_FILES = ["articles/part-0.parquet", "articles/part-7.parquet", "pages/part-0.parquet", "words/part-0.parquet"]
NEW_FILES = ["articles/part-0.parquet", "articles/part-1.parquet", "words/part-0.parquet"]
BUILD_ID = "0123456789abcdef"


class Killed(BaseException):
    pass


class ObjectStore:
    """Wraps a Hadoop file system. Like S3A, it renames by copying and then deleting, one file at a time."""

    def __init__(self, file_system, operation_limit):
        self._file_system = file_system
        self._remaining_operations = operation_limit

    def __getattr__(self, name):
        return getattr(self._file_system, name)

    def rename(self, source, destination):
        source_path, destination_path = self._to_path(source), self._to_path(destination)
        for file in self._list_files(source_path):
            self._count_operation()
            copy = destination_path / file.relative_to(source_path)
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
        return self.delete(source, True)

    def delete(self, path, recursive):
        for file in self._list_files(self._to_path(path)):
            self._count_operation()
            file.unlink()
        self._file_system.delete(path, recursive)
        return True

    def _count_operation(self):
        self._remaining_operations -= 1
        if self._remaining_operations < 0:
            raise Killed

    def _to_path(self, path):
        return Path(path.toString().removeprefix("file:"))

    def _list_files(self, path):
        return sorted(file for file in [path, *path.rglob("*")] if file.is_file())


def write_files(root, names, content):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)


def read_published_files(stats):
    return {str(file.relative_to(stats)): file.read_text() for file in stats.glob("*/*.parquet")}


@pytest.fixture
def publish(spark, toy_stats):
    """Create old tables at `stats`, and publish new ones, with a kill after `operation_limit` file operations."""
    manifest = read_manifest(toy_stats)

    def run_publication(stats, operation_limit):
        write_files(stats, OLD_FILES, "old")
        (stats / "manifest.json").write_text(msgspec.structs.replace(manifest, build_id="old").to_json())
        output = Location(spark, str(stats))
        Workspace(output, BUILD_ID, print)
        write_files(stats.with_suffix(".building") / BUILD_ID, NEW_FILES, "new")
        tables = [Location(spark, f"{stats}.building/{BUILD_ID}/{name}") for name in ("articles", "words")]
        output = Location(spark, output.uri, ObjectStore(output._file_system, operation_limit))
        for table in tables:
            table._file_system = output._file_system
        publish_tables(output, tables, msgspec.structs.replace(manifest, build_id="new"))

    return run_publication


def test_a_kill_at_any_file_operation_loses_no_tables(spark, publish, tmp_path):
    expected = {"old": dict.fromkeys(OLD_FILES, "old"), "new": dict.fromkeys(NEW_FILES, "new")}
    recovered_builds = []
    for operation_limit in count():
        stats = tmp_path / str(operation_limit) / "stats"
        try:
            publish(stats, operation_limit)
            break
        except Killed:
            pass
        if (stats / "manifest.json").exists():
            assert read_published_files(stats) == expected[read_manifest(stats).build_id]
        else:
            with pytest.raises(WikianchorError, match="was interrupted"):
                read_manifest(stats)
        prepare_output(Location(spark, str(stats)))
        recovered_builds.append(read_manifest(stats).build_id)
        assert read_published_files(stats) == expected[recovered_builds[-1]]
    assert recovered_builds == ["old"] + ["new"] * (operation_limit - 1)
    assert operation_limit > 15
    assert read_published_files(stats) == expected["new"]
    assert [path.name for path in stats.parent.iterdir()] == ["stats"]


def test_a_build_succeeds_after_a_kill_and_the_loss_of_the_work_directory(build, publish, tmp_path):
    with pytest.raises(Killed):
        publish(tmp_path / "stats", 6)
    shutil.rmtree(tmp_path / "stats.building")
    assert build([TOY_DUMP], tmp_path / "stats") == read_manifest(tmp_path / "stats")


@pytest.mark.parametrize(
    ("has_tables", "name"),
    [
        (False, "stats"),
        (False, "stats/notes.txt"),
        (False, "stats/manifest.json"),
        (False, "stats/_publishing.json"),
        (False, "stats/articles/part-0.parquet"),
        (False, "stats.building"),
        (False, "stats.building/notes.txt"),
        (False, "stats.building/.notes.tmp"),
        (False, "stats.building/wikianchor-build.txt"),
        (False, f"stats.building/{BUILD_ID}/notes.txt"),
        (True, "stats/manifest.json"),
        (True, "stats/notes.txt"),
        (True, "stats/phrases/notes.parquet"),
    ],
)
def test_a_directory_with_foreign_content_is_never_changed(build, toy_stats, read_files, tmp_path, has_tables, name):
    if has_tables:
        shutil.copytree(toy_stats, tmp_path / "stats")
    write_files(tmp_path, [name], '{"name": "app"}')
    before = read_files(tmp_path)
    with pytest.raises(WikianchorError, match="--out"):
        build([TOY_DUMP], tmp_path / "stats")
    assert read_files(tmp_path) == before


def test_the_output_never_contains_or_is_inside_an_input(build, toy_stats, read_files, tmp_path):
    stats = shutil.copytree(toy_stats, tmp_path / "stats")
    before = read_files(tmp_path)
    with pytest.raises(WikianchorError, match="contains the input"):
        build([TOY_DUMP], stats, titles=[str(stats / "manifest.json")])
    with pytest.raises(WikianchorError, match="is inside the input"):
        build([TOY_DUMP], stats / "new", reuse=str(stats))
    assert read_files(tmp_path) == before


def test_a_private_output_directory_with_a_long_name_keeps_its_mode(build, tmp_path):
    (stats := tmp_path / ("表" * 84)).mkdir(0o700)
    modes = set()
    build([TOY_DUMP], stats, report=lambda _: modes.update(path.stat().st_mode for path in tmp_path.glob("*/")))
    assert {*modes, stats.stat().st_mode} == {0o40700}
    assert list(tmp_path.iterdir()) == [stats]


def test_the_root_of_a_file_system_is_rejected_as_the_output(spark):
    with pytest.raises(WikianchorError, match="root of a file system"):
        get_work_directory(Location(spark, "/"))
