#!/usr/bin/env bash
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

if [[ $("$orbital" turntable --help) == *"cannot read models"* ]]; then
    refused 1 "install Assimp" turntable a.obj
    exit 0
fi

# wedge SIZE OFFSET: a lopsided tetrahedron.
wedge() {
    awk -v s="$1" -v o="$2" 'BEGIN {
        split("0 0 0  1 0.1 0.2  0.2 0.7 0  0.3 0.2 0.9", n)
        for (i = 1; i < 12; i += 3) printf "v %.9g %.9g %.9g\n", o + s * n[i], s * n[i + 1], s * n[i + 2] - o
        print "f 1 2 3\nf 1 2 4\nf 2 3 4\nf 1 3 4"
    }'
}

# walker FRAMES: a skeleton whose hips go round a circle of radius 10 in 4 s, facing the way they go.
walker() {
    printf 'HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition %s\n' \
        "Zrotation Xrotation Yrotation"
    printf 'JOINT head\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n'
    printf 'End Site\n{\nOFFSET 0 0.5 0\n}\n}\n}\nMOTION\nFrames: %d\nFrame Time: 0.0025\n' "$1"
    awk -v frames="$1" 'BEGIN {
        for (i = 0; i < frames; i++) {
            a = i * atan2(1, 0) / 400
            print 10 - 10 * cos(a), 1, 10 * sin(a), 0, 0, i * 0.225, 0, 0, 0
        }
    }'
}

# Projects the vertices of an OBJ through each row of a full CSV. Prints the frames, the furthest
# place on screen, whether the planes ever clip, and whether the distance from the first is steady.
look() {
    awk -F'[ ,]' 'NR == FNR { if ($1 == "v") { n++; X[n] = $2; Y[n] = $3; Z[n] = $4 }; next }
        FNR > 1 {
            x = -$5; y = -$6; z = -$7; w = $8; h = $9 * atan2(1, 0) / 180; slope = sin(h) / cos(h)
            for (i = 1; i <= n; i++) {
                a = X[i] - $2; b = Y[i] - $3; c = Z[i] - $4
                p = 2 * (y * c - z * b); q = 2 * (z * a - x * c); r = 2 * (x * b - y * a)
                depth = -(c + w * r + x * q - y * p)
                across = (a + w * p + y * r - z * q) / (depth * slope * $15)
                up = (b + w * q + z * p - x * r) / (depth * slope)
                if (across ^ 2 > most) most = across ^ 2
                if (up ^ 2 > most) most = up ^ 2
                if (depth < $16 || depth > $17) clipped++
            }
            if (FNR == 2) height = $3; else if (($3 / height - 1) ^ 2 > 1e-10) unsteady++
        }
        END { printf "%d %.2f %d %d", FNR - 1, sqrt(most), clipped, unsteady }' "$@"
}

test_a_turntable_of_any_size_is_whole_and_touches_the_padding() {
    local size option
    for size in "0.02 20" "2 3000" "2000 1e6"; do
        # shellcheck disable=SC2086
        wedge $size >a.obj
        for option in --pitch=20 --pitch=-60 --size=500x1000 --fov=100; do
            "$orbital" turntable a.obj $option --format csv-full -o a.csv -o a.json 2>said
            same "$(look a.obj a.csv)$(cat said)" "240 0.90 0 0"
            "$orbital" review a.json >/dev/null
        done
        "$orbital" bake a.json --format csv-full | cmp - a.csv
    done
}

test_formats_without_an_up_axis_get_blenders_unless_told() {
    printf 'solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 4\n' >cut.stl
    { cat cut.stl && printf 'endloop\nendfacet\nendsolid\n'; } >a.STL
    "$orbital" turntable a.STL -o z.json
    "$orbital" turntable a.STL --up y -o y.json
    grep -q '"axes": "blender"' z.json
    grep -q '"axes": "gltf"' y.json
    refused 1 "cut.stl: it is damaged or cut short" turntable cut.stl
}

test_a_ply_file_cut_anywhere_is_refused() {
    local size header='ply\nformat %s 1.0\nelement vertex 3\nproperty float x\nproperty float y\n'
    header+='property float z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n'
    # shellcheck disable=SC2059
    {
        printf "$header"'0 0 0\n1 0 0\n0 1 1\n3 0 1 2\n' ascii >text.ply
        printf "$header"'AAAAAAAAAAAABBBBAAAAAAAAAAAABBBBBBBB\3\0\1\2' binary_little_endian >binary.ply
    }
    "$orbital" turntable text.ply -o a.json
    "$orbital" turntable binary.ply -o a.json
    for size in 3 50 150 170; do
        head -c $size text.ply >a.ply
        refused 1 "cut short" turntable a.ply
        head -c $((size + 40)) binary.ply >a.ply
        refused 1 "cut short" turntable a.ply
    done
}

test_import_thins_keys_within_its_tolerance_and_follows_from_behind() {
    walker 1601 >walk.bvh
    "$orbital" import walk.bvh -o walk.json
    "$orbital" review walk.json >/dev/null
    (($(grep -c '^        \[' walk.json) < 400)) || fail "the keys were not thinned"
    # The skeleton is about 1.5 across. Its front is +Z, and the shot's forward is -Z.
    "$orbital" bake walk.json --node hips --fps 400 | awk -F, 'NR > 1 {
        a = $1 * atan2(1, 0)
        if (($2 - 10 + 10 * cos(a)) ^ 2 + ($4 - 10 * sin(a)) ^ 2 > 0.0016 ^ 2) exit 1
        if (($6 * sin(a / 2) + $8 * cos(a / 2)) ^ 2 > 0.0009 ^ 2) exit 1
    } END { if (NR != 1602) exit 1 }'
    "$orbital" bake walk.json | awk -F, 'NR > 1 {
        a = $1 * atan2(1, 0)
        if (($2 - 10 + 10 * cos(a)) * sin(a) + ($4 - 10 * sin(a)) * cos(a) > 0) exit 1
    }'
    "$orbital" import walk.bvh --node head --node hips -o - | "$orbital" bake - --node head |
        row_near 2 0 0 2 0
}

test_names_stay_text() {
    local name=$'=a"b\\<c>\xff'
    { echo "o $name" && wedge 1 0 && echo "o any" && echo "f 1 2 3"; } >a.obj
    "$orbital" import a.obj --node "$name" --node any --node any -o a.json
    same "$(grep -o '"name": .*"' a.json | head -n3)" '"name": "=a\"b\\<c>?"
"name": "any 2"
"name": "any 3"'
    "$orbital" bake a.json -o a.svg
    grep -q '&lt;c&gt;' a.svg
    cp a.obj camera.obj
    "$orbital" turntable camera.obj -o camera.svg
}

test_a_bad_model_gets_one_message_and_leaves_old_outputs() {
    local command
    echo old >a.json
    : >empty.glb
    echo "some words" >text.fbx
    echo '{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0, "nodes": [{}]}' >bare.gltf
    wedge 1 0 >a.obj
    sed '2s/.*/v 1 nan 0/' a.obj >nan.obj
    walker 100 | head -n50 >cut.bvh
    cp a.obj a.dae
    mkdir folder.obj
    dd if=/dev/null of=huge.stl bs=1048576 seek=2049 2>/dev/null
    for command in turntable import; do
        refused 1 "missing.obj: cannot be read: No such" $command missing.obj -o a.json
        refused 1 "folder.obj: cannot be read" $command folder.obj -o a.json
        refused 1 "is empty" $command empty.glb -o a.json
        refused 1 "damaged or cut short" $command text.fbx -o a.json
        refused 1 "damaged or cut short" $command cut.bvh -o a.json
        refused 1 "no geometry" $command bare.gltf -o a.json
        refused 1 "not a number" $command nan.obj -o a.json
        refused 1 "export it as .gltf, .glb" $command a.dae -o a.json
        refused 1 "over 2 GiB" $command huge.stl -o a.json
        refused 2 "name a model" $command -o a.json
    done
    walker 3 >walk.bvh
    refused 1 'no node "tail"; choose from hips, head' import walk.bvh --node tail -o a.json
    refused 1 'no animation "run"; choose from Motion' import walk.bvh --animation run -o a.json
    refused 1 'no animation "run"; it has none' import a.obj --animation run -o a.json
    refused 1 "must end in .json" import a.obj -o a.glb
    refused 1 "--pitch: 90 is not from" turntable a.obj --pitch 90 -o a.json
    same "$(cat a.json)" old
}

run_tests
