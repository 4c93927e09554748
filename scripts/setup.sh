#!/usr/bin/env bash
# Creates .venv with the Python of .python-version, wikianchor and one extra (default: spark).
# Installs that Python, and a Java for Spark, into .venv if the machine has none.
# Needs no root, and returns immediately if .venv is up to date.
# Usage: [PYTHON=/path/to/python] scripts/setup.sh [EXTRA]
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv
extra=${1:-spark}
python_version=$(tr -d '[:space:]' <"$root/.python-version")

has_command() { command -v "$1" >/dev/null; }
log_message() { echo "setup: $*" >&2; }
exit_with_error() { log_message "$*"; exit 1; }

# Runs the interpreter, because a pyenv shim exists on PATH even if its version is not selected.
has_required_version() {
  "$1" -c '
import sys, sysconfig
version = "%d.%d" % sys.version_info[:2]
has_wheels = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
sys.exit(version != sys.argv[1] or not has_wheels)' "$python_version" 2>/dev/null
}

# Debian ships ensurepip separately, and the Linux wheel of LightGBM does not bundle libgomp.
is_complete_python() {
  has_required_version "$1" &&
    { has_command uv || "$1" -c 'import ensurepip' 2>/dev/null; } &&
    "$1" -c 'import ctypes, sys; sys.platform == "linux" and ctypes.CDLL("libgomp.so.1")' 2>/dev/null
}

list_python_candidates() {
  type -ap "python$python_version" python3 python || true
  printf '%s\n' "${PYENV_ROOT:-${HOME:-}/.pyenv}/versions/$python_version"*/bin/python "$venv/python-conda/bin/python"
  if has_command uv; then uv python find --system --no-project "$python_version" 2>/dev/null || true; fi
}

find_python() {
  local candidate
  while read -r candidate; do
    if [[ $candidate != "$venv/bin/"* ]] && is_complete_python "$candidate"; then
      echo "$candidate"
      return
    fi
  done <<<"$(list_python_candidates)"
  return 1
}

# Installs conda packages with py-rattler, which any Python with pip can get.
install_with_rattler() {
  local directory=$venv/rattler candidate
  while read -r candidate; do
    "$candidate" -m pip --version >/dev/null 2>&1 || continue
    rm -rf "$directory"
    "$candidate" -m pip install --quiet --only-binary :all: --target "$directory" 'py-rattler>=0.28' || continue
    PYTHONPATH=$directory "$candidate" -c '
import asyncio, sys
from rattler import VirtualPackage, install, solve
async def install_packages(prefix, *specs):
    await install(await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect()), prefix)
asyncio.run(install_packages(*sys.argv[1:]))' "$@" || break
    rm -rf "$directory"
    return
  done <<<"$(type -ap python3 python; echo "$venv/bin/python")"
  return 1
}

# Usage: install_conda_packages PREFIX SPEC...
install_conda_packages() {
  local tool
  for tool in micromamba mamba conda; do
    rm -rf "$1"
    has_command "$tool" && "$tool" create --yes --override-channels --channel conda-forge --prefix "$@" >&2 && return
  done
  install_with_rattler "$@" >&2
}

install_python() {
  local specs=("python=$python_version" python-gil)
  [[ $(uname) == Linux ]] && specs+=(libgomp)
  log_message "found no complete Python $python_version; installing one"
  has_command uv && uv python install --no-bin "$python_version" && find_python >/dev/null && return
  install_conda_packages "$venv/python-conda" "${specs[@]}"
}

# The location is compared too, because scripts in a virtual environment contain its absolute path.
is_venv_valid() {
  has_required_version "$venv/bin/python" && [[ $(cat "$venv/location" 2>/dev/null) == "$root" ]]
}

remove_venv() {
  [[ -n $(ls -A "$venv" 2>/dev/null) ]] || return 0
  [[ -f $venv/pyvenv.cfg || -f $venv/location ]] ||
    exit_with_error "$venv is not a virtual environment (it has no pyvenv.cfg). Move it, and run this again."
  log_message "replacing $venv, which this script did not create with Python $python_version at this path"
  rm -rf "$venv"
}

create_venv() {
  local python=${PYTHON:-}
  if [[ -n $python ]]; then
    has_required_version "$python" || exit_with_error "PYTHON=$python is not CPython $python_version."
    python=$("$python" -c 'import sys; print(sys._base_executable)')
  fi
  remove_venv
  mkdir -p "$venv"
  : >"$venv/location" # identifies the directory if this run is interrupted
  if [[ -z $python ]] && ! python=$(find_python); then
    install_python || true
    python=$(find_python) || exit_with_error "could not install Python $python_version. Install it with its venv" \
      "module and libgomp (Debian and Ubuntu: libgomp1), or install micromamba, and run this again."
  fi
  log_message "creating $venv with $python"
  if has_command uv; then
    uv venv --quiet --seed --allow-existing --python "$python" "$venv"
  else
    "$python" -m venv "$venv"
  fi
  echo "$root" >"$venv/location"
}

# PySpark is published only as a source archive, of Python files and jars. Nothing else may be built.
install_packages() {
  local arguments=(--only-binary :all: --no-binary pyspark --editable ".[$extra]")
  log_message "installing wikianchor[$extra]; the first run downloads about 1 GB"
  if has_command uv; then
    (cd "$root" && uv pip install --compile-bytecode --python "$venv/bin/python" "${arguments[@]}" >&2)
  else
    (cd "$root" && "$venv/bin/python" -m pip install --disable-pip-version-check "${arguments[@]}" >&2)
  fi
}

# Extracts the distribution's signed package, with private package lists, so the system is not modified.
install_java_with_apt() {
  local directory=$venv/java-apt version link
  local options=(-q -o "Dir::State::Lists=$directory/lists" -o "Dir::Cache=$directory/cache"
    -o "APT::Sandbox::User=$(id -un)")
  rm -rf "$directory"
  mkdir -p "$directory/lists/partial" "$directory/cache/archives/partial"
  apt-get "${options[@]}" update >&2 || log_message "some package lists could not be fetched; using the others"
  for version in 17 21 25; do
    (cd "$directory/cache" && apt-get "${options[@]}" download "openjdk-$version-jre-headless" >&2 2>/dev/null) && break
  done
  dpkg-deb --extract "$directory"/cache/openjdk-*.deb "$directory" 2>/dev/null || return 1
  rm -rf "$directory/lists" "$directory/cache"
  # The package links to its configuration in /etc, which is now under $directory.
  find "$directory" -type l -lname '/etc/java-*' | while read -r link; do
    ln -sfn "$directory$(readlink "$link")" "$link"
  done
  ln -sfn "$directory/usr/lib/jvm/java-$version-openjdk-$(dpkg --print-architecture)" "$venv/java"
}

install_java() {
  log_message "Spark needs Java 17, 21 or 25; installing one into $venv"
  has_command apt-get && install_java_with_apt && return
  install_conda_packages "$venv/java-conda" openjdk=17 && ln -sfn "$venv/java-conda" "$venv/java" && return
  has_command brew && brew install openjdk@17 && ln -sfn "$(brew --prefix openjdk@17)" "$venv/java" && return
  exit_with_error "could not install Java. Install Java 17, 21 or 25, set JAVA_HOME, and run this again."
}

is_venv_valid || create_venv

stamp_file=$venv/installed-$extra
expected_stamp=$(cksum <"$root/pyproject.toml")
if [[ $(cat "$stamp_file" 2>/dev/null) != "$expected_stamp" ]]; then
  install_packages
  echo "$expected_stamp" >"$stamp_file"
fi

if ! "$venv/bin/python" -m jobs.java >/dev/null 2>&1; then
  install_java
  "$venv/bin/python" -m jobs.java >/dev/null
fi
