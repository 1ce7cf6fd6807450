#!/usr/bin/env bash
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

ends=(--from "5,1,0" --to "-5,2,0")

test_opposite_cameras_pass_on_the_side_of_growing_yaw() {
    "$orbital" blend --from 0,0,5 --to 0,0,-5 --fps 2 | row_near 3 0.5 5 0 0 0 0.707107 0 0.707107 50
    "$orbital" blend --from 0,0,-5 --to 0,0,5 --fps 2 --axes unity | row_near 3 0.5 5 0 0
    "$orbital" blend --from -5,0,0 --to 5,0,0 --fps 2 --axes unreal | row_near 3 0.5 0 5 0
}

test_shape_curve_and_pivot_apply() {
    "$orbital" blend --from 3,0,0 --to 1,4,0 --pivot 1,0,0 --shape Spherical --fps 2 |
        row_near 3 0.5 3.12132 2.12132 0
    "$orbital" blend --from 0,0,1 --to 8,0,1 --shape linear --curve QuadIn --fps 1000 |
        row_near 502 0.5 2 0 1
}

test_rows_run_from_zero_to_the_duration() {
    "$orbital" blend "${ends[@]}" --duration 1.1 --fps 2 >rows
    same "$(cut -d, -f1 rows | xargs)" "time 0 0.5 1 1.1"
    same "$(sed -n '2p;$p' rows | cut -d, -f2-4 | xargs)" "5,1,0 -5,2,0"
}

test_a_camera_on_the_pivot_keeps_its_rotation() {
    "$orbital" blend --from 0,0,5 --to 0,0,0 --fps 2 | row_near 4 1 0 0 0 0 0 0 1
}

test_spellings_agree() {
    "$orbital" blend "${ends[@]}" >plain
    "$orbital" blend --to="-5, 2, 0" --from " (+5e0, 1.0, 0) " -o - | cmp - plain
    "$orbital" blend "${ends[@]}" --output=LOUD.CSV
    cmp LOUD.CSV plain
}

test_bad_input_names_the_flag_and_the_choices() {
    local point
    for point in "" 1,2 1,2,3,4 "1,2,3," 1,,3 a,b,c nan,0,0 0,inf,0 1e39,0,0 0x1,0,0 "(1,2,3" $'1\n'; do
        refused 1 "--to: .*X,Y,Z" blend --from 1,2,3 --to "$point"
    done
    refused 1 "--pivot: .*1e15" blend "${ends[@]}" --pivot 1e20,0,0
    refused 1 '--shape: .*mean "spherical".*linear, cylindrical or' blend "${ends[@]}" --shape sperical
    refused 1 "--curve: .*bounce-in-out" blend "${ends[@]}" --curve smooth
    refused 1 "--fps: " blend "${ends[@]}" --fps 0
    refused 1 "--duration: " blend "${ends[@]}" --duration -1
    refused 1 "10 million.*--duration or --fps" blend "${ends[@]}" --duration 1e6 -o a.csv
    refused 1 "-o: .*csv, .gltf, .glb, .svg, .py, .usda or .chan" blend "${ends[@]}" -o a.csv -o a.fbx
    same "$(files_here)" ""
}

test_bad_usage_has_its_own_status() {
    refused 2 "--to is missing" blend --from 1,2,3
    refused 2 "--from needs a value" blend --from --to 1,2,3
    refused 2 "mean --pivot" blend "${ends[@]}" --pivto=0,0,0
    refused 2 "--to is given twice" blend "${ends[@]}" --to 1,1,1
    refused 2 "a.svg was not expected" blend "${ends[@]}" a.svg
    refused 2 'mean "blend"' blned
}

test_help_has_examples_and_version_a_number() {
    [[ $("$orbital" --help) == *"orbital blend --from"* ]] || fail "--help"
    [[ $("$orbital" blend --help) == *Examples:* ]] || fail "blend --help"
    [[ $("$orbital" --version) =~ ^orbital\ [0-9]+\.[0-9]+\.[0-9]+$ ]] || fail "--version"
}

run_tests
