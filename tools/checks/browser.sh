#!/usr/bin/env bash
# Drives the three.js controls and the playground in Chromium, which $CHROMIUM may name.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
[[ -n ${CHROMIUM:-} ]] || need chromium
need_npm_packages bindings/js
(($(node --print 'parseInt(process.versions.node)') >= 20)) ||
    fail "This check needs Node 20 or later, for Playwright; this is $(node --version)."

CHROMIUM=$(command -v "${CHROMIUM:-chromium}") || fail "CHROMIUM does not name a program."
export CHROMIUM
cd bindings/js
npm run --silent compile
node --test --test-reporter=spec --test-concurrency=1 build/js/test/browser/*.test.js
say "Screenshots: $PWD/build/screenshots"
