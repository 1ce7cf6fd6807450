#!/usr/bin/env bash
# The npm package beside three.js and camera-controls. `./dev bench` runs it from the project's root.
# shellcheck source=tools/common.sh
source tools/common.sh
need_npm_packages bindings/js
cd bindings/js
npm run --silent bench
