#!/usr/bin/env bash
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
root=$(cd "$(dirname "$0")/../.." && pwd)
shots=$root/examples/shots

test_the_turntable_bakes_to_all_five_outputs() {
    "$orbital" bake "$shots/turntable.json" -o t.csv -o t.gltf -o t.glb -o t.svg -o t.py
    same "$(files_here)" "./t.csv ./t.glb ./t.gltf ./t.py ./t.svg"
    same "$(wc -l <t.csv | xargs)" 242
    row_near 122 4 0 6.577848 3.394141 <t.csv # half way: yaw 180, pitch 20, distance 7
}

test_a_node_a_channel_and_a_frame_rate_can_be_chosen() {
    "$orbital" bake "$shots/chase.json" --node runner --fps 1 | row_near 8 6 10 1 -20
    "$orbital" bake "$root/tests/shot/samples/version-1.json" --channel 1 2>warning | row_near 2 0 0 20 0
    grep -q 'no enabled camera: 30' warning
    refused 1 'did you mean "runner"' bake "$shots/chase.json" --node runer
    refused 1 'no node "zzz"; choose from .*runner' bake "$shots/chase.json" --node zzz
    refused 2 'choose from blend, bake, check, review, schema' zzz
    refused 1 'no camera on channel 3' bake "$shots/chase.json" --channel 3
    refused 1 '10 million frames' bake "$shots/chase.json" --fps 2e6
    refused 1 'none.json: cannot be read' bake none.json
    refused 2 'name a shot file' bake
}

test_a_shot_named_with_a_dash_is_standard_input() {
    "$orbital" bake "$shots/chase.json" -o named.csv
    "$orbital" bake - <"$shots/chase.json" | cmp - named.csv
    same "$("$orbital" check - <"$shots/chase.json")" "standard input: ok"
    refused 1 'standard input:2:' check - <<<$'{\n?'
    refused 1 'standard input' bake - </dev/null
}

test_a_bake_warns_of_conflicts_and_skipped_steps() {
    local rig='"components": [{"type": "camera"}, {"type": "orbit-rig", "target": [0, 0, 0]}]'
    echo "{\"nodes\": [{\"name\": \"flat\", \"scale\": 0}, {\"name\": \"a\", \"parent\": \"flat\", $rig},
        {\"name\": \"b\", \"authority\": \"physics\", $rig}]}" >a.json
    "$orbital" bake a.json 2>warnings >/dev/null
    grep -q 'node "a", orbit-rig: skipped steps: 1' warnings
    grep -q 'node "b", orbit-rig: .*authority' warnings
}

test_check_goes_through_every_file() {
    local status=0
    echo '{"fsp": 1}' >bad.json
    "$orbital" check bad.json "$shots"/*.json >good 2>faults || status=$?
    same "$status $(grep -c ': ok$' good) $(grep -c '^orbital: bad.json: ' faults)" "1 $(find "$shots" -name '*.json' | grep -c .) 2"
}

test_the_schema_has_help_for_each_rig() {
    "$orbital" schema >schema.json
    grep -q '"const": "dynamic-orbit", "description"' schema.json
}

test_the_shot_is_never_written_over() {
    echo '{"duration": 1, "nodes": [{"components": [{"type": "camera"}]}]}' | tee kept >a.json
    refused 1 "is the file being read" bake a.json --format nerfstudio-path -o a.json
    cmp a.json kept
}

test_a_frame_rate_may_be_a_fraction() {
    local rate
    echo '{"duration": 2, "nodes": [{"components": [{"type": "camera"}]}]}' >a.json
    "$orbital" bake a.json --fps 24000/1001 | row_near 26 1.001
    for rate in 24/0 24/ /2 -24/-1 1/2/3 1e38/1e-38; do
        refused 1 "is not a finite number above 0" bake a.json --fps $rate
    done
}

run_tests
