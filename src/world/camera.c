// The camera and output components, which tie a node to a channel. They only hold settings.
#include "view/lens.h"
#include "world/shot_access.h"
#include "world/world.h"

orb_camera_def orb_camera_defaults(void) { return (orb_camera_def){.lens = orb_lens_defaults()}; }

orb_lens orb_node_lens(const orb_node_record *node) {
    if (!node->camera) {
        return orb_lens_defaults();
    }
    const orb_camera_def *camera = node_camera_def(node);
    orb_lens lens = camera->lens;
    if (camera->focal_length > 0) {
        lens.fov = orb_fov_from_slope(lens.sensor_height / 2 / camera->focal_length);
    }
    if (node->widening > 1) {
        const orb_sine_cosine half = orb_sincos_double((double)lens.fov / 2);
        lens.fov = orb_fov_from_slope((float)(half.sine / half.cosine) * node->widening);
        lens.ortho_height *= node->widening;
    }
    return lens;
}

void orb_node_widen(orb_world *world, orb_node node, float factor) {
    world->nodes[node.index].widening = factor;
}

bool orb_node_focus_point(const orb_world *world, orb_node node, orb_vec3 *point) {
    const orb_node_record *subject = world_node(world, node);
    if (subject) {
        *point = affine_point(&subject->matrix,
                              orb_vec3_lerp(subject->bounds.min, subject->bounds.max, 0.5F));
    }
    return subject != NULL;
}

void orb_node_focus(const orb_world *world, const orb_node_record *node, orb_pose eye,
                    orb_lens *lens) {
    if (!node->camera || lens->f_stop == 0 || lens->focus_distance != 0) {
        return;
    }
    const orb_target *tie = orb_record_link(node->camera, 1);
    orb_vec3 point = node_camera_def(node)->focus;
    if (tie->kind == ORB_TARGET_NODE) {
        if (!orb_node_focus_point(world, tie->node, &point)) {
            return;
        }
    } else if (tie->kind != ORB_TARGET_NOTHING) {
        point = tie->kind == ORB_TARGET_POINT ? tie->point : *tie->pointer;
    }
    const float depth = vec3_dot(vec3_sub(point, eye.position),
                                 orb_quat_rotate(eye.rotation, world->def.axes.camera_forward));
    lens->focus_distance = float_is_finite(depth) ? float_max(depth, lens->near_clip) : 0;
}

ORB_DEFAULTS_WRITER(camera, orb_camera_def)

static orb_status check_camera(const void *def, orb_fault *fault) {
    const orb_lens *lens = &((const orb_camera_def *)def)->lens;
    return lens->flatness == 0
               ? orb_lens_check_clipping(lens, fault)
               : refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "flatness", "must be 0 on a camera");
}

static const orb_table *camera_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_camera_def, priority, INT), ORB_LIVE(NONE, 0), .slider_maximum = 100,
         .help = "Of the enabled cameras on a channel, the one with the highest priority is shown. "
                 "In a tie, the one that was added, enabled or raised last wins."},
        {ORB_MEMBER(orb_camera_def, channel, UINT), .maximum = ORB_MAX_CHANNELS - 1,
         .help = "The channel that the camera is on, from 0 to 63. Each channel shows one view, so "
                 "use one for each part of a split screen."},
        ORB_LENS_ROWS(orb_camera_def, lens.),
        {ORB_MEMBER(orb_camera_def, focal_length, FLOAT),
         ORB_LIVE(MILLIMETRES, ORB_FLAG_NOT_NEGATIVE),
         .help = "The focal length, on a sensor of \"sensor_height\", to use instead of \"fov\". 0 "
                 "uses \"fov\"."},
        {ORB_MEMBER(orb_camera_def, min_time, FLOAT), ORB_LIVE_TIME, .slider_maximum = 10,
         .help = "Once the camera is shown, it stays for at least this long, unless it is disabled "
                 "or you order another."},
        ORB_PHYSICAL_LENS_ROWS(orb_camera_def, lens.),
        {ORB_MEMBER(orb_camera_def, focus, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_TARGET),
         .help = "The point or node to keep sharp, when the lens has an \"f_stop\" and no "
                 "\"focus_distance\". For a node with bounds, it is their middle."},
        {ORB_MEMBER(orb_camera_def, sleep, BOOL), ORB_LIVE(NONE, 0),
         .help = "Saves time by not stepping the camera while it is off screen. When it is needed "
                 "again, its rigs snap to their goals."},
    };
    static const orb_table table = {ORB_TABLE("camera", orb_camera_def, fields),
                                    .defaults = write_camera_defaults, .check = check_camera};
    return &table;
}

static const orb_unused_setting camera_unused[] = {
    {.setting = "ortho_height",
     .why = "\"projection\" is not \"orthographic\"",
     .when = "projection",
     .value = ORB_PROJECTION_PERSPECTIVE},
    {.setting = "fov",
     .why = "an orthographic lens takes its size from \"ortho_height\"",
     .when = "projection",
     .value = ORB_PROJECTION_ORTHOGRAPHIC},
    {.setting = "focal_length",
     .why = "an orthographic lens takes its size from \"ortho_height\"",
     .when = "projection",
     .value = ORB_PROJECTION_ORTHOGRAPHIC},
    {0},
};

const orb_component_type orb_camera_component = {
    .name = "camera",
    .help = "Makes its node a camera. Its target is the camera's subject, which the node's other "
            "components use if they have no target of their own.",
    .settings = camera_table,
    .unused = camera_unused,
};

orb_output_def orb_output_defaults(void) { return (orb_output_def){0}; }

static const orb_table *output_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_output_def, channel, UINT), .maximum = ORB_MAX_CHANNELS - 1,
         .help = "The channel whose view this node's components work on, from 0 to 63."}};
    static const orb_table table = {ORB_TABLE("output", orb_output_def, fields)};
    return &table;
}

static const orb_unused_setting output_unused[] = {
    {.setting = "target", .why = "an output follows whichever camera is live"},
    {0},
};

const orb_component_type orb_output_component = {
    .name = "output",
    .help = "Makes its node's other components, such as collision and shake, work on a channel's "
            "view, whichever camera is shown.",
    .settings = output_table,
    .unused = output_unused,
};
