#!/usr/bin/env bash
# usage: tools/playground.sh [PORT | --out FOLDER]
# Builds the playground and serves it to this machine, or writes it as static files for any host.
caller=$PWD
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
[[ $# == 0 || ($# == 1 && $1 =~ ^[0-9]+$) || ($# == 2 && $1 == --out && $2) ]] ||
    fail "usage: ./dev playground [PORT | --out FOLDER]"
need_npm_packages bindings/js

if [[ ${1:-} == --out ]]; then
    [[ $2 == /* ]] && folder=$2 || folder=$caller/$2
    [[ ! -e $folder/index.html ]] || grep -q '<title>Orbital playground' "$folder/index.html" ||
        fail "$2 has another page's index.html; name a folder of its own."
    say "Building in bindings/js"
    bindings/js/build.sh page
    mkdir -p "$folder"
    cp -R bindings/js/build/page/. "$folder"
    echo "The playground is in $folder. Any web server can serve it, at any path."
    exit
fi

say "Building in bindings/js"
npm --prefix bindings/js run --silent compile
exec node bindings/js/build/js/playground/start.js "$@"
