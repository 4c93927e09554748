#!/usr/bin/env bash
# Sets up, then runs the tests. Arguments go to pytest.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
scripts/setup.sh dev
JAVA_HOME=$(.venv/bin/python -m jobs.java)
export JAVA_HOME PATH="$PWD/.venv/bin:$PATH"
exec pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile "$@"
