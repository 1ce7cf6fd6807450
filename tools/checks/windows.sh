#!/usr/bin/env bash
# Cross-compiles for Windows with mingw-w64, and runs the result under Wine.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tools/hash.sh
source tools/hash.sh
# shellcheck source=tools/exports.sh
source tools/exports.sh
need_to_build gcc-mingw-w64-x86-64 g++-mingw-w64-x86-64

out=$PWD/build/windows
mingw=x86_64-w64-mingw32
cross=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$mingw-gcc")
trap stop_wine EXIT
use_wine "$out/wine"

for compiler in "$mingw-gcc -x c -std=c11" "$mingw-g++ -x c++ -std=c++17"; do
    $compiler -Wall -Wextra -pedantic -Werror -fsyntax-only -Iinclude \
        -include tests/ways_in/neighbours.h -include orbital/bake.h - <<<"#include <orbital/orbital.h>"
done
say "The headers compile after windows.h."

prepare_hash "$out/hash"
$mingw-gcc -O2 "$out/hash/orbital.c" "${hash_program[@]}" -o "$out/hash/hash.exe"
# It fails unless every part has the hash that the native tests demand.
wine "$out/hash/hash.exe" | tr -d '\r' | grep '^all'

jansson=$(tools/jansson-source.sh)
{
    cmake -S "$jansson" -B "$out/jansson" "${cross[@]}" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DJANSSON_BUILD_DOCS=OFF -DJANSSON_WITHOUT_TESTS=ON \
        -DJANSSON_EXAMPLES=OFF && cmake --build "$out/jansson" --parallel "$jobs"
} >"$out/jansson.log" 2>&1 || fail "$(cat "$out/jansson.log")"

build "$out/orbital" "${cross[@]}" -DBUILD_SHARED_LIBS=ON -DORBITAL_WERROR=ON \
    -DJANSSON_INCLUDE_DIR="$out/jansson/include" -DJANSSON_LIBRARY="$out/jansson/lib/libjansson.a"
exported_by() { $mingw-objdump -p "$1" | awk '/Name Pointer\] Table/, /^$/ { if (/^\t/) print $NF }' | sort; }
diff <(declared_by core) <(exported_by "$out/orbital/liborbital.dll")
diff <(declared_by shot) <(exported_by "$out/orbital/liborbital_shot.dll")
for program in examples/play_shot.c tests/ways_in/two_copies.c; do
    $mingw-gcc -DORB_SHARED -Iinclude "$program" -L"$out/orbital" -lorbital_shot -lorbital \
        -o "$out/orbital/program.exe"
    wine "$out/orbital/program.exe" >/dev/null
done
say "The DLLs export what the headers declare, and a world passes between them."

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
    wine "$out/orbital/orbital.exe" bake - <"$shot" 2>/dev/null | cmp - "$folder/native.csv"
done
say "Under Wine, every sample bakes to the native bytes, through names that are not ASCII."

cd "$folder"
bake=(wine "$out/orbital/orbital.exe" bake 镜头.json -o "камера.gltf" -o "модель.glb")
echo mine >"модель.glb"
! "${bake[@]}" 2>log || fail "It replaced a file that Orbital did not write."
[[ $(<"модель.glb") == mine && ! -e "камера.gltf" ]] || fail "A refused bake wrote a file."
{ "${bake[@]}" --force && "${bake[@]}" && "$out/../orbital" bake 镜头.json -o native.gltf; } 2>log ||
    fail "$(cat log)"
cmp "камера.gltf" native.gltf
say "It replaces its own files, and others only with --force."
