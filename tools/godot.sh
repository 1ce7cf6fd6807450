#!/usr/bin/env bash
# usage: tools/godot.sh [PLATFORM]...   builds out/godot/addons/orbital/ and a zip of it
#        tools/godot.sh engine          prints the path of Godot: $GODOT, or else Debian's
#        tools/godot.sh header          prints the folder in which Godot wrote its C interface
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

platforms=(linux.x86_64 linux.arm64 windows.x86_64)
addon=out/godot/addons/orbital

engine() {
    if [[ -n ${GODOT:-} ]]; then
        command -v "$GODOT" || fail "GODOT: there is no program $GODOT"
    else
        tools/debian-suite.sh forky usr/bin/godot godot godot-template-release
    fi
}

header() {
    local folder=$PWD/build/godot/include godot log
    if [[ ! -f $folder/gdextension_interface.h ]]; then
        godot=$(engine)
        mkdir -p "$folder"
        log=$(cd "$folder" && "$godot" --headless --dump-gdextension-interface 2>&1) || fail "$log"
    fi
    echo "$folder"
}

build_library() {
    local platform=$1 folder=build/godot/$1 ending=so prefix='' options=()
    case $platform in
    "linux.$(uname -m | sed s/aarch64/arm64/)") ;;
    linux.x86_64)
        need gcc-x86-64-linux-gnu libc6-dev-amd64-cross
        prefix=x86_64-linux-gnu- options=(-DCMAKE_SYSTEM_NAME=Linux)
        ;;
    linux.arm64)
        need gcc-aarch64-linux-gnu libc6-dev-arm64-cross
        prefix=aarch64-linux-gnu- options=(-DCMAKE_SYSTEM_NAME=Linux)
        ;;
    windows.x86_64)
        need gcc-mingw-w64-x86-64
        prefix=x86_64-w64-mingw32- options=(-DCMAKE_SYSTEM_NAME=Windows) ending=dll
        ;;
    *) fail "./dev godot: no \"$platform\"; choose from: ${platforms[*]}" ;;
    esac
    say "Building in $folder"
    cmake -S bindings/godot -B "$folder" --log-level=ERROR -Wno-deprecated "${options[@]}" \
        ${prefix:+"-DCMAKE_C_COMPILER=${prefix}gcc"} -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF \
        -DGODOT_INCLUDE_DIR="$include" -DJANSSON_SOURCE="$jansson" >/dev/null
    cmake --build "$folder" --parallel "$jobs" >&2
    "${prefix}strip" -o "$addon/bin/orbital.$platform.$ending" "$folder/liborbital_godot.$ending"
}

case ${1:-} in
engine | header) "$1" ;;
*)
    need gcc libc6-dev make cmake
    include=$(header)
    jansson=$(tools/jansson-source.sh)
    rm -rf "$addon" out/godot/demo
    mkdir -p "$addon/bin"
    (($#)) || set -- "${platforms[@]}"
    for platform in "$@"; do build_library "$platform"; done
    cp -r bindings/godot/addon/. LICENSE "$addon"
    cp "$jansson/LICENSE" "$addon/LICENSE.jansson"
    (cd out/godot && cmake -E tar cf orbital-godot.zip --format=zip addons)
    cp -r bindings/godot/demo out/godot/demo
    cp -r out/godot/addons out/godot/demo/
    echo "The add-on: $PWD/$addon"
    echo "Its zip:    $PWD/out/godot/orbital-godot.zip"
    echo "The demo:   $(engine) --editor --path $PWD/out/godot/demo"
    ;;
esac
