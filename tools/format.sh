#!/usr/bin/env bash
# Formats the files given, or all C and C++ files.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
need git clang-format

(($#)) || set -- .
project_files "$@" | { grep -E '\.(c|h|cpp)$' || true; } | xargs -r clang-format -i
