import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def home(request, tmp_path, monkeypatch):
    """The WIKIANCHOR_HOME in the archive that the test's module names."""
    with tarfile.open(Path(__file__).with_name(request.module.ARCHIVE_NAME)) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.setenv("WIKIANCHOR_HOME", str(tmp_path))
    return tmp_path
