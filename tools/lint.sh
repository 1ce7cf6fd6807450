#!/usr/bin/env bash
# Checks the files or folders given, or all of them: formatting, compiler warnings, clang-tidy,
# ShellCheck and mypy. With no argument it also checks the types of the TypeScript and JavaScript.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
need_to_bench git clang-format clang-tidy shellcheck mypy libsdl2-dev libassimp-dev

(($#)) || set -- .

# Debian 12 has no raylib, and the tutorial shows it.
raylib_headers() {
    local folder apt
    folder=$(realpath -m "${DEBIAN_SUITES:-build/debian}/forky-raylib")
    if [[ ! -f $folder/usr/include/raylib.h ]]; then
        open_suite deb forky "$folder/apt"
        (cd "$folder" && "${apt[@]}" download libraylib-dev >&2 && dpkg-deb -x ./*.deb . && rm -r apt ./*.deb)
    fi
    echo "$folder/usr/include"
}

matching() { project_files "${@:2}" | { grep -E "$1" || true; }; }

matching '\.(c|h|cpp)$' "$@" | xargs -r clang-format --dry-run --Werror
matching '\.sh$|^dev$|^\.ci/run$' "$@" | xargs -r shellcheck -x
matching '^tools/.*\.py$' "$@" | xargs -r mypy --strict --no-error-summary --cache-dir=build/mypy

configure build/lint -DORBITAL_TESTS=ON -DORBITAL_BENCH=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
# A file outside that build borrows another's flags, which may lack this one of the project's.
tidy=(clang-tidy -p build/lint --quiet --extra-arg=-Wno-missing-field-initializers)
# Godot writes the header that its add-on includes.
[[ -z $(matching '^bindings/godot/.*\.c$' "$@") ]] || tidy+=("--extra-arg=-isystem$(tools/godot.sh header)" "--extra-arg=-I$PWD/bindings/godot/src")
[[ -z $(matching 'raylib\.c$' "$@") ]] || tidy+=("--extra-arg=-isystem$(raylib_headers)")
# The static analyser takes nearly all of the time, and about an eighth less in huge pages.
matching '\.(c|cpp)$' "$@" | GLIBC_TUNABLES=glibc.malloc.hugetlb=1 xargs -r -n 1 -P "$jobs" "${tidy[@]}" 2>&1 |
    { grep -v 'warnings\? generated\.$' || true; }

if [[ $* == . ]]; then
    need_npm_packages bench
    need_npm_packages bindings/js
    node bench/node_modules/typescript/bin/tsc --project bench
    (cd bindings/js && npm run --silent typecheck)
fi
say "Lint passed."
