#!/bin/sh
# Runs Radicale in the foreground on 127.0.0.1:PORT, with its data in FOLDER.
# The user name and the password are both "threshold".
set -eu

if [ $# -ne 2 ]; then
    echo "usage: $0 PORT FOLDER" >&2
    exit 2
fi
mkdir -p "$2"
echo threshold:threshold >"$2/users"
exec radicale --config '' --server-hosts "127.0.0.1:$1" \
    --auth-type htpasswd --auth-htpasswd-filename "$2/users" --auth-htpasswd-encryption plain --auth-delay 0 \
    --storage-filesystem-folder "$2/collections" --logging-level warning
