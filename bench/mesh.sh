#!/usr/bin/env bash
# The mesh caster beside Bullet, on real levels, and the time to build large meshes. `./dev bench`
# runs it from the project's root.
# shellcheck source=tools/common.sh
source tools/common.sh
# shellcheck source=tools/levels.sh
source tools/levels.sh
need_levels
build/bench/bench/mesh/mesh_casts "${levels[@]}"
build/bench/bench/mesh/mesh_builds
