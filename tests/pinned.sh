#!/bin/sh
# Runs the game with one setting held at one value, whatever a test asks for: see game/switches.rs.
exec "$PINNED_GAME" "$@" --set "$PINNED_SETTING"
