#!/usr/bin/env bash
# The default third-person camera beside a spring arm, on real levels. `./dev bench` runs it from the
# project's root.
# shellcheck source=tools/common.sh
source tools/common.sh
# shellcheck source=tools/levels.sh
source tools/levels.sh
need_levels
mkdir -p out
build/bench/bench/levels/level_walk out/levels.svg "${levels[@]}"
