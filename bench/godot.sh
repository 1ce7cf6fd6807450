#!/usr/bin/env bash
# The Godot add-on beside two lines of GDScript. `./dev bench` runs it from the project's root.
# shellcheck source=tools/common.sh
source tools/common.sh
tools/godot.sh "linux.$(uname -m | sed s/aarch64/arm64/)" >/dev/null
project=build/godot/bench
rm -rf "$project"
mkdir -p "$project/.godot"
cp -r out/godot/addons bindings/godot/tests/speed.gd "$project"
echo config_version=5 >"$project/project.godot"
echo res://addons/orbital/orbital.gdextension >"$project/.godot/extension_list.cfg" # as an import would
"$(tools/godot.sh engine)" --headless --no-header --path "$project" --fixed-fps 60 --script res://speed.gd
