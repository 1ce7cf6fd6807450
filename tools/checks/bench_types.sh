#!/usr/bin/env bash
# Checks the benchmarks' Node scripts with TypeScript in strict mode.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_npm_packages bench

node bench/node_modules/typescript/bin/tsc --project bench
say "The benchmarks' scripts pass."
