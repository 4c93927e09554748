#!/usr/bin/env bash
# Sets up, then builds, trains and links on the bundled toy dump.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
"$root/scripts/setup.sh" spark
exec "$root/.venv/bin/wikianchor-jobs" demo
