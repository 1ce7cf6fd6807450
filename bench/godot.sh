#!/usr/bin/env bash
# The Godot add-on beside two lines of GDScript. `./dev bench` runs it from the project's root.
# shellcheck source=tools/common.sh
source tools/common.sh
tools/godot.sh "linux.$(uname -m | sed s/aarch64/arm64/)" >/dev/null
project=build/godot/bench
rm -rf "$project"
mkdir -p "$project/.godot"
cp -r out/godot/addons bindings/godot/tests/speed.gd "$project"
godot=$(tools/godot.sh engine)
template=$(tools/debian-suite.sh forky usr/bin/godot godot godot-template-release)
root=${template%/run}/root
cd "$project"
printf 'config_version=5\n[application]\nrun/main_scene="res://speed.tscn"\n' >project.godot
cat >speed.tscn <<TEXT
[gd_scene format=3]
[ext_resource type="Script" path="res://speed.gd" id="1"]
[node name="Speed" type="Node"]
script = ExtResource("1")
TEXT
# What an import would write.
echo res://addons/orbital/orbital.gdextension >.godot/extension_list.cfg
echo "list=[]" >.godot/global_script_class_cache.cfg

echo "In the editor's build:"
"$godot" --headless --no-header --fixed-fps 60
# It needs its suite's loader, and looks for the project beside whatever program was started.
echo "In the release build, which an exported game uses:"
loader=$(echo "$root"/usr/lib/*-linux-gnu*/ld-linux*.so.?)
cp "$loader" game
./game --library-path "${loader%/*}:${loader%/*}/pulseaudio" "$root/usr/bin/godot-template-release" \
    --headless --no-header --fixed-fps 60
