#!/usr/bin/env bash
# Large: builds the Godot add-on for every platform, and Godot's web template from source.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

need qemu-user
[[ -n ${CHROMIUM:-} ]] || need chromium
need_npm_packages bindings/js
tools/godot.sh >/dev/null
godot=$(tools/godot.sh engine)
include=$(tools/godot.sh header)
template=$(tools/godot-web-template.sh)
libraries=$PWD/out/godot/addons/orbital/bin
out=$PWD/build/godot/platforms
rm -rf "$out"
mkdir -p "$out/web"

aarch64-linux-gnu-gcc -isystem "$include" bindings/godot/tests/load.c -o "$out/load"
qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/load" "$libraries/orbital.linux.arm64.so"
say "The ARM library loads under qemu."

trap stop_wine EXIT
use_wine "$out/wine"
x86_64-w64-mingw32-gcc -isystem "$include" bindings/godot/tests/load.c -o "$out/load.exe"
wine "$out/load.exe" "$libraries/orbital.windows.x86_64.dll"
say "The Windows library loads under Wine."

project=$out/project
cp -r out/godot/demo "$project"
cp bindings/godot/tests/play.gd "$project"
printf '\n[autoload]\nPlay="*res://play.gd"\n' >>"$project/project.godot"
cat >"$project/export_presets.cfg" <<TEXT
[preset.0]
name="Web"
platform="Web"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="$template"
variant/extensions_support=true
variant/thread_support=false
TEXT
export XDG_CONFIG_HOME=$out/home XDG_DATA_HOME=$out/home XDG_CACHE_HOME=$out/home
"$godot" --headless --path "$project" --export-release Web "$out/web/index.html" >"$out/log" 2>&1 ||
    fail "$(cat "$out/log")"
# Drawing in software is slow, so each frame counts as a fixed time.
sed -i 's/"args":\[\]/"args":["--fixed-fps","30"]/' "$out/web/index.html"
node tools/play-godot-web.js "$out/web" "$(command -v "${CHROMIUM:-chromium}")" >"$out/log"
grep -q '^Played both' "$out/log" || fail "$(cat "$out/log")"
! grep -E 'Orbital[A-Za-z0-9]* "|Orbital made|Expected:|SCRIPT ERROR' "$out/log" >&2 || fail "The demo complained in Chromium."
say "The demo plays in Chromium. A picture: $out/web/page.png"
