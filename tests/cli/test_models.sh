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

# floats NUMBER...: their bytes. Each is 0, 1, 2, 4 or 8.
floats() {
    local number top=([0]='\x00\x00' [1]='\x80\x3f' [2]='\x00\x40' [4]='\x80\x40' [8]='\x00\x41')
    for number in "$@"; do printf '\0\0%b' "${top[number]}"; done
}

length_bytes() { printf '%b' "$(printf '\\x%02x\\x%02x\\x00\\x00' $(($1 % 256)) $(($1 / 256)))"; }

# mover INTERPOLATION NUMBER...: a node whose position has those values at 0 and 2 s, as a.glb,
# embedded.gltf, and a.gltf with its buffer beside it.
mover() {
    local size=$((4 * ($# + 1))) json
    floats 0 2 "${@:2}" >"my keys.bin"
    json='{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "cart"}], "buffers": [{URI "byteLength": '$size'}],
        "bufferViews": [{"buffer": 0, "byteLength": '$size'}], "accessors": [
        {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2},
        {"bufferView": 0, "byteOffset": 8, "type": "VEC3", "componentType": 5126, "count": '$(($# / 3))'}],
        "animations": [{"name": "Cart|Roll", "samplers": [{"input": 0, "output": 1, "interpolation": "'$1'"}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}'
    echo "${json/URI/\"uri\": \"my%20keys.bin\",}" >a.gltf
    echo "${json/URI/\"uri\": \"data:application/octet-stream;base64,$(base64 <"my keys.bin" | tr -d '\n')\",}" >embedded.gltf
    json=${json/URI/}
    while ((${#json} % 4)); do json+=' '; done
    {
        printf glTF && length_bytes 2 && length_bytes $((28 + ${#json} + size))
        length_bytes ${#json} && printf 'JSON%s' "$json"
        length_bytes $size && printf 'BIN\0' && cat "my keys.bin"
    } >a.glb
}

# follows X Y: each of the mover's files is imported at those places, given in awk as of the time t.
follows() {
    local file
    for file in a.glb "$PWD/a.gltf" embedded.gltf; do
        "$orbital" import "$file" -o a.json 2>said
        same "$(cat said)" ""
        "$orbital" bake a.json --node cart --fps 100 | awk -F, 'NR > 1 {
            t = $1
            if (($2 - ('"$1"')) ^ 2 + ($3 - ('"$2"')) ^ 2 > 0.0012 ^ 2) { print; exit 1 }
        } END { if (NR != 202) exit 1 }'
    done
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

# Every frame on standard input is equally far from X Z, and as far from the last, within 0.1 mm.
circles() {
    awk -F, -v x="$1" -v z="$2" 'NR > 1 {
        radius = sqrt(($2 - x) ^ 2 + ($4 - z) ^ 2)
        step = sqrt(($2 - last_x) ^ 2 + ($4 - last_z) ^ 2)
        if (NR > 3 && ((radius - last_radius) ^ 2 > 1e-8 || (step - last_step) ^ 2 > 1e-8)) exit 1
        last_x = $2; last_z = $4; last_radius = radius; last_step = step
    } END { if (NR != 241) exit 1 }'
}

test_a_model_in_map_coordinates_is_circled_smoothly() {
    wedge 1 5400000.1 >a.obj
    "$orbital" turntable a.obj --format csv-full -o a.csv -o a.json
    same "$(look a.obj a.csv)" "240 0.90 0 0"
    circles 5400000.6 -5399999.65 <a.csv
    "$orbital" bake a.json -o a.csv --format csv-full
    "$orbital" bake a.json --format colmap -o sparse
    "$orbital" import sparse --view 0000 --view 0060 --view 0120 -o b.json
    "$orbital" bake b.json --format colmap -o again
    paste -d ' ' <(sed -n 2p sparse/images.txt) <(sed -n 2p again/images.txt) | awk '{ exit ($8 - $18) ^ 2 > 4 }'
    "$orbital" bake b.json | awk -F, 'NR == 2 { exit ($2 - 5400000.6) ^ 2 > 1e-8 }'
    # The middle of the turn is inside it.
    sed 's/"distance": [0-9.]*/"distance": 0.2/' a.json >near.json
    "$orbital" review near.json --scene a.obj >said || true
    grep -q "passes through\|inside" said
    solid '{"mesh": 0, "translation": [5400000.2, 0, 0]}, {}' >a.gltf
    "$orbital" turntable a.gltf | circles 5400000.7 0
    echo '{"origin": [1, 2], "nodes": [{"components": [{"type": "camera"}]}]}' >a.json
    refused 1 'origin.*must have 3 numbers' check a.json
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

test_step_and_cubic_keys_keep_their_shape() {
    mover LINEAR 0 0 0 4 0 0
    follows "2 * t" 0
    mover STEP 0 1 0 4 1 0
    follows "t < 2 ? 0 : 4" 1
    # Each key has a slope before it and one after. Only the two in the middle count.
    mover CUBICSPLINE 8 8 8 0 0 0 0 2 0 4 2 0 4 4 0 8 8 8
    follows "t * t" "2 * t"
    mover CUBICSPLINE 0 0 0 0 0 0 1 0 0 1 0 0 0 0 0 0 0 0
    follows "t * (t - 1) * (t - 2) / 2" 0
}

test_a_cubic_turn_keeps_its_shape() {
    mover CUBICSPLINE 0 0 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 1 0 0 0 0 0 0
    sed 's/VEC3/VEC4/; s/"count": 8/"count": 6/; s/translation/rotation/' a.gltf >turn.gltf
    # The shot's node faces the other way, so its rotation is at right angles to the model's.
    "$orbital" import turn.gltf -o - | "$orbital" bake - --node cart --fps 100 | awk -F, 'NR > 1 {
        s = $1 / 2; y = s * s; w = 1 - 3 * s ^ 2 + 2 * s ^ 3
        if (($6 * y + $8 * w) ^ 2 > 0.0009 ^ 2 * (y * y + w * w)) { print; exit 1 }
    } END { if (NR != 202) exit 1 }'
}

# spans MODEL LOW HIGH: its turntable's subject runs from LOW to HIGH along x.
spans() {
    "$orbital" turntable "$1" -o spans.json
    same "$(awk -F'[][,]' '/"position"/ { x = $2 } /"bounds"/ { printf "%.3f %.3f", x + $2, x + $7 }' spans.json)" \
        "$(printf '%.3f %.3f' "$2" "$3")"
}

# solid NODES [MORE]: a glTF whose mesh 0 is a triangle from x = 0 to 1, with a shape key that doubles
# it. Accessor 1 is the times 0 and 2, and accessor 2 the points x = 0 and 8.
solid() {
    local data
    data=$(floats 0 0 0 1 0 0 0 1 0 0 2 0 0 0 8 0 0 | base64 | tr -d '\n')
    echo '{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}], "nodes": ['"$1"'],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}],
        "buffers": [{"byteLength": 68, "uri": "data:application/octet-stream;base64,'"$data"'"}],
        "bufferViews": [{"buffer": 0, "byteLength": 68}], "accessors": [
        {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "SCALAR", "count": 2},
        {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "type": "VEC3", "count": 2}]'"${2:+, $2}"'}'
}

# slide NAME TARGET...: an animation that moves each from x = 0 to 8.
slide() {
    local channels
    channels=$(printf '{"sampler": 0, "target": %s},' "${@:2}")
    echo '{"name": "'"$1"'", "samplers": [{"input": 1, "output": 2}], "channels": ['"${channels%,}"']}'
}

first_node='{"node": 0, "path": "translation"}'
second_node='{"node": 1, "path": "translation"}'

test_keys_go_by_index_where_two_nodes_have_one_name() {
    solid '{"name": "twin", "mesh": 0, "translation": [-4, 0, 0]}, {"name": "twin", "mesh": 0}' \
        '"animations": ['"$(slide go "$second_node")"']' >a.gltf
    spans a.gltf -4 9
}

test_a_channel_of_a_material_moves_nothing() {
    solid '{"mesh": 0}, {}' '"animations": ['"$(slide go '{"path": "pointer"}')"']' >a.gltf
    spans a.gltf 0 1
}

test_instances_and_a_nodes_own_weights_count() {
    solid '{"mesh": 0, "translation": [2, 0, 0], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}}, {}' >a.gltf
    spans a.gltf 2 11
    solid '{"mesh": 0, "weights": [1], "extras": {"id": 18446744073709551615}}, {"mesh": 0, "translation": [-1, 0, 0]}' >a.gltf
    spans a.gltf -1 2
}

test_the_camera_follows_what_carries_geometry_through_all_animations_that_fit() {
    solid '{"name": "handle"}, {"name": "body", "mesh": 0}' \
        '"animations": ['"$(slide a "$first_node"), $(slide b "$second_node")"']' >a.gltf
    "$orbital" import a.gltf -o a.json 2>said
    same "$(cat said)$(grep -c '"parent": "body"' a.json)" 1
    "$orbital" bake a.json --node body --fps 1 | row_near 3 1 4 0 0
    "$orbital" import a.gltf --animation b --animation a --node handle -o - | "$orbital" bake - --node handle --fps 1 | row_near 3 1 4 0 0
    refused 1 '"a" has keys for "handle", and so has an earlier one' import a.gltf --animation a --animation a -o a.json
}

test_files_as_people_save_them_are_read() {
    printf '\xef\xbb\xbfv -.5 0 0 1 1 1 1\r\n  v 2 0 0 1 1 1 1\r\n\tv 0 .5 \\\r\n 0 1 1 1 1\r\nvt 0 0\r\n f 1/1 2/1 3/1 # a face' >a.obj
    spans a.obj -0.5 2
    local first
    for first in '\x0a' '\x0d'; do
        printf 'ply\nformat binary_little_endian 1.0\nelement vertex 2\nproperty float x\nproperty float y\n' >a.ply
        { printf 'property float z\nend_header\n%b\0\x80\x3f' "$first" && floats 0 0 4 1 1; } >>a.ply
        spans a.ply 1 4
    done
    echo '{"asset": {"version": "1.0"}, "nodes": {}}' >a.gltf
    refused 1 "it is glTF 1" turntable a.gltf
}

# A wall across x = 2, in glTF's axes: 3 high, and from z = -9 to 9.
wall() { printf 'v 2 0 -9\nv 2 0 9\nv 2 3 9\nv 2 3 -9\nf 1 2 3 4\n' >wall.obj; }

test_a_set_is_seen_in_the_shots_axes_and_unit() {
    wall
    echo '{"axes": "blender", "metres_per_unit": 0.01, "duration": 1, "nodes": [{"name": "c", "position": [500, 0, 100], "components":
        [{"type": "camera", "near_clip": 1, "target": [0, 0, 100]}, {"type": "look-at"}, {"type": "collision", "radius": 10}]}]}' >a.json
    "$orbital" bake a.json --scene wall.obj | awk -F, 'NR > 1 && ($2 < 189.9 || $2 > 190) { exit 1 }'
    "$orbital" review a.json --scene wall.obj
    sed 's/, {"type": "collision", "radius": 10}//' a.json >hidden.json
    [[ $("$orbital" review hidden.json --scene wall.obj || true) == *hidden* ]] || fail "the wall hid nothing"
    echo '{"nodes": [{"position": {"keys": [[0, [0, 1, 0]], [1, [4, 1, 0]]]}, "components": [{"type": "camera"}]}]}' >through.json
    [[ $("$orbital" review through.json --scene wall.obj || true) == *inside-obstacle* ]] || fail "it passed through unseen"
    "$orbital" bake through.json --scene wall.obj -o a.svg 2>/dev/null
    (($(grep -o 'h0' a.svg | wc -l) > 100)) || fail "the picture has no outline"
    grep -q 'class="contact"' a.svg
    printf 'v 0 0 0\nv 1 0 0\nl 1 2\n' >line.obj
    refused 1 "has no triangles" review a.json --scene line.obj
}

# Three cameras 8 from the origin and facing it, from +Z, +X and -Z, and an empty.
studio() {
    solid '{"mesh": 0}, {"children": [2, 3, 4, 5]}, {"name": "A", "camera": 0, "translation": [0, 0, 8]},
        {"name": "C", "camera": 0, "translation": [0, 0, -8], "rotation": [0, 1, 0, 0]},
        {"name": "B", "camera": 0, "translation": [8, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678]},
        {"name": "logo", "translation": [1, 2, 3]}' \
        '"cameras": [{"type": "perspective", "perspective": {"yfov": 0.5235988, "znear": 0.5}}]' >a.gltf
}

# Every frame on standard input is 8 from the origin, within that much, and one is at +X.
goes_round() {
    awk -F, -v within="$1" 'NR > 1 { if ((sqrt($2 ^ 2 + $3 ^ 2 + $4 ^ 2) - 8) ^ 2 > within ^ 2) exit 1; if ($2 > 7.99) passed = 1 } END { if (!passed) exit 1 }'
}

test_a_models_cameras_are_toured_or_passed_through() {
    studio
    "$orbital" import a.gltf --loop -o a.json
    "$orbital" review a.json --scene a.gltf
    grep -A1 '"name": "nodes.0."' a.json | grep -q bounds
    "$orbital" import a.gltf --node logo -o - | grep -q '"sequence"'
    "$orbital" bake a.json --node logo | row_near 2 0 1 2 3
    "$orbital" bake a.json | row_near 2 0 0 0 8 0 0 0 1 30
    "$orbital" bake a.json | goes_round 0.5
    "$orbital" import a.gltf --path --view C --view B --view A -o - | "$orbital" bake - >rows
    row_near 2 0 0 0 -8 <rows
    goes_round 0.001 <rows
    refused 1 'no view "D".*choose from A, C, B' import a.gltf --view D -o a.json
}

test_a_cameras_zoom_is_imported() {
    echo '{"fps": 2, "nodes": [{"name": "c", "components": [{"type": "camera", "fov": {"keys": [[0, 60], [3, 30]]}}]}]}' |
        "$orbital" bake - -o a.gltf 2>/dev/null
    "$orbital" import a.gltf -o a.json 2>said
    same "$(cat said)" ""
    "$orbital" bake a.json --fps 2 | cut -d, -f1,9 >rows
    row_near 5 1.5 45 <rows
    row_near 8 3 30 <rows
    sed s/LINEAR/STEP/ a.gltf >step.gltf
    refused 0 "only linear ones" import step.gltf -o a.json
}

test_a_path_goes_round_what_a_data_sets_views_look_at() {
    studio
    "$orbital" import a.gltf --path -o round.json
    "$orbital" bake round.json --fps 1/3 --format nerf-transforms -o transforms.json 2>/dev/null
    "$orbital" bake round.json --fps 1/3 --format colmap -o sparse 2>/dev/null
    local set
    for set in transforms.json .; do
        "$orbital" import $set --view 0000 --view 0001.png --view 0002 -o a.json
        "$orbital" bake a.json | goes_round 0.001
        "$orbital" bake a.json | awk -F, 'NR > 1 && ($9 - 30) ^ 2 > 1e-6 { exit 1 }'
        refused 1 'no image "7"; choose from 0000, 0001, 0002' import $set --view 7 -o a.json
    done
    refused 1 'give it to "orbital bake"' import round.json -o a.json
}

test_packed_gltf_is_refused_rather_than_misread() {
    mover LINEAR 0 0 0 4 0 0
    sed 's/"VEC3", "componentType": 5126/"VEC3", "componentType": 5122/' a.gltf >keys.gltf
    refused 1 "keys are packed as integers" import keys.gltf -o a.json
    sed '1s/^{/{"extensionsRequired": ["KHR_mesh_quantization"],/' a.gltf >points.gltf
    refused 1 'packed with "KHR_mesh_quantization"' turntable points.gltf
}

test_an_animation_is_found_by_its_action_and_the_others_are_mentioned() {
    mover LINEAR 0 0 0 4 0 0
    "$orbital" import a.gltf --animation Roll -o a.json
    sed 's/"animations": \[/&{"name": "Door|Roll", "samplers": [{"input": 0, "output": 1}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]},/' a.gltf >two.gltf
    refused 1 'choose from Door\|Roll, Cart\|Roll' import two.gltf --animation Roll -o a.json
    refused 0 'cannot play along with its first.*choose from Cart\|Roll$' import two.gltf -o a.json
    "$orbital" import two.gltf --animation "Cart|Roll" -o - | "$orbital" bake - --node cart --fps 1 | row_near 3 1 2 0 0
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
    refused 1 'no node "tail"; choose from a.obj' import "$PWD/a.obj" --node tail -o a.json
    refused 1 'no animation "run"; it has none' import a.obj --animation run -o a.json
    refused 1 "must end in .json" import a.obj -o a.glb
    refused 1 "--pitch: 90 is not from" turntable a.obj --pitch 90 -o a.json
    same "$(cat a.json)" old
}

test_the_model_is_never_written_over() {
    mover LINEAR 0 0 0 4 0 0
    cp a.glb kept
    ln -s a.glb link.json
    refused 1 '"./a.glb" is the file being read' turntable a.glb -o a.svg -o ./a.glb
    refused 1 "is the file being read" import a.glb -o link.json
    cmp a.glb kept
}

test_a_shot_is_replaced_until_it_is_edited() {
    local command
    wedge 1 0 >a.obj
    for command in turntable import; do
        "$orbital" $command a.obj -o - >a.json # with no checksum, as release 0.2.0 wrote it
        "$orbital" $command a.obj -o a.json
        "$orbital" $command a.obj --up z -o a.json
        same "$("$orbital" check a.json)" "a.json: ok"
        sed 's/"metres_per_unit": 1/"metres_per_unit": 2/' a.json | tee edited.json |
            sed 's/[[:blank:]]*$//' >trimmed.json
        cat edited.json trimmed.json >kept
        refused 1 '"edited.json" is not .*--force' $command a.obj -o edited.json
        refused 1 '"trimmed.json" is not .*--force' $command a.obj -o trimmed.json
        cat edited.json trimmed.json | cmp - kept
        "$orbital" $command a.obj --up z -o edited.json --force
        cmp a.json edited.json
    done
}

test_a_mix_up_is_named() {
    mover LINEAR 0 0 0 4 0 0
    refused 1 "is a model, not a shot" bake a.glb
    refused 1 'give it to "orbital bake"' turntable a.json
    refused 1 '"-z" is not y or z' turntable a.glb --up -z
    rm "my keys.bin"
    refused 1 "belongs beside it is missing.*keys.bin" turntable a.gltf
}

run_tests
