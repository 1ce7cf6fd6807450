#!/usr/bin/env bash
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

blend=(blend --from "5,1,0" --to "-5,2,0")

test_one_failed_output_leaves_every_old_file_whole() {
    echo old | tee a.svg >b.csv
    mkdir folder.glb
    refused 1 "missing/c.glb: No such" "${blend[@]}" --force -o a.svg -o missing/c.glb
    refused 1 "folder.glb: Is a directory" "${blend[@]}" --force -o a.svg -o folder.glb
    # A build for coverage could not write its counts under the limit either.
    export GCOV_PREFIX=$PWD/../counts GCOV_ERROR_FILE=/dev/null
    # The picture fits in this many KiB, and the table does not.
    ulimit -f 50
    refused 1 "b.csv: File too large" "${blend[@]}" --fps 700 --force -o a.svg -o b.csv
    same "$(cat a.svg b.csv | xargs)" "old old"
    same "$(files_here)" "./a.svg ./b.csv ./folder.glb"
}

test_a_full_disk_and_a_closed_pipe_are_errors() {
    local status=0
    "$orbital" "${blend[@]}" --duration 1000 2>message | true || status=$?
    same "$status $(cat message)" "1 orbital: cannot write standard output: Broken pipe"
    [[ -c /dev/full ]] || return 0
    status=0
    "$orbital" "${blend[@]}" >/dev/full 2>message || status=$?
    same "$status $(cat message)" "1 orbital: cannot write standard output: No space left on device"
}

test_permissions_and_links_are_kept() {
    mkdir real links
    echo old >real/a.csv
    chmod 640 real/a.csv
    ln -s ../real/a.csv links/a.csv
    ln -s ../real/new.csv links/dangling.csv
    umask 002
    "$orbital" "${blend[@]}" --force -o links/a.csv -o links/dangling.csv
    [[ -L links/a.csv && -L links/dangling.csv ]] || fail "a link was replaced"
    cmp real/a.csv real/new.csv
    same "$(find real -type f -perm 640) $(find real -type f -perm 664)" "real/a.csv real/new.csv"
}

test_a_named_pipe_is_written_in_place() {
    mkfifo pipe.csv
    "$orbital" "${blend[@]}" -o pipe.csv &
    same "$(grep -c blend pipe.csv)" 61
    wait $!
    [[ -p pipe.csv ]] || fail "the pipe was replaced"
}

test_being_stopped_removes_the_temporary_file() {
    echo old >a.glb
    mkfifo pipe.csv
    # The pipe opens after the temporary file, and then holds the command up.
    "$orbital" "${blend[@]}" --duration 1000 --force -o a.glb -o pipe.csv &
    exec 3<pipe.csv
    [[ $(files_here) == *.tmp* ]] || fail "no temporary file"
    kill -TERM $!
    wait $! || same $? 143
    same "$(files_here) $(cat a.glb)" "./a.glb ./pipe.csv old"
}

test_a_format_goes_to_each_output_whose_ending_names_no_other() {
    "$orbital" "${blend[@]}" --format CSV_Full -o a.csv -o b.usda -o plain
    cmp a.csv plain
    [[ $(head -n1 a.csv) == *,f_stop && $(head -n1 b.usda) == "#usda 1.0" ]] || fail "wrong formats"
    same "$("$orbital" "${blend[@]}" --format chan | wc -l | xargs)" 61
    refused 1 "no known ending" "${blend[@]}" -o a.json
    refused 1 "no output is glb" "${blend[@]}" --format glb -o a.csv
    refused 1 'did you mean "colmap"' "${blend[@]}" --format colmop
    refused 1 "is a folder" "${blend[@]}" --format colmap
    refused 1 "not a width and a height" "${blend[@]}" --size 1920
}

test_colmap_is_a_folder_that_a_failure_does_not_leave_behind() {
    refused 1 "missing/a.svg" "${blend[@]}" --format colmap -o sparse -o missing/a.svg
    same "$(files_here)" ""
    "$orbital" "${blend[@]}" --format colmap --size 640x480 -o sparse
    same "$(files_here)" "./sparse ./sparse/cameras.txt ./sparse/images.txt ./sparse/points3D.txt"
    grep -q "^1 PINHOLE 640 480 " sparse/cameras.txt
}

run_tests
