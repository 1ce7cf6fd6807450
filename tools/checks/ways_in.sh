#!/usr/bin/env bash
# Uses Orbital in each way that the manual offers, from empty folders outside the checkout.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tools/exports.sh
source tools/exports.sh
need_to_test git clang

root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# new_project NAME [CMAKE_LISTS_FOLDER]: enters a folder that holds a user's program.
new_project() {
    mkdir "$work/$1" && cd "$work/$1"
    cp "$root/examples/blend.c" main.c
    cp "$root/examples/play_shot.c" .
    [[ -z ${2:-} ]] || cp "$root/tests/ways_in/$2/CMakeLists.txt" .
}

# Half way from (5, 1, 0) to (-5, 2, 0), counter-clockwise about +Y.
blends() {
    "$@" | sed -n 3p | grep -Eq '^ ?-?0\.00  1\.50 -5\.00$' || fail "$*: wrong output"
}

plays() { (program=$PWD/$1 && cd "$root" && "$program" >/dev/null); }

exported_by() { nm -D --defined-only "$1" | awk '{ print $3 }' | sort; }

# exports_only_orb STATIC_LIBRARY...
exports_only_orb() {
    local symbols
    symbols=$(nm -g --defined-only "$@" | awk 'NF == 3 { print $3 }')
    grep -q '^orb_blend_position$' <<<"$symbols" || fail "No blend in: $*"
    ! grep -v '^orb_' <<<"$symbols" || fail "The symbols above lack the prefix orb_"
}

for kind in static shared; do
    cd "$root"
    build "build/$kind" -DBUILD_SHARED_LIBS="$([[ $kind == shared ]] && echo ON || echo OFF)" \
        -DCMAKE_INSTALL_LIBDIR=lib -DORBITAL_WERROR=ON
    cmake --install "build/$kind" --prefix "$work/moved-later" >/dev/null
    prefix=$work/$kind
    mv "$work/moved-later" "$prefix"
    "$prefix/bin/orbital" check examples/shots/face-off.json >/dev/null
    if [[ $kind == shared ]]; then
        diff <(declared_by core) <(exported_by "$prefix/lib/liborbital.so")
        diff <(declared_by shot) <(exported_by "$prefix/lib/liborbital_shot.so")
    else
        exports_only_orb "$prefix"/lib/*.a
    fi

    new_project "find-$kind" find_package
    build build -DCMAKE_PREFIX_PATH="$prefix"
    blends build/game
    plays build/player

    new_project "pkg-config-$kind"
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
    # shellcheck disable=SC2046 # pkg-config prints several arguments
    {
        cc main.c $(pkg-config --cflags --libs orbital) -o game
        cc play_shot.c $(pkg-config --cflags --libs orbital-shot) -o player
        cc "$root/tests/ways_in/two_copies.c" $(pkg-config --cflags --libs orbital-shot) -o two_copies
    }
    blends ./game
    plays player
    ./two_copies
    unset PKG_CONFIG_PATH LD_LIBRARY_PATH
    say "Installed, $kind: find_package and pkg-config work."
done

# A repository of the files as they stand, whether or not they are committed.
cd "$root"
mkdir "$work/repository"
project_files . | tar -cf - -T - | tar -xf - -C "$work/repository"
cd "$work/repository"
git init -q -b main && git add . && git -c user.name=test -c user.email=test@example.invalid commit -qm test
new_project fetch fetch_content
build build -DORBITAL_URL="file://$work/repository"
blends build/game
built=$(find build/_deps/orbital-build -name CMakeFiles -prune -o -type f \( -name '*.a' -o -executable \) -printf '%f ')
[[ $built == "liborbital.a " ]] || fail "FetchContent built more than the core: $built"
! grep -qi '^jansson' build/CMakeCache.txt || fail "FetchContent looked for Jansson"
say "FetchContent works, and builds the core alone."

new_project drop-in
"$root/dev" amalgamate . >/dev/null
sed -i 's|<orbital/orbital.h>|"orbital.h"|' main.c
for compiler in gcc clang; do
    $compiler -std=c11 -Wall -Wextra -pedantic -Werror main.c orbital.c -lm -o game
    blends ./game
    $compiler -O1 -ffast-math -c orbital.c
    $compiler -I"$root/include" "$root/tests/ways_in/fast_math.c" orbital.o -lm -o checked
    ./checked || fail "$compiler: -ffast-math broke the drop-in pair"
done
say "The drop-in pair works."

# Each header alone, and after its usual neighbours.
cd "$root"
for compiler in "gcc -x c -std=c11" "clang -x c -std=c11" "g++ -x c++ -std=c++17" \
    "clang++ -x c++ -std=c++17"; do
    strict="$compiler -Wall -Wextra -pedantic -Werror -fsyntax-only -Iinclude"
    for header in include/orbital/*.h; do
        $strict - <<<"#include <${header#include/}>"
    done
    $strict -include tests/ways_in/neighbours.h -include orbital/bake.h - <<<"#include <orbital/orbital.h>"
    $strict - <<<"#include \"$work/drop-in/orbital.h\""
done
say "The headers compile cleanly as C11 and C++17."
