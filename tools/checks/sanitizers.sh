#!/usr/bin/env bash
# Runs the tests under AddressSanitizer and UndefinedBehaviorSanitizer, with warnings as errors.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_to_test
need_clang_runtime

flags="-O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
CC=clang CXX=clang++ build build/sanitizers -DORBITAL_TESTS=ON -DORBITAL_WERROR=ON \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags"
ctest --test-dir build/sanitizers --output-on-failure --parallel "$jobs"
