import pytest
from click.testing import CliRunner

from extractor.cli.main import main
from extractor.coref.formats import read_corpus


@pytest.fixture
def write_file(tmp_path):
    def write_file(source, name="file", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(source.encode(encoding))
        return path

    return write_file


@pytest.fixture
def read_source(write_file):
    return lambda source, **options: read_corpus(write_file(source), **options)


@pytest.fixture
def run_coref():
    return lambda *arguments: CliRunner().invoke(main, ["coref", *map(str, arguments)], catch_exceptions=False)
