#!/usr/bin/env bash
# usage: tools/dist.sh [NAME]...
# Writes those downloads, or all of them, in out/dist/. SHA256SUMS then lists each one that is there.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tools/dist/downloads.sh
source tools/dist/downloads.sh

# Each write_ function gets the path of its file, and may fill the empty folder $stage.

# pack FILE: makes $stage the one folder in an archive.
pack() {
    chmod -R u=rwX,go=rX "$stage"
    case $1 in
    *.zip) (cd "$stage/.." && cmake -E tar cf "$1" --format=zip "${stage##*/}") ;;
    *) tar -czf "$1" --sort=name --owner=0 --group=0 --numeric-owner -C "$stage/.." "${stage##*/}" ;;
    esac
}

# notices [LIBRARY LICENCE_FILE]...
notices() {
    while (($#)); do
        printf '== %s\n\n' "$1"
        cat "$2"
        echo
        shift 2
    done
}

write_c() { tools/amalgamate.sh "$dist" >/dev/null; }

# The files that git tracks, as they stand.
write_source() {
    need git
    [[ -e .git ]] || fail "./dev dist source: this needs a git clone, to tell Orbital's files from others."
    git ls-files -z | tar -cf - --null -T - | tar -xf - -C "$stage"
    pack "$1"
}

write_godot() {
    tools/godot.sh >/dev/null
    cp out/godot/orbital-godot.zip "$1"
}

write_npm() {
    need_npm_packages bindings/js
    (cd bindings/js && npm pack --loglevel=error --pack-destination "$stage" >/dev/null)
    [[ -f $stage/${1##*/} ]] || fail "bindings/js/package.json: its version is not $version."
    mv "$stage/${1##*/}" "$1"
}

write_playground() {
    tools/playground.sh --out "$stage" >/dev/null
    # three.js bundles these without the text of their licences.
    need_sources "$sources" trixie draco meshoptimizer
    notices "Draco's licence" "$sources/draco/LICENSE" meshoptimizer "$sources/meshoptimizer/LICENSE.md" |
        sed '1s/^/\n/' >>"$stage/LICENSES.txt"
    pack "$1"
}

# stage_command FOLDER PROGRAM [CMAKE_OPTION]...
stage_command() {
    local folder=build/dist/$1 jansson
    need_sources "$sources" trixie assimp draco rapidjson utfcpp zlib
    jansson=$(tools/jansson-source.sh)
    say "Building in $folder"
    cmake -S tools/dist -B "$folder" "${@:3}" --log-level=ERROR -Wno-deprecated --no-warn-unused-cli \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF \
        -DSOURCES="$sources" -DJANSSON_SOURCE="$jansson" >/dev/null
    cmake --build "$folder" --parallel "$jobs" >&2
    cp -R "$folder/orbital/$2" LICENSE tools/dist/README.txt examples/shots "$stage"
    notices Jansson "$jansson/LICENSE" Assimp "$sources/assimp/LICENSE" Draco "$sources/draco/LICENSE" \
        RapidJSON "$sources/rapidjson/license.txt" UTF8-CPP "$sources/utfcpp/LICENSE" \
        zlib "$sources/zlib/LICENSE" >"$stage/LICENSE-third-party"
}

write_linux() {
    need gcc g++ libc6-dev make
    stage_command linux orbital
    pack "$1"
}

write_windows() {
    need gcc-mingw-w64-x86-64 g++-mingw-w64-x86-64 make
    stage_command windows orbital.exe -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++
    notices mingw-w64 /usr/share/doc/mingw-w64-common/copyright >>"$stage/LICENSE-third-party"
    pack "$1"
}

# Also if a build fails, since those before it have replaced their files.
write_checksums() {
    local name file
    cd "$dist"
    for name in "${downloads[@]}"; do
        for file in $(files_of "$name"); do
            [[ ! -f $file ]] || sha256sum "$file"
        done
    done >SHA256SUMS
}

(($#)) || set -- "${downloads[@]}"
for name in "$@"; do files_of "$name" >/dev/null; done
need cmake
mkdir -p "$dist"
work=$(mktemp -d)
trap 'rm -rf "$work"; write_checksums' EXIT
for name in "$@"; do
    read -ra files <<<"$(files_of "$name")"
    stage=${files[0]%.tar.gz}
    stage=$work/${stage%.zip}
    mkdir -p "$stage"
    # A download that fails to build must not leave an older one under its name.
    (cd "$dist" && rm -f "${files[@]}")
    "write_$name" "$dist/${files[0]}"
    printf '%s\n' "${files[@]/#/$dist/}"
done
echo "$dist/SHA256SUMS"
