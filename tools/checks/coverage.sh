#!/usr/bin/env bash
# Runs the tests, and fails if they take less than 90% of the branches in src/. Assertions do not
# count. The report, line by line, is build/coverage/report/index.html.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_to_test gcovr

# The notes of a source file that has since been moved or deleted would be counted too.
mkdir -p build/coverage/CMakeFiles
find build/coverage/CMakeFiles \( -name '*.o' -o -name '*.gcno' \) -delete

# Forced inlining is turned off. Each inlined copy of the blend's kernel would count as branches of
# its own, among them those that the copy's constant arguments rule out.
CC=gcc CXX=g++ build build/coverage -DORBITAL_TESTS=ON -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_FLAGS="--coverage -Dalways_inline=unused" -DCMAKE_EXE_LINKER_FLAGS=--coverage
find build/coverage -name '*.gcda' -delete
ctest --test-dir build/coverage --output-on-failure --parallel "$jobs"

mkdir -p build/coverage/report
gcovr build/coverage/CMakeFiles --root . --filter src/ -j "$jobs" \
    --exclude-branches-by-pattern '.*ORB_(ASSERT|MUST)\(.*' --branches --sort-uncovered --txt - \
    --html-details build/coverage/report/index.html --fail-under-branch 90
