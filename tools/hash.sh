# shellcheck shell=bash
# Sourced by the checks that build the determinism hash without CMake.

# prepare_hash FOLDER: writes the drop-in pair and the list of parts there, and sets `hash_program`
# to the compiler arguments of everything but the core.
prepare_hash() {
    local parts=("$PWD"/tests/determinism/part_*.c)
    tools/amalgamate.sh "$1" >/dev/null
    printf '%s\n' "${parts[@]}" | sed 's/.*part_\(.*\)\.c/PART(\1)/' >"$1/parts.h"
    # shellcheck disable=SC2034 # for the caller
    hash_program=(-I"$PWD/include" -I"$PWD/src" -I"$PWD/tests" -I"$1"
        "$PWD/tests/determinism/main.c" "${parts[@]}" -lm)
}
