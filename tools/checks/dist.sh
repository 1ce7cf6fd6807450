#!/usr/bin/env bash
# Large: writes the downloads of a release, and tries each from an empty folder, as a stranger would.
# Run by its own path, it takes the names that `./dev dist` does. $CHROMIUM may name the browser.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tools/dist/downloads.sh
source tools/dist/downloads.sh

root=$PWD
(($#)) || set -- "${downloads[@]}"
tools/dist.sh "$@" >/dev/null
need unzip
work=$(mktemp -d)
trap 'stop_wine; rm -rf "$work"' EXIT

# Runs a command, and fails if it does, or if it prints an error or a warning.
clean() {
    timeout 1800 "$@" >"$work/log" 2>&1 || fail "$(cat "$work/log")"
    ! grep -iE -A3 'error|warning' "$work/log" >&2 || fail "That came from: $*"
}
printed() { grep -qF -- "$1" "$work/log" || fail "Expected \"$1\", and got: $(cat "$work/log")"; }

# licensed OWN_FILE [THIRD_PARTY_FILE HOLDER...]
licensed() {
    local holder
    grep -qF "$(grep Copyright "$root/LICENSE")" "$1" || fail "$1 lacks Orbital's licence."
    for holder in "${@:3}"; do
        grep -qF "$holder" "$2" || fail "$2 lacks the notice of $holder."
    done
}

# Each try_ function starts in a folder that holds only its download, and gets the file's name.

try_c() {
    need gcc libc6-dev
    licensed orbital.h
    licensed orbital.c
    cat >main.c <<'TEXT'
#include "orbital.h"
#include <stdio.h>

int main(void) {
    const orb_vec3 from = {5, 0, 0}, to = {-5, 0, 0}, subject = {0, 0, 0}, up = {0, 1, 0};
    const orb_vec3 eye = orb_blend_position(from, to, subject, 0.5F, ORB_BLEND_CYLINDRICAL, up);
    printf("%s: %.2f\n", orb_version(), eye.z);
}
TEXT
    clean cc -Wall -Wextra main.c orbital.c -lm -o game
    clean ./game
    printed "$version: -5.00"
    say "The two C files make a program."
}

try_source() {
    need_to_build libassimp-dev
    tar -xf "$1" && cd "${1%.tar.gz}"
    [[ ! -e .git && ! -e build ]] || fail "$1 has more than the source."
    licensed LICENSE
    clean ./dev run
    [[ -s out/face-off.glb && -s out/face-off.svg ]] || fail "./dev run wrote nothing."
    clean cmake --install build --prefix ../installed
    clean ../installed/bin/orbital --version
    printed "orbital $version"
    say "The source builds and installs, and its first ./dev run prints no warning."
}

try_godot() {
    local godot library
    godot=$(cd "$root" && tools/godot.sh engine)
    unzip -q "$1" -d project
    cd project/addons/orbital
    licensed LICENSE LICENSE.jansson "Petri Lehtinen"
    licensed LICENSE LICENSE.mingw-w64 mingw-w64
    # Android's is left to those who have its NDK.
    grep -o 'bin/[^"]*' orbital.gdextension | grep -v android | while read -r library; do
        [[ -s $library ]] || fail "$1 lacks $library."
    done
    cd ../..
    touch project.godot
    cp "$root/tools/dist/first_scene.gd" .
    godot=(env XDG_CONFIG_HOME="$work/home" XDG_DATA_HOME="$work/home" XDG_CACHE_HOME="$work/home" "$godot" --headless)
    clean "${godot[@]}" --import
    clean "${godot[@]}" --script first_scene.gd
    printed "The camera is at (1.0, 2.0, 3.0)"
    say "The add-on opens in a new Godot project, and moves its camera."
}

try_npm() {
    echo '{}' >package.json
    clean npm install --offline --no-audit --no-fund "./$1"
    licensed node_modules/orbital-camera/LICENSE{,-third-party} "Petri Lehtinen" wasi-libc
    clean node --input-type=module --eval 'import { blendPosition } from "orbital-camera";
        console.log(blendPosition([5, 0, 0], [-5, 0, 0], [0, 0, 0], 0.5, "spherical", [0, 0, 1]));'
    printed "[ 0, 5, 0 ]"
    say "The npm package installs and runs."
}

try_playground() {
    [[ -n ${CHROMIUM:-} ]] || need chromium
    local picture=$root/build/dist/playground.png
    unzip -q "$1"
    licensed "${1%.zip}"/LICENSES.txt{,} "Petri Lehtinen" "three.js authors" "Apache License" "Arseny Kapoulkine"
    clean node "$root/tools/dist/open-playground.js" . "${1%.zip}/index.html" \
        "$(command -v "${CHROMIUM:-chromium}")" "$picture"
    say "The playground loads in Chromium, from a subfolder of a site. A picture: $picture"
}

# try_command PROGRAM...: in its own folder. The models are Assimp's samples, one of each format.
try_command() {
    local model name
    licensed LICENSE{,-third-party} "Petri Lehtinen" "assimp team" "Apache License" "Milo Yip" "Boost" "Mark Adler"
    clean "$@" --version
    printed "orbital $version"
    clean "$@" bake shots/face-off.json -o face-off.svg -o face-off.glb
    clean "$@" import face-off.glb -o imported.json
    clean "$@" check imported.json
    mkdir модели
    cp "$sources"/assimp/test/models/{glTF2/draco/*,FBX/spider.fbx,OBJ/box.obj,STL/Spider_binary.stl} \
        "$sources"/assimp/test/models/{PLY/cube.ply,BVH/Boxing_Toes.bvh} модели
    for model in модели/*.{gltf,fbx,obj,stl,ply,bvh}; do
        name=${model##*.}
        clean "$@" turntable "$model" -o "$name.json" -o "$name.csv"
        (($(wc -l <"$name.csv") > 100)) || fail "The turntable of $model is too short."
    done
    # A wall between the camera and its subject pulls the camera in front of it.
    printf '%s\n' "v -9 -9 2" "v 9 -9 2" "v 9 9 2" "v -9 9 2" "f 1 2 3 4" >модели/wall.obj
    echo '{"orbital": 2, "duration": 0.1, "nodes": [{"name": "hero"}, {"name": "eye", "components": [
        {"type": "camera", "target": "hero"}, {"type": "orbit-rig", "distance": 5}, {"type": "collision"}]}]}' >wall.json
    clean "$@" bake wall.json --scene модели/wall.obj -o wall.csv
    awk -F, 'END { exit !($4 > 1 && $4 < 2) }' wall.csv || fail "--scene did not stop the camera: $(cat wall.csv)"
}

try_linux() {
    tar -xf "$1" && cd "${1%.tar.gz}"
    ! objdump -p orbital | grep NEEDED | grep -vE ' (libc|libm|ld-linux[a-z0-9-]*)\.so' ||
        fail "The command needs the libraries above."
    try_command env -i ./orbital
    bash "$root/tests/cli/test_models.sh" "$PWD/orbital" >"$work/log" || fail "Failed: $(tail -n 1 "$work/log")"
    say "The Linux command bakes and reads models. It needs only $(objdump -p orbital | grep -o 'GLIBC_[0-9.]*' |
        sort -V | tail -n 1 | sed 's/GLIBC_/glibc /')."
}

try_windows() {
    unzip -q "$1" && cd "${1%.zip}"
    licensed LICENSE{,-third-party} mingw-w64
    ! x86_64-w64-mingw32-objdump -p orbital.exe | grep 'DLL Name' | grep -viE ' (kernel32|msvcrt|shell32|advapi32)\.dll' ||
        fail "The command needs the libraries above."
    use_wine "$work/wine"
    try_command wine orbital.exe
    say "Under Wine, the Windows command bakes and reads models."
}

for name in "$@"; do
    read -ra files <<<"$(files_of "$name")"
    mkdir "$work/$name" && cd "$work/$name"
    cp "${files[@]/#/$dist/}" .
    for file in "${files[@]}"; do
        grep -F "  $file" "$dist/SHA256SUMS" | sha256sum --check --quiet || fail "$file: its checksum is wrong or missing."
    done
    "try_$name" "${files[0]}"
done
