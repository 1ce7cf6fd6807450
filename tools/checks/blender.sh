#!/usr/bin/env bash
# Opens baked shots in Blender, as GLB and as script, and compares its camera with the CSV.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_to_build blender python3-numpy

configure build
cmake --build build --parallel "$jobs" --target orbital_command >&2
files=build/blender
mkdir -p $files
for shot in turntable product-film; do
    build/orbital bake examples/shots/$shot.json -o $files/$shot.csv -o $files/$shot.glb -o $files/$shot.py
done
blender --background --factory-startup --python-exit-code 1 --python tests/shot/in_blender.py -- $files |
    grep -v '| INFO:\|^$'
