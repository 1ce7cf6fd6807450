#!/usr/bin/env bash
# usage: tools/godot.sh [PLATFORM]...   builds out/godot/addons/orbital/ and a zip of it
#        tools/godot.sh engine          prints the path of Godot: $GODOT, or else Debian's
#        tools/godot.sh header          prints the folder in which Godot wrote its C interface
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

platforms=(linux.x86_64 linux.arm64 windows.x86_64 macos.arm64 macos.x86_64 web.threads web.nothreads)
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

# CMake wants each tool as one program.
zig_tool() {
    printf '#!/bin/sh\nexec "%s" %s "$@"\n' "$(command -v zig)" "$2" >"$1"
    chmod +x "$1"
    realpath "$1"
}

build_library() {
    local platform=$1 folder=build/godot/$1 ending=so prefix='' options=() cmake=(cmake)
    mkdir -p "$folder"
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
        cp /usr/share/doc/mingw-w64-common/copyright "$addon/LICENSE.mingw-w64"
        ;;
    macos.arm64 | macos.x86_64)
        command -v zig >/dev/null || use_conda_forge zig zig
        # zig would otherwise forbid the wide vectors of the blend's AVX-512 functions.
        local target='x86_64-macos.11.0 -mcpu=baseline+evex512'
        [[ $platform == macos.x86_64 ]] || target=aarch64-macos.11.0
        ending=dylib
        options=(-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_INSTALL_NAME_TOOL=true -DCMAKE_SHARED_LINKER_FLAGS=-s
            "-DCMAKE_C_COMPILER=$(zig_tool "$folder/cc" "cc -target $target")"
            "-DCMAKE_AR=$(zig_tool "$folder/ar" ar)" "-DCMAKE_RANLIB=$(zig_tool "$folder/ranlib" ranlib)")
        ;;
    web.threads | web.nothreads)
        need_emscripten
        ending=wasm cmake=(emcmake cmake)
        [[ $platform == web.nothreads ]] || options=(-DCMAKE_C_FLAGS=-pthread)
        ;;
    android.arm64)
        [[ -d ${ANDROID_NDK_ROOT:-} ]] || fail "Set ANDROID_NDK_ROOT to the folder of an Android NDK."
        options=("-DCMAKE_TOOLCHAIN_FILE=$ANDROID_NDK_ROOT/build/cmake/android.toolchain.cmake"
            -DANDROID_ABI=arm64-v8a -DANDROID_PLATFORM=24 -DCMAKE_SHARED_LINKER_FLAGS=-s)
        ;;
    *) fail "./dev godot: no \"$platform\"; choose from: ${platforms[*]} android.arm64" ;;
    esac
    say "Building in $folder"
    "${cmake[@]}" -S bindings/godot -B "$folder" --log-level=ERROR -Wno-deprecated --no-warn-unused-cli "${options[@]}" \
        ${prefix:+"-DCMAKE_C_COMPILER=${prefix}gcc"} -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF \
        -DGODOT_INCLUDE_DIR="$include" -DJANSSON_SOURCE="$jansson" >/dev/null
    cmake --build "$folder" --parallel "$jobs" >&2
    cp "$folder/liborbital_godot.$ending" "$addon/bin/orbital.$platform.$ending"
    [[ $platform != linux.* && $platform != windows.* ]] || "${prefix}strip" "$addon/bin/orbital.$platform.$ending"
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
