#!/bin/sh
# Stands in for `sortie` in the tests that `cargo xtask test --only windows` runs.
exec wine "$WINDOWS_GAME/sortie.exe" "$@"
