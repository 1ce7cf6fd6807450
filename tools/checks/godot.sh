#!/usr/bin/env bash
# Builds the Godot add-on, and has Godot import its demo, run its tests, and export and play it.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

processor=$(uname -m | sed s/aarch64/arm64/)
tools/godot.sh "linux.$processor" >/dev/null
godot=$(tools/godot.sh engine)
out=$PWD/build/godot/check
project=$out/project
rm -rf "$out"
mkdir -p "$out/game"
cp -r out/godot/demo "$project"
cp -r bindings/godot/tests "$project/tests"
export XDG_CONFIG_HOME=$out/home XDG_DATA_HOME=$out/home XDG_CACHE_HOME=$out/home
export MALLOC_PERTURB_=165 # spoils freed memory, so that a use of it shows

# Runs a command, and shows what it printed only if it fails.
logged() { timeout 240 "$@" >"$out/log" 2>&1 || fail "$(cat "$out/log")"; }
# The same, but an error or a warning is a failure too.
clean() {
    logged "$@"
    ! grep -E -A3 'ERROR|WARNING' "$out/log" >&2 || fail "Godot complained in: $*"
}
# tests FRAME_RATE FILE...
tests() {
    logged "${engine[@]}" --fixed-fps "$1" --script res://tests/run.gd -- "${@:2}"
    ! grep -E 'leaked|still in use' "$out/log" >&2 || fail "Godot found leaks as it stopped."
    grep '^     the ' "$out/log" >&2 || true
    say "$(grep -c '^ok ' "$out/log") tests pass at $1 frames a second: ${*:2}"
}
engine=("$godot" --headless --path "$project")

cmake --build "build/godot/linux.$processor" --parallel "$jobs" --target orbital_command >&2
# This copy's two cameras have different lenses.
cp tests/release/0.1.0/examples/shots/face-off.json "$project/tests"
"build/godot/linux.$processor/orbital/orbital" bake "$project/tests/face-off.json" >"$project/tests/face-off.txt"

mkdir "$out/empty"
cp -r out/godot/addons "$out/empty"
touch "$out/empty/project.godot"
clean "$godot" --headless --path "$out/empty" --import
say "The first import of an empty project succeeds."

mv "$project/tests/editor" "$project/addons/editor_tests"
printf '\n[editor_plugins]\nenabled=PackedStringArray("res://addons/editor_tests/plugin.cfg")\n' \
    >>"$project/project.godot"
clean "${engine[@]}" --editor
grep -q '^The editor tests ran' "$out/log" || fail "$(cat "$out/log")"
rm -r "$project/addons/editor_tests"
cp bindings/godot/demo/project.godot "$project"
say "The editor imports the demo with no error or warning. Cameras land, and faults have warnings."

tests 60 cameras player flat shapes scenes nodes old_scenes bad_input
for physics in GodotPhysics3D "Jolt Physics"; do
    printf '[physics]\n3d/physics_engine="%s"\n' "$physics" >"$project/override.cfg"
    [[ $physics == Godot* ]] || { say "With $physics:" && tests 60 cameras player shapes scenes; }
    echo 3d/run_on_separate_thread=true >>"$project/override.cfg"
    tests 60 threaded
done
rm "$project/override.cfg"
for rate in 45 60 144; do tests "$rate" jitter; done

printf '\n[autoload]\nPlay="*res://tests/play.gd"\n' >>"$project/project.godot"
for rate in 30 144; do
    clean "${engine[@]}" --fixed-fps "$rate"
    grep -q '^Played both' "$out/log" || fail "$(cat "$out/log")"
done
say "Both scenes play from scripted input, and pass review."

# The export template is Debian's, whichever editor is used.
template=$(tools/debian-suite.sh forky usr/bin/godot godot godot-template-release)
root=${template%/run}/root
cat >"$project/export_presets.cfg" <<TEXT
[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="$processor"
custom_template/release="$root/usr/bin/godot-template-release"
TEXT
clean "${engine[@]}" --export-release Linux "$out/game/demo"
# It needs its suite's loader, and looks for its files beside whatever program was started.
loader=$(echo "$root"/usr/lib/*-linux-gnu*/ld-linux*.so.?)
mv "$out/game/demo" "$out/game/engine"
cp "$loader" "$out/game/demo"
(cd "$out/game" && clean ./demo --library-path "${loader%/*}:${loader%/*}/pulseaudio" ./engine --headless --fixed-fps 60)
grep -q '^Played both' "$out/log" || fail "$(cat "$out/log")"
say "So does the exported game."
