from functools import partial

import pytest
from click.testing import CliRunner

from extractor.cli.main import main

TEXT = "東海道新幹線は東京駅を出た。"


@pytest.fixture
def run_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, fails=False):
        result = CliRunner().invoke(main, list(map(str, arguments)))
        assert not isinstance(result.exception, Exception), result.exc_info
        assert (result.exit_code != 0) == fails, result.output
        return result

    return run


@pytest.fixture
def run_link(run_command, toy_model):
    return partial(run_command, "link", "--model", toy_model, "--threshold", "0")


@pytest.fixture
def site(tmp_path):
    directory = tmp_path / "私の サイト"
    (directory / "記事").mkdir(parents=True)
    (directory / "index.HTML").write_bytes(f"<h1>東京駅</h1>\r\n<p>髙い{TEXT}</p>\r\n".encode())
    (directory / "記事" / "a.md").write_bytes(TEXT.encode())
    (directory / "b.txt").write_bytes(TEXT.encode())
    (directory / "logo.png").write_bytes(b"\x89PNG")
    return directory


@pytest.fixture
def read_tree():
    def read(directory, *, with_records=False):
        paths = (path for path in directory.rglob("*") if with_records or ".wikianchor-links" not in path.parts)
        return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths if path.is_file()}

    return read
