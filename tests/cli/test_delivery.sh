#!/usr/bin/env bash
# Speed, size, focus, paths and loops, as an artist meets them.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# orbit YAW [SHOT'S FIELDS]: a camera 5.5 from a car that is 4.4 long.
orbit() {
    echo '{"fps": 10, "duration": 4, '"${2:-}"' "nodes": [
        {"name": "car", "bounds": {"min": [-2.2, -0.7, -0.9], "max": [2.2, 0.7, 0.9]}},
        {"name": "c", "components": [{"type": "camera", "fov": 35, "target": "car"},
            {"type": "orbit-rig", "distance": 5.5, "yaw": '"$1"'}, {"type": "look-at"}]}]}'
}

# corridor MORE [SHOT'S FIELDS]: 10 along x = 0, and then 20 along y = 0.
corridor() {
    echo '{"axes": "blender", "fps": 20, '"${2:-}"' "nodes": [{"name": "c", "components": [{"type": "camera"}], "position":
        {"keys": [[0, [0, -10, 1]], [2, [0, 0, 1]], [8, [20, 0, 1]]], "interpolation": "smooth"'"$1"'}}]}'
}

bow() { awk -F, 'NR > 1 { d = ($1 < 2 ? $2 : $3) ^ 2; if (d > most) most = d } END { printf "%.1f", sqrt(most) }'; }

test_speed_gives_the_same_path_in_less_time() {
    orbit '{"keys": [[0, 0], [4, 360]]}' '"loop": true,' >a.json
    same "$("$orbital" bake a.json --speed 2 | cut -d, -f2-)" "$("$orbital" bake a.json --fps 5 | cut -d, -f2-)"
    "$orbital" bake a.json --speed 2 | row_near 21 1.9
    refused 1 "above 0" bake a.json --speed 0
}

test_a_narrow_size_keeps_the_subject_whole_with_one_lens() {
    orbit '{"keys": [[0, 0], [4, 0.001]]}' >a.json
    # The car's near corners are 2.2 to the side and 4.6 ahead, and fill 95% of the width.
    "$orbital" bake a.json --size 1080x1920 | awk -F, 'NR > 1 {
        if (NR == 2) fov = $9
        half = fov * atan2(1, 0) / 180
        if ($9 != fov || (2.2 / 4.6 / (sin(half) / cos(half) * 1080 / 1920) - 0.95) ^ 2 > 1e-6) exit 1
    }'
    "$orbital" review a.json --size 1080x1920
    "$orbital" bake a.json --size 2560x1080 | row_near 2 0 0 0 5.5 0 0 0 1 35
}

test_a_narrow_size_keeps_what_is_in_focus() {
    echo '{"duration": 1, "nodes": [{"name": "face", "position": [1.5, 0, -4]}, {"name": "lamp", "position": [6, 0, -8]},
        {"components": [{"type": "camera", "target": [0, 0, -1], "f_stop": 2, "focus": "face"}]}]}' |
        "$orbital" bake - --size 1080x1920 | awk -F, 'NR == 2 {
            half = $9 * atan2(1, 0) / 180
            exit (1.5 / 4 / (sin(half) / cos(half) * 1080 / 1920) - 0.6) ^ 2 > 1e-6
        }'
}

test_smooth_keys_hug_a_corner_and_round_ones_and_older_files_do_not() {
    same "$(corridor "" | "$orbital" bake - | bow)" 0.6
    same "$(corridor "" | sed s/smooth/round/ | "$orbital" bake - | bow)" 3.3
    same "$(corridor "" '"orbital": 1,' | "$orbital" bake - | bow)" 3.3
}

test_a_position_that_looks_ahead_faces_along_its_path_from_first_to_last() {
    corridor ', "look_ahead": 0.5' | "$orbital" bake - | awk -F, '
        function heading() { return atan2(2 * ($5 * $8 - $6 * $7), -2 * ($5 * $7 + $6 * $8)) * 90 / atan2(1, 0) }
        NR == 2 { first = heading() } END { exit (first - 90) ^ 2 > 8 ^ 2 || heading() ^ 2 > 8 ^ 2 }'
    same "$(corridor ', "look_ahead": 0.5}, "rotation": {"keys": [[0, {"yaw": 5}], [9, {"yaw": 80}]]' '"duration": 8,' | "$orbital" bake -)" \
        "$(corridor ', "look_ahead": 0.5' | "$orbital" bake -)"
    orbit '{"keys": [[0, 0]], "look_ahead": 1}' >a.json
    refused 1 "only a node's position" check a.json
}

test_a_camera_baked_alone_measures_its_focus_from_where_it_stands() {
    echo '{"nodes": [{"name": "c", "position": [0, 0, 7], "components": [{"type": "camera", "f_stop": 2, "focus": [0, 0, 2]}]}]}' |
        "$orbital" bake - --node c --format csv-full | cut -d, -f22 | row_near 2 5
}

test_a_subject_stays_sharp_through_a_blend() {
    echo '{"fps": 4, "duration": 3, "nodes": [{"name": "s"},
        {"name": "wide", "position": [0, 0, 3], "components": [{"type": "camera", "target": "s"}, {"type": "look-at"}]},
        {"name": "close", "position": [0.6, 0, 0], "components": [{"type": "camera", "target": "s", "f_stop": 1.4, "focus": "s"}, {"type": "look-at"}]}],
        "sequence": [{"at": 0, "camera": "wide"}, {"at": 0.5, "camera": "close", "time": 2}]}' |
        "$orbital" bake - --format csv-full |
        awk -F, 'NR > 1 && $NF > 0 { n++; if ((sqrt($2 ^ 2 + $4 ^ 2) - $(NF - 1)) ^ 2 > 1e-8) exit 1 } END { exit n != 10 }'
}

test_focus_is_pulled_from_node_to_node() {
    echo '{"fps": 2, "duration": 4, "nodes": [{"name": "a", "position": [0, 0, -2]}, {"name": "b", "position": [1, 0, -10]},
        {"components": [{"type": "camera", "f_stop": 2, "focus": {"keys": [[1, "a"], [3, "b"]]}}]}]}' >a.json
    same "$("$orbital" bake a.json --format csv-full | awk -F, 'NR > 1 { print $(NF - 1) }' | xargs)" "2 2 2 4 6 8 10 10 10"
}

test_a_loop_that_does_not_close_is_a_finding() {
    orbit '{"keys": [[0, 0], [4, 360]]}' '"loop": true,' | "$orbital" review -
    orbit '{"keys": [[0, 0], [4, 90]]}' '"loop": true,' >a.json
    [[ $("$orbital" review a.json || true) == *"from the loop's end to its start"* ]] || fail "no finding"
}

test_what_would_be_silently_wrong_names_its_cure() {
    orbit 0 | sed 's/{"type": "look-at"}/&, {"type": "collision"}/' >a.json
    refused 0 "nothing to hit.*--scene" bake a.json
    orbit 0 '"axes": "unity",' >a.json
    refused 0 "give --importer unity" bake a.json -o a.glb
    same "$("$orbital" bake a.json -o a.glb --importer unity 2>&1)" ""
}

run_tests
