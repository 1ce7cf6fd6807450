// What the playground needs from inside the library: the reader's tokens, the values of keys, and
// frames as flat floats. Its module is no part of the npm package.
#include "shot/shot.h"

#include "../../../cli/model/turntable_fit.h"

#include "math/memory.h"
#include "rigs/volume.h"
#include "world/world.h"

#include <math.h>
#include <orbital/bake.h>
#include <stdlib.h>
#include <string.h>

// No C calls these, so there is no header: embed.js gives TypeScript their types.
#pragma clang diagnostic ignored "-Wmissing-prototypes"

// ---- The text ----

orb_json_visitor js_token;

// Gives js_token each token, even of a broken file. Returns whether the syntax is right.
bool web_read_tokens(const void *bytes, size_t size) {
    const orb_allocator allocator = orb_world_defaults().allocator;
    orb_json_source source;
    orb_json_fault fault;
    orb_json_clean(bytes, size, &allocator, js_token, &source, &fault);
    orb_release(&allocator, source.text, source.capacity, 1);
    orb_json_document document;
    if (orb_json_parse(bytes, size, &allocator, &document, &fault) != ORB_OK) {
        return false;
    }
    orb_release(&allocator, document.root, document.size, 1);
    return true;
}

void js_decoded(const char *text, size_t size);

// Gives js_decoded the file as UTF-8.
orb_status web_decode(const void *bytes, size_t size) {
    const orb_allocator allocator = orb_world_defaults().allocator;
    orb_json_source source = {0};
    const orb_status status = orb_json_decode(bytes, size, &allocator, &source);
    js_decoded(source.text, source.size);
    orb_release(&allocator, source.text, source.capacity, 1);
    return status;
}

// ---- Keys ----

static bool is_track(const orb_shot *shot, const orb_key_track *track, const char *type,
                     const char *top, uint32_t index, const char *name) {
    const orb_component_type *own = component_info(shot->world, track->component).type;
    return strcmp(own ? own->name : "", type) == 0 && track->address.index == index &&
           strcmp(track->address.top ? track->address.top->name : "target", top) == 0 &&
           strcmp(track->field->name, name) == 0;
}

// Writes what a field's keys hold at `time`, in the file's units. The field is `name`, in item
// `index` of `top`, in a node's component of that type, or in the node itself if `type` is empty.
// Returns the orb_value_kind.
orb_value_kind web_keyed_value(orb_shot *shot, uint32_t node, const char *type, const char *top,
                               uint32_t index, const char *name, double time, double *numbers) {
    const orb_key_tracks tracks = shot_tracks(shot, node + 1);
    for (orb_key_track *track = tracks.first; track != tracks.end; ++track) {
        if (is_track(shot, track, type, top, index, name)) {
            orb_key_track_pass(track, time);
            const orb_value value = orb_key_track_value(track, time, &shot->axes);
            memcpy(numbers, value.numbers, sizeof value.numbers);
            return value.kind;
        }
    }
    return orb_value_nothing;
}

// ---- Frames, in glTF's axes. film/take.ts reads these structs, which are all floats. ----

typedef struct web_view {
    orb_pose pose;
    orb_mat4 projection;
    float aspect, pivot_distance, ortho_height; // the last two are 0 where there is none
    float live, previous;                       // places in the file's nodes, or -1
    float blending, cut;
    orb_vec2 screen, dead_zone, hard_zone; // of the live camera's composer; otherwise zero
} web_view;

typedef struct web_node {
    orb_pose pose;
    orb_vec3 centre, size; // of its bounds; the size is along its own axes, and zero with none
    float scale;           // in the world, along the axis that it stretches most
} web_node;

static orb_vec3 point_in_gltf(const orb_shot *shot, orb_vec3 point) {
    const orb_axes gltf = orb_axes_gltf();
    return orb_axes_convert_point(point, &shot->axes, &gltf);
}

static orb_pose pose_in_gltf(const orb_shot *shot, orb_pose pose, bool of_camera) {
    const orb_axes gltf = orb_axes_gltf();
    orb_axes own = shot->axes;
    if (!of_camera) {
        own.camera_up = own.up;
        own.camera_forward = own.forward;
    }
    return orb_axes_convert_pose(pose, &own, &gltf);
}

static orb_vec2 pair_of(const orb_world *world, orb_component component, const char *name) {
    double numbers[2] = {0};
    orb_component_get_field(world, component, name, numbers, 2);
    return (orb_vec2){(float)numbers[0], (float)numbers[1]};
}

void web_film_view(const orb_shot *shot, uint32_t channel, web_view *out) {
    const orb_world *world = shot->world;
    orb_channel_output output = {0};
    orb_world_get_output(world, channel, &output);
    const orb_view *view = &output.view;
    const orb_vec3 to_pivot = orb_vec3_sub(view->pivot.point, view->pose.position);
    const bool is_flat = view->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC;
    *out = (web_view){.pose = pose_in_gltf(shot, view->pose, true),
                      .aspect = view->lens.aspect,
                      .pivot_distance = view->pivot.valid ? orb_vec3_length(to_pivot) : 0,
                      .ortho_height = is_flat ? view->lens.ortho_height : 0,
                      .live = (float)output.live.index - 1,
                      .previous = (float)output.previous.index - 1,
                      .blending = output.blending,
                      .cut = output.events & (ORB_EVENT_CUT | ORB_EVENT_JUMP) ? 1.0f : 0.0f};
    orb_projection_matrix(&view->lens, ORB_DEPTH_MINUS_ONE_TO_ONE, NULL, &out->projection);
    orb_component composer;
    if (orb_component_find(world, output.live, "composer", &composer) == ORB_OK ||
        orb_component_find(world, output.live, "position-composer", &composer) == ORB_OK) {
        out->screen = pair_of(world, composer, "screen");
        out->dead_zone = pair_of(world, composer, "dead_zone");
        out->hard_zone = pair_of(world, composer, "hard_zone");
    }
}

static orb_vec3 absolute(orb_vec3 v) { return (orb_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)}; }

void web_film_node(const orb_shot *shot, uint32_t index, bool of_camera, web_node *out) {
    const orb_node node = orb_node_at(shot->world, index + 1);
    orb_pose pose = {.rotation = orb_quat_identity()};
    orb_node_get_pose(shot->world, node, &pose);
    pose = pose_in_gltf(shot, pose, of_camera);
    const orb_affine *matrix = &world_node(shot->world, node)->matrix;
    const float scale = fmaxf(orb_vec3_length(matrix->x),
                              fmaxf(orb_vec3_length(matrix->y), orb_vec3_length(matrix->z)));
    *out = (web_node){.pose = pose, .centre = pose.position, .scale = scale};
    orb_vec3 corners[ORB_BOX_CORNERS];
    if (orb_node_get_corners(shot->world, node, corners) != ORB_OK) {
        return;
    }
    out->centre = point_in_gltf(shot, orb_vec3_lerp(corners[0], corners[7], 0.5f));
    const orb_quat back = {-pose.rotation.x, -pose.rotation.y, -pose.rotation.z, pose.rotation.w};
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const orb_vec3 edge = point_in_gltf(shot, orb_vec3_sub(corners[1U << axis], corners[0]));
        out->size = orb_vec3_add(out->size, absolute(orb_quat_rotate(back, edge)));
    }
}

typedef struct web_volume {
    orb_vec3 centre, size;
    float is_sphere;
    orb_quat rotation;
} web_volume;

// A polygon's side is a box with only a length.
static web_volume film_side(const orb_shot *shot, const orb_volume *polygon, uint32_t index) {
    const orb_vec3 from = point_in_gltf(shot, polygon->points[index]);
    const orb_vec3 to = point_in_gltf(shot, polygon->points[(index + 1) % polygon->point_count]);
    const orb_vec3 way = orb_vec3_sub(to, from);
    const float length = orb_vec3_length(way);
    const orb_quat from_x = {0, -way.z, way.y, way.x + (way.x < 0 ? -length : length)};
    return (web_volume){
        orb_vec3_lerp(from, to, 0.5f), {length, 0, 0}, false, orb_quat_ensure_unit(from_x)};
}

static web_volume film_solid(const orb_shot *shot, const orb_volume *volume) {
    const float across = 2 * volume->radius;
    if (across > 0) {
        return (web_volume){
            point_in_gltf(shot, volume->center), {across, across, across}, true, quat_identity()};
    }
    const orb_axes gltf = orb_axes_gltf();
    const orb_quat turn = volume_is_turned(volume) ? volume->rotation : quat_identity();
    return (web_volume){point_in_gltf(shot, orb_vec3_lerp(volume->min, volume->max, 0.5f)),
                        absolute(point_in_gltf(shot, orb_vec3_sub(volume->max, volume->min))),
                        false,
                        orb_axes_convert_rotation(orb_quat_ensure_unit(turn), &shot->axes, &gltf)};
}

// Each of these returns how many there are, and writes them unless `out` is null.
static size_t film_volumes(const orb_shot *shot, const orb_volume *volumes, size_t count,
                           web_volume *out) {
    size_t written = 0;
    for (const orb_volume *volume = volumes; volume != volumes + count; ++volume) {
        const uint32_t parts = volume_is_polygon(volume) ? volume->point_count : 1;
        for (uint32_t i = 0; out && i < parts; ++i) {
            out[written + i] =
                volume_is_polygon(volume) ? film_side(shot, volume, i) : film_solid(shot, volume);
        }
        written += parts;
    }
    return written;
}

size_t web_film_obstacles(const orb_shot *shot, web_volume *out) {
    return film_volumes(shot, shot->obstacles->items, shot->obstacles->scene.count, out);
}

size_t web_film_regions(const orb_shot *shot, web_volume *out) {
    const orb_regions size = orb_list_regions(shot->world, NULL, NULL);
    orb_volume *items = malloc(size.count * sizeof *items + size.point_count * sizeof(orb_vec3));
    size_t count = 0;
    if (items) {
        orb_list_regions(shot->world, items, (orb_vec3 *)(items + size.count));
        count = film_volumes(shot, items, size.count, out);
    }
    free(items);
    return count;
}

// Where the shot's x, y and z point.
void web_film_axes(const orb_shot *shot, orb_vec3 out[3]) {
    out[0] = point_in_gltf(shot, (orb_vec3){1, 0, 0});
    out[1] = point_in_gltf(shot, (orb_vec3){0, 1, 0});
    out[2] = point_in_gltf(shot, (orb_vec3){0, 0, 1});
}

// ---- Turntables ----

// `points` are from the model's centre, with y up.
void web_fit_turntable(const orb_vec3 *points, size_t count, double pitch, double fov,
                       double aspect, double radius, turntable_camera *out) {
    turntable_fit fit = turntable_fit_begin(pitch, fov, aspect);
    for (const orb_vec3 *point = points; point != points + count; ++point) {
        turntable_fit_add(&fit, hypot((double)point->x, (double)point->z), (double)point->y);
    }
    *out = turntable_fit_camera(&fit, radius);
}
