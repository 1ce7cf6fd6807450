#!/usr/bin/env bash
# Which old files a command replaces, and which it refuses to.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
root=$(cd "$(dirname "$0")/../.." && pwd)

blend=(blend --from "5,1,0" --to "-5,2,0")
sealed=(a.gltf a.svg a.py a.usda path.json transforms.json sparse/{cameras,images,points3D}.txt)

# every_format ARGUMENT...
every_format() {
    "$orbital" "$@" -o a.csv -o a.gltf -o a.glb -o a.svg -o a.py -o a.usda -o a.chan
    "$orbital" "$@" --format csv-full -o full.csv
    "$orbital" "$@" --format nerfstudio-path -o path.json
    "$orbital" "$@" --format nerf-transforms -o transforms.json
    "$orbital" "$@" --format colmap -o sparse
}

contents() { find . -type f -exec cksum {} + | sort; }

# kept PATTERN ARGUMENT...: the command is refused, and no file or folder is made or changed.
kept() {
    local before
    before=$(files_here && contents)
    refused 1 "$1.*--force" "${@:2}"
    same "$(files_here && contents)" "$before"
}

# edit SED_SCRIPT FILE
edit() { sed "$1" "$2" >../edited && cp ../edited "$2"; }

test_a_model_beside_the_shot_is_kept_and_no_other_output_is_written() {
    cp "$root/examples/shots/turntable.json" hero.json
    printf 'glTF\2\0\0\0\60\0\0\0\34\0\0\0JSON{"asset":{"version":"2.0"}} ' >hero.glb
    "$orbital" "${blend[@]}" -o old.csv
    kept '"hero.glb" is not' bake hero.json -o old.csv -o new.svg --format colmap -o sparse -o hero.glb
    same "$("$orbital" bake hero.json -o - -o hero.glb 2>/dev/null)" ""
    "$orbital" bake hero.json -o hero.glb --force
    grep -q '"generator":"Orbital' hero.glb
}

test_every_file_in_the_way_is_named() {
    echo mine | tee a.py >b.svg
    same "$("$orbital" "${blend[@]}" -o a.py -o b.svg 2>&1 | cut -d'"' -f2 | xargs)" "a.py b.svg"
}

test_every_format_can_be_baked_again() {
    local shot
    for shot in "$root"/examples/shots/*.json; do every_format bake "$shot" --fps 5; done
    every_format blend --from 1e15,0,0 --to 0,1e-9,0 --fps 7
    every_format "${blend[@]}" --duration 0
    same "$(wc -l <a.chan | xargs) $(wc -l <a.csv | xargs)" "1 2"
}

test_an_odd_camera_name_does_not_make_a_file_foreign() {
    printf '%s' '{"duration": 0.1, "nodes": [{"name": "Orbital checksum \"<a>,\n", ' \
        '"components": [{"type": "camera"}]}]}' >a.json
    every_format bake a.json --node $'Orbital checksum "<a>,\n'
    every_format "${blend[@]}" --duration 0
    same "$(wc -l <a.csv | xargs)" 2
}

test_the_outputs_of_release_0_2_0_are_replaced() {
    cp -R "$root/tests/cli/written-by-0.2.0/." .
    local before
    before=$(contents)
    every_format "${blend[@]}"
    same "$(comm -12 <(echo "$before") <(contents))" ""
}

test_what_came_through_standard_output_is_replaced() {
    "$orbital" "${blend[@]}" --format py >a.py
    "$orbital" "${blend[@]}" -o a.py
    grep -q "Orbital checksum" a.py
}

test_an_edit_by_hand_is_kept() {
    local file change
    every_format "${blend[@]}"
    for file in "${sealed[@]}"; do
        cp "$file" ../whole
        # shellcheck disable=SC2016 # the last line, to sed
        for change in '$s/$/ /' '$s/$/\nmine/' '2s/^/ /'; do
            edit "$change" "$file"
            kept "\"$file\" (has been edited|is not)" "${blend[@]}" --format csv -o "$file" -o b.csv
            cp ../whole "$file"
        done
    done
    edit 's/^FPS = 60/FPS = 30/' a.py
    kept '"a.py" has been edited' "${blend[@]}" -o a.py
    edit 's/"w":/"ply_file_path": "points.ply", "w":/' transforms.json
    kept '"transforms.json" has been edited' "${blend[@]}" --format nerf-transforms -o transforms.json
}

test_a_gltf_that_another_program_saved_again_is_kept() {
    "$orbital" "${blend[@]}" --format gltf | tr -d '\n' >same-generator.gltf
    kept same-generator.gltf "${blend[@]}" -o same-generator.gltf
    "$orbital" "${blend[@]}" -o a.glb
    edit 's/"generator":"Orbital/"generator":"Khronos/' a.glb
    kept a.glb "${blend[@]}" -o a.glb
}

test_tables_from_elsewhere_are_kept() {
    local rows
    for rows in '1 0 0 5 0 0 0 40' '0 0.000000 0.000000 5.000000 0.000000 0.000000 0.000000 40.000000' \
        '0 0 0 5 0 0 0' '0 0 0 5 0 0 1e-07 40' '0 0 0 5 0 0 0.30000000000000004 40' \
        '0 0 0 5 0 0 0 40\n2 0 0 5 0 0 0 40'; do
        printf '%b\n' "$rows" | tr ' ' '\t' >a.chan
        kept a.chan "${blend[@]}" -o a.chan
    done
    "$orbital" "${blend[@]}" | sed 's/$/,note/' >a.csv
    kept a.csv "${blend[@]}" -o a.csv
    { "$orbital" "${blend[@]}" && echo "total,61"; } >a.csv
    kept a.csv "${blend[@]}" -o a.csv
}

test_a_data_set_is_kept() {
    local file colmap=("${blend[@]}" --format colmap -o sparse)
    echo '{"frames": [{"file_path": "images/0000.png"}]}' >transforms.json
    kept transforms.json "${blend[@]}" --format nerf-transforms -o transforms.json
    mkdir sparse
    for file in cameras images points3D; do
        echo "# the user's" >sparse/$file.txt
        kept "sparse/$file.txt" "${colmap[@]}"
        mv sparse/$file.{txt,bin}
        kept '"sparse" holds a COLMAP model in .bin' "${colmap[@]}"
        rm sparse/$file.bin
    done
    printf '# no points\n1 0 0 0 0 0 0 0\n' >sparse/points3D.txt
    kept sparse/points3D.txt "${colmap[@]}"
    echo points >sparse/points3D.bin
    refused 0 "warning: sparse: COLMAP reads the .bin files" "${colmap[@]}" --force
    same "$(cat sparse/points3D.bin) $(head -n1 sparse/points3D.txt)" "points # point x y z r g b error"
}

test_a_link_is_judged_by_the_file_that_it_leads_to() {
    echo mine >model
    ln -s model a.glb
    kept a.glb "${blend[@]}" -o a.glb
}

test_an_empty_file_and_a_device_have_nothing_to_lose() {
    : >a.csv
    "$orbital" "${blend[@]}" --format csv -o a.csv -o /dev/null -o /dev/stdout | cat >piped
    cmp a.csv piped
    same "$(wc -l <a.csv | xargs)" 62
}

test_a_file_that_is_saved_during_the_bake_is_kept() {
    mkfifo pipe.csv
    "$orbital" "${blend[@]}" --duration 100 -o a.glb -o pipe.csv 2>message &
    # The command has looked at a.glb by the time the pipe opens, and waits for it to be read.
    { echo mine >a.glb && cat >/dev/null; } <pipe.csv
    ! wait $! || fail "it was not refused"
    same "$(files_here) $(cat a.glb)" "./a.glb ./message ./pipe.csv mine"
}

test_force_does_not_replace_the_input() {
    cp "$root/examples/shots/turntable.json" a.json
    refused 1 "is the file being read" bake a.json --format nerfstudio-path -o a.json --force
    cmp a.json "$root/examples/shots/turntable.json"
}

run_tests
