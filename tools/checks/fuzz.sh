#!/usr/bin/env bash
# Fuzzes loading, playing, saving and reloading shots, under AddressSanitizer and
# UndefinedBehaviorSanitizer, for FUZZ_SECONDS (30). What it learns is kept in build/fuzz/corpus.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_to_test
need_clang_runtime

folder=build/fuzz
flags="-O1 -g -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all"
CC=clang CXX=clang++ configure $folder -DORBITAL_TESTS=ON -DORBITAL_FUZZ=ON \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$flags"
cmake --build $folder --parallel "$jobs" --target fuzz_shot >&2
mkdir -p $folder/corpus

# Every name in a table, and numbers at the edges of a float.
{
    grep -rhoP 'ORB_MEMBER\([^,]+, \K\w+|(ORB_MEMBER_AS\(|\.name = )"\K[a-z_-]+(?=")|, "\K[a-z-]+(?=", ")' src | sort -u | sed 's/.*/"\\"&\\""/'
    printf '"%s"\n' 3e38 -3e38 1e-38 1e-45 1e9 -0.0 null true false
} >$folder/words

if ! $folder/tests/fuzz/fuzz_shot -seed=1 -max_total_time="${FUZZ_SECONDS:-30}" -timeout=10 -max_len=32768 \
    -dict=$folder/words -artifact_prefix=$folder/ $folder/corpus examples/shots tests/shot/samples \
    >$folder/log 2>&1; then
    grep -v '^#[0-9]' $folder/log | cut -c1-200 | tail -n 50 >&2
    fail "The fuzzer found a fault. Its whole log is $folder/log."
fi
tail -n 1 $folder/log
