#!/usr/bin/env bash
# Drives the three.js controls and the playground in Chromium, which $CHROMIUM may name.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_npm_packages bindings/js
[[ -n ${CHROMIUM:-} ]] || need chromium

CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || fail "CHROMIUM does not name a program."
export CHROMIUM
cd bindings/js
npm run --silent compile
node --test --test-reporter=spec --test-concurrency=1 build/js/test/browser/*.test.js
say "Screenshots: $PWD/build/screenshots"
