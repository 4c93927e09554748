"""The set-up script and the job image's entry point, with fake interpreters in place of installations."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYTHON_VERSION = (ROOT / ".python-version").read_text().strip()
# Passes every version check, creates a copy of itself as the virtual environment, and records its other calls.
FAKE_PYTHON = """
case "$1 $2" in
  "-m venv") mkdir -p "$3/bin" && cp "$0" "$3/bin/python" && echo "$0" >"$3/pyvenv.cfg" ;;
  "-m pip") echo "$*" >>"$HOME/pip.log" ;;
esac
"""


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def checkout(tmp_path):
    checkout = tmp_path / "my checkout"
    shutil.copytree(ROOT / "scripts", checkout / "scripts")
    for name in (".python-version", "pyproject.toml"):
        shutil.copy(ROOT / name, checkout)
    write_script(tmp_path / f"bin/python{PYTHON_VERSION}", "echo 'pyenv: command not found' >&2; exit 127")
    for name in ("bash", "cat", "cksum", "cp", "dirname", "ls", "mkdir", "rm", "tr", "uname"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    return checkout


@pytest.fixture
def pyenv_python(tmp_path):
    return write_script(tmp_path / f".pyenv/versions/{PYTHON_VERSION}.1/bin/python", FAKE_PYTHON)


def run_setup(checkout, **variables):
    environment = {"HOME": str(checkout.parent), "PATH": str(checkout.parent / "bin"), **variables}
    return subprocess.run([checkout / "scripts/setup.sh"], env=environment, capture_output=True, text=True, check=False)


def test_the_project_and_the_images_use_one_python_version():
    requirement = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"]
    image_versions = re.findall(r"PYTHON_MINOR_VERSION=([\d.]+)", (ROOT / "docker/Dockerfile").read_text())
    assert (requirement, image_versions) == (f">={PYTHON_VERSION}", [PYTHON_VERSION])


def test_setup_skips_a_failing_shim_and_replaces_an_outdated_venv_once(checkout, pyenv_python):
    write_script(checkout / ".venv/bin/python", "exit 1")
    (checkout / ".venv/pyvenv.cfg").write_text("version = 3.11")
    assert "replacing" in run_setup(checkout).stderr
    assert (checkout / ".venv/pyvenv.cfg").read_text().strip() == str(pyenv_python)
    result = run_setup(checkout)
    assert (result.returncode, result.stderr) == (0, "")
    [pip_call] = (checkout.parent / "pip.log").read_text().splitlines()
    assert "--only-binary :all: --no-binary pyspark" in pip_call


def test_setup_keeps_a_directory_that_is_no_venv(checkout, pyenv_python):
    notes = write_script(checkout / ".venv/notes", "")
    result = run_setup(checkout)
    assert (result.returncode, "not a virtual environment" in result.stderr, notes.exists()) == (1, True, True)


@pytest.mark.parametrize(("variables", "message"), [({}, "could not install"), ({"PYTHON": "none"}, "is not CPython")])
def test_setup_explains_a_missing_python(checkout, variables, message):
    result = run_setup(checkout, **variables)
    assert (result.returncode, message in result.stderr) == (1, True)


@pytest.fixture
def run_entrypoint(tmp_path):
    for name in ("java", "wikianchor-jobs"):
        write_script(tmp_path / name, f'printf "%s\\n" {name} "$@"')
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"]])

    def run_entrypoint(*arguments, **variables):
        command = [ROOT / "docker/entrypoint.sh", *arguments]
        return subprocess.check_output(command, env={"PATH": path, **variables}, text=True).splitlines()

    return run_entrypoint


def test_the_entrypoint_passes_commands_to_wikianchor_jobs(run_entrypoint):
    assert run_entrypoint("status", "a b") == ["wikianchor-jobs", "status", "a b"]


def test_the_entrypoint_starts_a_kubernetes_executor(run_entrypoint):
    names = ["DRIVER_URL", "APPLICATION_ID", "RESOURCE_PROFILE_ID"]
    names += [f"EXECUTOR_{name}" for name in ("MEMORY", "ID", "CORES", "POD_IP", "POD_NAME")]
    java_options = {f"SPARK_JAVA_OPT_{index}": f"-Dkey=value {index}" for index in range(12)}
    command = run_entrypoint("executor", **{f"SPARK_{name}": name for name in names}, **java_options)
    assert command[:15] == ["java", *java_options.values(), "-XmxEXECUTOR_MEMORY", "-cp"]
    assert list(Path(command[15].split(":")[1]).parent.glob("spark-kubernetes_*.jar"))
    assert command[16].endswith(".KubernetesExecutorBackend")
    assert set(command[18::2]) == set(names) - {"EXECUTOR_MEMORY"}
