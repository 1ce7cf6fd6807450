#!/usr/bin/env bash
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"
root=$(cd "$(dirname "$0")/../.." && pwd)
bad=$root/tests/review/shots

# Prints what the review does, and then its exit status.
review() { "$orbital" review "$@" && echo 0 || echo $?; }

test_every_example_is_silent() {
    for shot in "$root"/examples/shots/*.json; do
        same "$shot $(review "$shot" 2>&1)" "$shot 0"
    done
    same "$(review --json "$root/examples/shots/chase.json" | xargs)" "[] 0"
}

test_a_finding_is_one_line_and_status_3() {
    review "$bad/look-at-passes-overhead.json" --fps 50 >said
    same "$(sed 's/;.*//' said)" '2.00 to 2.02 s, camera "a": jump: the turn in one frame is 180 degrees
3'
    grep -q max_turn_rate said
}

test_a_name_stays_text() {
    local name='a\"\\\u000a\u001b%s é'
    for _ in 1 2 3 4 5 6; do name=$name$name; done
    echo '{"nodes": [{"name": "'"$name"'", "position": [0, 0, 2000], "components":
        [{"type": "camera"}, {"type": "look-at", "target": [0, 0, 0]}]}]}' >far.json
    review - --json <far.json >said
    grep -qF '{"kind": "clipped", "start": 0.0000, "end": 0.0000, "camera": "'"$name"'", "value": 2000,' said
    same "$(review far.json | wc -l | xargs)" 2
}

test_bad_input_and_usage() {
    refused 1 'none.json: cannot be read' review none.json
    refused 1 'no camera on channel 3' review "$bad/whip.json" --channel 3
    refused 2 'name a shot file' review --json
    refused 2 'takes no value' review "$bad/whip.json" --json=yes
}

test_a_bake_counts_the_findings_and_holds_a_jump_as_it_does_a_cut() {
    "$orbital" bake "$bad/look-at-passes-overhead.json" --fps 30 -o jump.py 2>said
    grep -q ': 1 finding .*orbital review' said
    same "$(awk 'NF == 21 && $1 ~ /^[0-9]+$/ && $20 == 1 { print $1 }' jump.py)" 61
}

run_tests
