#!/usr/bin/env bash
# A whole third-person frame beside a spring arm on Bullet, on real levels. `./dev bench` runs it from
# the project's root.
# shellcheck source=tools/common.sh
source tools/common.sh
# shellcheck source=tools/levels.sh
source tools/levels.sh
need_levels
build/bench/bench/mesh/mesh_frames "${levels[@]}"
