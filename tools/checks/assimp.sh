#!/usr/bin/env bash
# Builds the command against the machine's Assimp and against conda-forge's 5.4 and 6. Each must pass
# the model tests, and read Blender's own exports as Blender has them.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_to_build libassimp-dev blender python3 python3-numpy

out=$PWD/build/assimp
rm -rf "$out/models"
mkdir -p "$out/models"
blender --background --python-exit-code 1 --python tools/blender-models.py -- "$out/models" >"$out/log" 2>&1 ||
    fail "$(cat "$out/log")"

for version in own 5.4 6; do
    options=(-UASSIMP_*)
    if [[ $version != own ]]; then
        folder=$(use_conda_forge "assimp-$version" "assimp=$version" && echo "${PATH%%/bin:*}")
        options=("-DASSIMP_INCLUDE_DIR=$folder/include" "-DASSIMP_LIBRARY=$folder/lib/libassimp.so")
    fi
    build "$out/build" -DCMAKE_BUILD_TYPE=Debug "${options[@]}"
    bash tests/cli/test_models.sh "$out/build/orbital" >/dev/null
    python3 tools/compare-models.py "$out/build/orbital" "$out"/models/*.{glb,fbx}
    say "Assimp ($version) agrees with Blender."
done
