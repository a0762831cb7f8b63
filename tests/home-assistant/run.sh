#!/bin/sh
# Tests the Home Assistant connector against the real program. Linux only.
#
#     tests/home-assistant/run.sh [FOLDER]
#
# The first run installs Home Assistant into FOLDER, by default under the user's cache. That needs micromamba, or else
# python3.14 (3.14.2 or later). Every run needs cargo, unshare and ip.
set -eu

if [ $# -gt 1 ]; then
    echo "usage: $0 [FOLDER]" >&2
    exit 2
fi
version=2026.12.4
here=$(cd "$(dirname "$0")" && pwd)
folder=${1:-${XDG_CACHE_HOME:-$HOME/.cache}/threshold/home-assistant}
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)
python=$folder/python/bin/python

if [ ! -x "$python" ]; then
    if command -v micromamba >/dev/null; then
        micromamba create --yes --quiet --prefix "$folder/python" --channel conda-forge 'python>=3.14.2,<3.15' pip
    elif command -v python3.14 >/dev/null; then
        python3.14 -m venv "$folder/python"
    else
        echo "$0: install micromamba or Python 3.14 first" >&2
        exit 1
    fi
fi
if [ ! -e "$folder/installed-$version" ]; then
    "$python" -m pip install --quiet "homeassistant==$version"
    "$python" "$here/requirements.py" >"$folder/requirements.txt"
    "$python" -m pip install --quiet --requirement "$folder/requirements.txt"
    touch "$folder/installed-$version"
fi

cd "$here/../.."
# Built first, since nothing can be downloaded inside the namespace.
cargo test --package threshold-connectors --test connectors --no-run
# Home Assistant may listen on every interface and call home, so it gets a network with only the loopback interface.
PATH=$PATH:/usr/sbin:/sbin exec unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh \
    "$python" -B "$here/with_hub.py" \
    cargo test --offline --package threshold-connectors --test connectors -- --ignored real_home_assistant
