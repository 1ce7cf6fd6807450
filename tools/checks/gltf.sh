#!/usr/bin/env bash
# Puts blends, made-up clips and every example shot through Khronos's glTF validator.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_to_test
need_npm_packages tools

configure build/test -DORBITAL_TESTS=ON
cmake --build build/test --parallel "$jobs" --target orbital_command export_samples >&2
files=build/gltf
rm -rf $files
mkdir -p $files

# write NAME ARGUMENT...
write() { build/test/orbital "${@:2}" -o "$files/$1.gltf" -o "$files/$1.glb"; }

for axes in gltf unity unreal o3de blender; do
    for shape in linear cylindrical spherical; do
        write "$axes-$shape" blend --from 5,1,0 --to -5,-1,0 --axes $axes --shape $shape
    done
done
write instant blend --from 0,0,0 --to 0,0,0 --duration 0
write uneven blend --from 1e15,0,0 --to 0,1e-9,0 --duration 1.01 --fps 23.976 --curve elastic-out
write long blend --from 5,1,0 --to -5,2,0 --duration 3600
(cd $files && ../test/tests/export/export_samples)

shopt -s nullglob
for shot in examples/shots/*.json; do
    write "shot-$(basename "$shot" .json)" bake "$shot"
done
node tools/validate-gltf.js $files/*.gltf $files/*.glb
