#!/bin/sh
# Runs `compare` or `crosscheck` with OR-Tools, which is installed once outside the repository.
# Builds threshold-cli first, unless --command names another solver.
set -eu

script=${1:?usage: run.sh compare|crosscheck [OPTION]...}
shift
here=$(dirname "$0")
venv=${YARDSTICK_VENV:-${XDG_CACHE_HOME:-$HOME/.cache}/threshold-yardstick}

[ -x "$venv/bin/python" ] || python3 -m venv "$venv"
"$venv/bin/python" -m pip install --quiet --disable-pip-version-check ortools==9.15.6755
case " $* " in
*" --command"*) ;;
*) cargo build --release -p threshold-cli ;;
esac
exec "$venv/bin/python" -B "$here/$script.py" "$@"
