#!/usr/bin/env bash
# Cross-compiles for Windows with mingw-w64, and runs the result under Wine.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tools/hash.sh
source tools/hash.sh
need_to_build gcc-mingw-w64-x86-64 g++-mingw-w64-x86-64 wine wine64

out=$PWD/build/windows
mingw=x86_64-w64-mingw32
cross=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$mingw-gcc")
export WINEPREFIX=$out/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
trap 'wineserver -k 2>/dev/null || true' EXIT

for compiler in "$mingw-gcc -x c -std=c11" "$mingw-g++ -x c++ -std=c++17"; do
    $compiler -Wall -Wextra -pedantic -Werror -fsyntax-only -Iinclude \
        -include tests/ways_in/neighbours.h -include orbital/shot.h - <<<"#include <orbital/orbital.h>"
done
say "The headers compile after windows.h."

prepare_hash "$out/hash"
$mingw-gcc -O2 "$out/hash/orbital.c" "${hash_program[@]}" -o "$out/hash/hash.exe"
wine wineboot --init >/dev/null 2>&1
# It fails unless every part has the hash that the native tests demand.
wine "$out/hash/hash.exe" | tr -d '\r' | grep '^all'

jansson=$(tools/jansson-source.sh)
{
    cmake -S "$jansson" -B "$out/jansson" "${cross[@]}" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DJANSSON_BUILD_DOCS=OFF -DJANSSON_WITHOUT_TESTS=ON \
        -DJANSSON_EXAMPLES=OFF && cmake --build "$out/jansson" --parallel "$jobs"
} >"$out/jansson.log" 2>&1 || fail "$(cat "$out/jansson.log")"

# As DLLs, which also shows that what they export is enough.
build "$out/orbital" "${cross[@]}" -DBUILD_SHARED_LIBS=ON -DORBITAL_WERROR=ON \
    -DJANSSON_INCLUDE_DIR="$out/jansson/include" -DJANSSON_LIBRARY="$out/jansson/lib/libjansson.a"
$mingw-gcc -DORB_SHARED -Iinclude examples/play_shot.c -L"$out/orbital" -lorbital_shot -lorbital \
    -o "$out/orbital/play_shot.exe"
wine "$out/orbital/play_shot.exe" >/dev/null

build build
folder="$out/fichiers d’été"
rm -rf "$folder" && mkdir "$folder"
for shot in examples/shots/*.json; do
    cp "$shot" "$folder/镜头.json"
    for ending in csv glb; do
        (cd "$folder" && wine "$out/orbital/orbital.exe" bake 镜头.json -o "камера.$ending" 2>log &&
            "$out/../orbital" bake 镜头.json -o "native.$ending" 2>log) || fail "$(cat "$folder/log")"
        cmp "$folder/камера.$ending" "$folder/native.$ending"
    done
done
say "Under Wine, every sample bakes to the native bytes, through names that are not ASCII."
