# shellcheck shell=bash
# Sourced, after tools/common.sh, by the checks that have another program read Orbital's files.

# shellcheck disable=SC2154 # `jobs` is set there
# Builds the command, and empties $files, a folder named after the check.
prepare() {
    need_to_test libassimp-dev python3
    configure build/test -DORBITAL_TESTS=ON
    cmake --build build/test --parallel "$jobs" --target orbital_command pipeline_pixels >&2
    files=build/pipelines/$1
    rm -rf "$files"
    mkdir -p "$files"
    export PYTHONDONTWRITEBYTECODE=1
}

# bake SHOT NAME [OPTION]...: also writes where its points should land.
bake() {
    build/test/orbital bake "$1" "${@:3}"
    build/test/tests/pipelines/pipeline_pixels "$1" >"$files/$2.pixels"
}

# try_blender PROGRAM
try_blender() {
    local name script fps
    for name in plain physical; do
        bake tests/pipelines/$name.json $name --fps 24 -o "$files/$name".py -o "$files/$name".glb -o "$files/$name".chan 2>/dev/null
    done
    for fps in 12 240; do
        sed "s/\"fps\": 24/\"fps\": $fps/" tests/pipelines/plain.json >"$files/plain-$fps.json"
        bake "$files/plain-$fps.json" plain-$fps -o "$files/plain-$fps.glb" 2>/dev/null
    done
    sed 's/"fps": 24,//' tests/pipelines/plain.json >"$files/no-rate.json"
    build/test/orbital bake "$files/no-rate.json" -o "$files/no-rate.py"
    sed 's/"duration": 2/"duration": 1.5/' tests/pipelines/plain.json >"$files/physical.json"
    build/test/orbital bake "$files/physical.json" -o "$files/same-name.py"
    for script in in_blender models_in_blender; do
        "$1" --background --factory-startup --python-exit-code 1 \
            --python tests/pipelines/$script.py -- build/test/orbital "$files" >"$files/log" 2>&1 ||
            fail "$(tail -n 20 "$files/log")"
        sed -n 's/^checked: //p' "$files/log"
    done
}
