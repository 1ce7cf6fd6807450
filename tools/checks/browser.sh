#!/usr/bin/env bash
# Drives the three.js controls, the example and the playground in Chromium, and the controls in
# Firefox too. $CHROMIUM and $FIREFOX may name them.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_npm_packages bindings/js
[[ -n ${CHROMIUM:-} ]] || need chromium
[[ -n ${FIREFOX:-} ]] || need firefox-esr

CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || fail "CHROMIUM does not name a program."
FIREFOX=$(command -v "${FIREFOX:-firefox-esr}") || fail "FIREFOX does not name a program."
export CHROMIUM FIREFOX
cd bindings/js
npm run --silent compile
node --test --test-reporter=spec --test-concurrency=1 build/js/test/browser/*.test.js
say "Screenshots: $PWD/build/screenshots"
