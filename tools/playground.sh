#!/usr/bin/env bash
# usage: tools/playground.sh [PORT]
# Builds the npm package and the playground, and serves them to this machine.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
need_npm_packages bindings/js

say "Building in bindings/js"
npm --prefix bindings/js run --silent compile
exec node bindings/js/build/js/playground/start.js "$@"
