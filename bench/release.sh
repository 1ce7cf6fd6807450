#!/usr/bin/env bash
# Today's core beside that of the first release, which it takes from git. `./dev bench` runs it from
# the project's root.
# shellcheck source=tools/common.sh
source tools/common.sh
need git

release=8096db1
work=build/bench/release
mkdir -p "$work/source"
git archive "$release" | tar -xf - -C "$work/source"
(cd "$work/source" && build ../build -DORBITAL_SHOT=OFF)
cc -O2 -I"$work/source/include" bench/release/steps.c "$work/build/liborbital.a" -lm -o "$work/first"
cc -O2 -Iinclude bench/release/steps.c build/bench/liborbital.a -lm -o "$work/today"

for _ in 1 2 3; do
    "$work/first" && "$work/today"
done | awk -F '\t' '
    !($1 in seen) { names[++count] = $1 }
    { side = seen[$1]++ % 2; if (!best[$1, side] || $2 < best[$1, side]) best[$1, side] = $2 + 0 }
    END {
        printf "%-42s %8s %8s %8s\n", "ns", "0.1.0", "today", "speed"
        for (i = 1; i <= count; ++i) {
            first = best[names[i], 0]; today = best[names[i], 1]
            printf "%-42s %8.0f %8.0f %7.2fx\n", names[i], first, today, first / today
        }
    }'
