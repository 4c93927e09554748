import os
import subprocess
import sys

import pytest

LINK = [sys.executable, "-c", "from extractor.cli.main import main; main()", "link", "--threshold", "0.1"]
# Prints the kernels that linking compiles after `compile_kernels`.
LIST_REMAINING = """
import sys
from numba.core import event
from extractor.cli.startup import load_extractor

extractor = load_extractor(sys.argv[1])
with event.install_recorder("numba:compile") as recorder:
    extractor.extract("東海道新幹線は東京駅を出た。")
print(*{record.data["dispatcher"].py_func.__module__ for _, record in recorder.buffer})
"""


@pytest.mark.skipif(os.process_cpu_count() < 2, reason="one core compiles in the main process")
def test_the_first_run_compiles_in_workers_with_the_types_that_linking_passes(toy_model, tmp_path):
    def run_command(command, **variables):
        text, environment = "東海道新幹線は東京駅を出た。", os.environ | variables
        return subprocess.run(command, input=text, env=environment, capture_output=True, text=True, check=True)

    first = run_command([sys.executable, "-c", LIST_REMAINING, toy_model], NUMBA_CACHE_DIR=str(tmp_path))
    assert first.stderr == "Compiling for this machine. Later runs reuse the result.\n"
    assert {name for name in first.stdout.split() if name.startswith("extractor")} <= {"extractor.model.classifiers"}
    second = run_command([*LINK, "--model", toy_model], NUMBA_CACHE_DIR=str(tmp_path))
    assert (second.stderr, second.stdout) == ("", run_command([*LINK, "--model", toy_model]).stdout)
    assert "東京駅" in second.stdout
