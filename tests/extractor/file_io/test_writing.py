import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from extractor.errors import WikianchorError
from extractor.file_io import check_inside, check_outputs, open_atomic, replace_atomic, replace_directory

PRELUDE = "import os, signal; from pathlib import Path; from extractor.file_io import *\n"


def run_python(code, *arguments, **streams):
    command = [sys.executable, "-c", f"import sys; {PRELUDE}{code}", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False, **streams)


def get_mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "a"
    path.write_text("old")
    with pytest.raises(ZeroDivisionError), open_atomic(path) as stream:
        stream.write(f"new{1 // 0}")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a", "old")]


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o755, 0o666])
def test_owner_and_mode_are_kept_from_the_start(tmp_path, mode):
    path = tmp_path / ("あ" * 85)
    path.write_text("old")
    path.chmod(mode)
    os.utime(path, (0, 0))
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    owner = path.stat().st_uid, path.stat().st_gid
    with replace_atomic(path) as temporary_path:
        assert get_mode(temporary_path) == mode
        temporary_path.write_text("new")
    assert (path.read_text(), get_mode(path), (path.stat().st_uid, path.stat().st_gid)) == ("new", mode, owner)
    assert path.stat().st_mtime > 0


@pytest.mark.parametrize("exists", [False, True])
def test_a_copy_is_not_more_readable_than_its_source(tmp_path, exists):
    source, path = tmp_path / "source", tmp_path / "copy"
    source.touch(0o600)
    if exists:
        path.touch(0o644)
    with replace_atomic(path, source=source) as temporary_path:
        assert get_mode(temporary_path) == 0o600
    assert get_mode(path) == 0o600


def test_a_read_only_output_is_rejected(tmp_path):
    (tmp_path / "a").touch(0o444)
    with pytest.raises(WikianchorError, match="read-only"), open_atomic(tmp_path / "a"):
        pass


@pytest.mark.parametrize("function", ["open_atomic", "replace_atomic", "replace_directory"])
def test_sigterm_leaves_no_temporary_file(tmp_path, function):
    result = run_python(f"with {function}(Path(sys.argv[1])): signal.raise_signal(signal.SIGTERM)", tmp_path / "a")
    assert (result.returncode, result.stderr, list(tmp_path.iterdir())) == (128 + signal.SIGTERM, "", [])


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "-"])
def test_standard_output_is_not_truncated(tmp_path, name):
    log = tmp_path / "log"
    log.write_text("0")
    code = "path = Path(sys.argv[1])\nwith open_atomic(path) as s: s.write('1')\n"
    with log.open("a") as stream:
        run_python(code + "with replace_atomic(path) as p: p.write_text('2')", name, stdout=stream)
    assert log.read_text() == "012"


def test_a_directory_is_replaced_only_on_success(tmp_path):
    path = tmp_path / "model"
    path.mkdir(0o700)
    (path / "old").touch()
    with pytest.raises(KeyError), replace_directory(path):
        raise KeyError
    assert [file.name for file in tmp_path.rglob("*")] == ["model", "old"]
    with replace_directory(path) as temporary_path:
        (temporary_path / "new").touch()
    assert ([file.name for file in tmp_path.rglob("*")], get_mode(path)) == (["model", "new"], 0o700)


@pytest.mark.parametrize(
    ("output", "input_name", "message"),
    [
        ("data/a", "data/a", "also an input"),
        ("data/../data/a", "data/a", "also an input"),
        ("hard", "data/a", "also an input"),
        ("soft", "data/a", "also an input"),
        ("data/a", "soft", "also an input"),
        ("data/a", "links", "also an input"),
        ("alias/new/b", "data", "is inside"),
        ("alias", "data/a", "contains"),
    ],
)
def test_outputs_that_overlap_inputs_are_rejected(tmp_path, monkeypatch, output, input_name, message):
    monkeypatch.chdir(tmp_path)
    for name in ("data", "links"):
        Path(name).mkdir()
    Path("data/a").touch()
    Path("hard").hardlink_to("data/a")
    for link, target in {"soft": "data/a", "alias": "data", "links/a": "../data/a"}.items():
        Path(link).symlink_to(target)
    with pytest.raises(WikianchorError, match=message):
        check_outputs([Path(output)], [None, Path(input_name)])
    check_outputs([Path("data2"), Path(os.devnull), None], [Path(input_name), Path(os.devnull)])


def test_redirected_streams_are_compared_by_inode(tmp_path):
    path = tmp_path / "a"
    path.touch()
    code = "check_outputs([Path(sys.argv[1])], [Path(sys.argv[2])])"
    with path.open() as stdin, path.open("a") as stdout:
        assert "standard input" in run_python(code, path, "-", stdin=stdin).stderr
        assert "standard output" in run_python(code, "-", path, stdout=stdout).stderr


def test_two_outputs_must_differ(tmp_path):
    with pytest.raises(WikianchorError, match="same file"):
        check_outputs([tmp_path / "a", tmp_path / "b/../a"], [])


def test_a_symbolic_link_must_not_leave_the_output_directory(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/sub").symlink_to(tmp_path / "out2")
    check_inside([tmp_path / "out/a/b"], tmp_path / "out")
    with pytest.raises(WikianchorError, match="outside"):
        check_inside([tmp_path / "out/sub/b"], tmp_path / "out")
