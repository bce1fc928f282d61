#!/usr/bin/env bash
# Verifies each released recording with the game that the arguments run, and prints the state's hash at the end of each
# campaign mission. Every system must print the same.
set -euo pipefail
cd "$(dirname "$0")/.."
home=$(mktemp -d)
cp -R released/0.1.0-flights/home/. "$home"
for recording in released/0.1.0-flights/replays/*.replay; do
    "$@" --home "$home" replay "$recording" --verify > /dev/null
done
for mission in $(sed -n '/^\[\[mission\]\]/,/^name/s/^name = "\(.*\)"/\1/p' data/campaigns/halcyon.toml); do
    last_line=$("$@" --home "$home" --safe sim "$mission" --autopilot)
    echo "$mission $(echo "$last_line" | grep -o '"state_hash":"[0-9a-f]*"')"
done
