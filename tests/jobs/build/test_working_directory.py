import subprocess
import sys
from pathlib import Path

import pytest

from extractor.stats.manifest import read_manifest
from tests.conftest import TOY_DUMP


@pytest.mark.spark
def test_a_build_imports_no_module_from_the_working_directory(tmp_path):
    for name in ("jobs", "extractor", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('imported from the working directory')")
    command = [Path(sys.executable).with_name("wikianchor-jobs"), "build", "--dump", TOY_DUMP, "--out", "stats"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    assert read_manifest(tmp_path / "stats").counts["articles"] > 0
