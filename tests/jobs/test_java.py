import pytest

from extractor.errors import WikianchorError
from jobs.java import find_java_home


@pytest.fixture(autouse=True)
def hide_installed_java(monkeypatch, tmp_path):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "on path/bin"))
    monkeypatch.setattr("sys.prefix", str(tmp_path))


def install_fake_java(home, version, status=0):
    executable = home / "bin/java"
    executable.parent.mkdir(parents=True)
    settings = f"    java.home = {home}\n    java.specification.version = {version}"
    executable.write_text(f"#!/bin/sh\necho '{settings}' >&2\nexit {status}\n")
    executable.chmod(0o755)
    return home


def test_prefers_java_home_then_path_then_the_virtual_environment(tmp_path, monkeypatch):
    assert install_fake_java(tmp_path / "java", 17) == find_java_home()
    assert install_fake_java(tmp_path / "on path", 21) == find_java_home()
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "configured"))
    assert install_fake_java(tmp_path / "configured", 25) == find_java_home()


def test_skips_an_unsupported_java(tmp_path):
    install_fake_java(tmp_path / "on path", 19)
    assert install_fake_java(tmp_path / "java", 17) == find_java_home()


def test_the_error_describes_each_rejected_java(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "removed"))
    install_fake_java(tmp_path / "on path", 19)
    install_fake_java(tmp_path / "java", 17, status=1)
    with pytest.raises(WikianchorError, match=r"removed/bin/java does not run.*is Java 19.*lacks the module"):
        find_java_home()
