#!/usr/bin/env bash
# Builds the third-person game in examples/game, and starts it unless given --build-only.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
need gcc libc6-dev make cmake pkg-config libsdl2-dev

say "Building in build/game"
cmake -S examples/game -B build/game --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
    -DCMAKE_TARGET_MESSAGES=OFF >/dev/null
cmake --build build/game --parallel "$jobs" >&2
[[ ${1:-} == --build-only ]] || exec build/game/game "$@"
