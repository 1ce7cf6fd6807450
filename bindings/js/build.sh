#!/usr/bin/env bash
# Builds the package into dist/: the C as WebAssembly, then the TypeScript around it.
# Any arguments are targets for make.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../tools/common.sh"
need make lld wasi-libc nodejs
need_clang_runtime -wasm32
need_npm_packages bindings/js

jansson=$(tools/jansson-source.sh)
mkdir -p bindings/js/build
# make cannot name a path that has a space in it.
ln -sfn "$(cd "$jansson" && pwd)" bindings/js/build/jansson
make --silent --no-print-directory --jobs "$jobs" -C bindings/js -f package.mk "$@" >&2
