#!/usr/bin/env bash
# Puts every sample shot and save, and a list of faulty files, through Ajv with the command's schema.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
need_to_build
need_npm_packages tools
build build

# A component that was saved alone is not a shot, and the schema does not describe it.
mapfile -t samples < <(find examples tests/shot/samples tests/release -name '*.json' ! -name component.json)
node tools/validate-schema.js build/orbital "${samples[@]}"
