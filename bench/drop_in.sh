#!/usr/bin/env bash
# The cost of the two-file drop-in beside that of another commit: $RIVAL, or else release 0.2.0.
# `./dev bench` runs it from the project's root.
# shellcheck source=tools/common.sh
source tools/common.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/source"
git archive "${RIVAL:-ec10d23}" | tar -x -C "$work/source"
"$work/source/dev" amalgamate "$work/rival" >/dev/null
./dev amalgamate "$work/ours" >/dev/null

bytes() { size "$1" | awk 'NR == 2 { print $4 }'; }

# measure NAME FOLDER [FLAG]...: prints the processor's seconds, and the bytes of the object and of two programs.
measure() {
    local name=$1 folder=$work/$2 program TIMEFORMAT=%U
    shift 2
    printf '%s %s %s' "$name" "$({ time cc -O2 "$@" -c "$folder/orbital.c" -o "$work/orbital.o"; } 2>&1)" \
        "$(bytes "$work/orbital.o")"
    for program in follow_camera world; do
        sed 's|<orbital/orbital.h>|"orbital.h"|' "$work/source/examples/$program.c" >"$folder/main.c"
        cc -O2 "$folder/main.c" "$work/orbital.o" -Wl,--gc-sections -lm -o "$work/program"
        printf ' %s' "$(bytes "$work/program")"
    done
    echo
}

{
    measure rival rival
    measure ours ours
    measure with-sections ours -ffunction-sections -fdata-sections
    measure ORB_NO_SIMD ours -DORB_NO_SIMD
} | awk 'NR == 1 { seconds = $2; size = $3 }
    { printf "%-14s %5.1f s (%.2f)  object %4d KB (%.2f)  follow camera %4d KB  world %4d KB\n",
          $1, $2, $2 / seconds, $3 / 1000, $3 / size, $4 / 1000, $5 / 1000 }'
