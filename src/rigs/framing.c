#include "rigs/aim.h"
#include "view/lens.h"

#include <orbital/framing.h>

// What `goal` and `lag` are of.
enum { framing_distance, framing_fov, framing_height };

const orb_enum *orb_framing_method_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_FRAMING_DISTANCE, "distance", "Distance"},
        {ORB_FRAMING_FOV, "fov", "Field of view"},
    };
    static const orb_enum type = {"method", items, ORB_COUNT(items)};
    return &type;
}

const orb_enum *orb_framing_fit_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_FRAMING_SPHERE, "sphere", "Sphere"},
        {ORB_FRAMING_BOX, "box", "Box"},
    };
    static const orb_enum type = {"fit", items, ORB_COUNT(items)};
    return &type;
}

orb_framing_def orb_framing_defaults(void) {
    return (orb_framing_def){.padding = 0.1F,
                             .min_distance = 1,
                             .max_distance = INFINITY,
                             .min_fov = orb_radians(10),
                             .max_fov = orb_radians(120),
                             .min_ortho_height = 1,
                             .max_ortho_height = INFINITY,
                             .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(framing, orb_framing_def)

static orb_status framing_check(const void *value, orb_fault *fault) {
    const orb_framing_def *def = value;
    const char *field = def->min_ortho_height > def->max_ortho_height ? "min_ortho_height" : NULL;
    field = def->min_fov > def->max_fov ? "min_fov" : field;
    field = def->min_distance > def->max_distance ? "min_distance" : field;
    return field ? refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, field, "is above its maximum")
                 : ORB_OK;
}

const orb_table *orb_framing_table(void) {
    enum { least = ORB_FLAG_LIVE | ORB_FLAG_POSITIVE, most = least | ORB_FLAG_LIMIT };
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_framing_def, method, ENUM), .choices = orb_framing_method_enum,
         ORB_LIVE(NONE, 0),
         .help = "What changes for a perspective lens; an orthographic one changes its height"},
        {ORB_MEMBER(orb_framing_def, padding, FLOAT), ORB_LIVE(SCREEN, 0), .maximum = 0.99,
         .help = "The margin at each edge"},
        {ORB_MEMBER(orb_framing_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time to close half of the lag; 0 is rigid"},
        {ORB_MEMBER(orb_framing_def, min_distance, FLOAT), ORB_FIXED(LENGTH, least),
         .help = "The nearest it moves"},
        {ORB_MEMBER(orb_framing_def, max_distance, FLOAT), ORB_FIXED(LENGTH, most),
         .help = "The furthest it moves"},
        {ORB_MEMBER(orb_framing_def, min_fov, FLOAT), ORB_LIVE(ANGLE, 0), ORB_FOV_RANGE,
         .help = "The narrowest it zooms"},
        {ORB_MEMBER(orb_framing_def, max_fov, FLOAT), ORB_LIVE(ANGLE, 0), ORB_FOV_RANGE,
         .help = "The widest it zooms"},
        {ORB_MEMBER(orb_framing_def, min_ortho_height, FLOAT), ORB_FIXED(LENGTH, least),
         .help = "The least height of an orthographic picture"},
        {ORB_MEMBER(orb_framing_def, max_ortho_height, FLOAT), ORB_FIXED(LENGTH, most),
         .help = "The greatest height of an orthographic picture"},
        {ORB_AXES_ROW(orb_framing_def, axes)},
        {ORB_MEMBER(orb_framing_def, fit, ENUM), .choices = orb_framing_fit_enum, ORB_LIVE(NONE, 0),
         .help = "Which of the target's bounds must be in the picture"},
    };
    static const orb_table table = {ORB_TABLE("framing", orb_framing_def, fields),
                                    .defaults = write_framing_defaults, .check = framing_check};
    return &table;
}

static const orb_table *framing_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_framing, goal, FLOAT)},
        {ORB_MEMBER(orb_framing, lag, FLOAT)},
        {ORB_MEMBER(orb_framing, measure, INT)},
        {ORB_MEMBER(orb_framing, started, BOOL)},
        {ORB_MEMBER(orb_framing, goal_jumps, BOOL)},
        {ORB_MEMBER(orb_framing, unrest, FLOAT)},
        {ORB_MEMBER(orb_framing, stirred, BOOL)},
        {ORB_MEMBER(orb_framing, was_mixed, BOOL)},
        {ORB_MEMBER(orb_framing, aim, STRUCT), .table = orb_pivot_table},
    };
    static const orb_table table = {ORB_TABLE("framing state", orb_framing, fields)};
    return &table;
}

orb_status orb_framing_init(orb_framing *rig, const orb_framing_def *def) {
    return rig_init(orb_framing_table(), rig, sizeof *rig, def);
}

orb_framing_def orb_framing_get_def(const orb_framing *rig) { return rig->def; }
uint32_t orb_framing_skipped_steps(const orb_framing *rig) { return rig->skipped_steps; }
void orb_framing_reset(orb_framing *rig) { rig->started = false; }
bool orb_framing_at_rest(const orb_framing *rig) {
    return rig->started && !rig->stirred && rig->lag == 0;
}

orb_status orb_framing_set_aim(orb_framing *rig, orb_vec3 point) {
    if (!vec3_is_finite(point)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->aim = (orb_pivot){point, true};
    return ORB_OK;
}

// The sphere in the camera's frame, and the room for it.
typedef struct framing_subject {
    double aside[4]; // from the line of sight, toward each edge: right, top, left and bottom
    double share[4]; // of the picture's half height, from that line out to the padding
    double lean[4];  // how much `aside` grows for each unit that the camera backs away
    double depth, radius;
} framing_subject;

// The depth from which the sphere just fits a perspective lens, and is beyond the near plane.
static double framing_depth_needed(const framing_subject *subject, const orb_lens *lens) {
    const double spread = (double)orb_lens_get_spread(lens).slope;
    double depth = subject->radius + (double)lens->near_clip;
    for (size_t i = 0; i < ORB_COUNT(subject->aside); ++i) {
        const double slope = spread * subject->share[i];
        const double reach = subject->aside[i] - subject->lean[i] * subject->depth +
                             subject->radius * sqrt(1 + slope * slope);
        depth = double_max(depth, reach / (slope - subject->lean[i]));
    }
    return depth;
}

// From the slopes of the planes through the eye that touch the sphere's outer sides.
static double framing_fov_needed(const framing_subject *subject) {
    const double z = subject->depth;
    const double r = subject->radius;
    if (z <= r) {
        return ORB_WIDEST_FOV;
    }
    double slope = 0;
    for (size_t i = 0; i < ORB_COUNT(subject->aside); ++i) {
        const double x = subject->aside[i];
        const double touching = (x * z + r * sqrt(x * x + (z - r) * (z + r))) / ((z - r) * (z + r));
        slope = double_max(slope, touching / subject->share[i]);
    }
    return 2 * orb_atan2_double(slope, 1);
}

static double framing_height_needed(const framing_subject *subject) {
    double half = 0;
    for (size_t i = 0; i < ORB_COUNT(subject->aside); ++i) {
        half = double_max(half, (subject->aside[i] + subject->radius) / subject->share[i]);
    }
    return 2 * half;
}

static float framing_limit(const orb_framing_def *def, int32_t measure, float value) {
    if (measure == framing_fov) {
        return float_clamp(value, def->min_fov, def->max_fov);
    }
    return measure == framing_height
               ? float_clamp(value, def->min_ortho_height, def->max_ortho_height)
               : float_clamp(value, def->min_distance, def->max_distance);
}

// What is to be framed.
typedef struct framing_shape {
    orb_vec3 center;
    float radius;
    orb_box box; // from the centre, along the axes of `rotation`; all zero if it has none
    orb_quat rotation;
    orb_vec2 lean; // of the line that the camera moves along, to the right and up
} framing_shape;

// The line that keeps the point at `sight`, in the camera's frame, in its place. Near the padding's
// edge no distance would be enough, so there a turn has to do the rest.
static orb_vec2 framing_lean(const orb_framing_def *def, orb_vec3 sight, const orb_lens *lens) {
    const double furthest_out = 0.8;
    const float depth = vec3_dot(sight, def->axes.camera_forward);
    const double half_height = (double)orb_lens_half_height(lens, depth);
    if (!(depth > 0 && half_height > 0)) {
        return (orb_vec2){0, 0};
    }
    double room[4];
    orb_lens_get_room(lens, 1 - (double)def->padding, room);
    const double slope = (double)orb_lens_get_spread(lens).slope;
    const double x = vec3_dot_double(sight, axes_camera_right(&def->axes)) / half_height;
    const double y = vec3_dot_double(sight, def->axes.camera_up) / half_height;
    return (orb_vec2){
        (float)(slope * double_clamp(x, -furthest_out * room[2], furthest_out * room[0])),
        (float)(slope * double_clamp(y, -furthest_out * room[3], furthest_out * room[1]))};
}

// For a sphere at `local` in the camera's frame, when the shape's centre is at `center_depth`.
static double framing_need(const orb_framing_def *def, int32_t measure, orb_vec3 local,
                           float radius, orb_vec2 lean, double center_depth, const orb_lens *lens) {
    const double x = vec3_dot_double(local, axes_camera_right(&def->axes));
    const double y = vec3_dot_double(local, def->axes.camera_up);
    framing_subject subject = {
        .aside = {x, y, -x, -y},
        .lean = {(double)lean.x, (double)lean.y, -(double)lean.x, -(double)lean.y},
        .depth = vec3_dot_double(local, def->axes.camera_forward),
        .radius = (double)radius};
    orb_lens_get_room(lens, 1 - (double)def->padding, subject.share);
    if (measure == framing_distance) {
        return framing_depth_needed(&subject, lens) + (center_depth - subject.depth);
    }
    return measure == framing_fov ? framing_fov_needed(&subject) : framing_height_needed(&subject);
}

// `shape` is in the camera's frame. A box is its corners, each a sphere with no radius.
static float framing_goal(const orb_framing_def *def, int32_t measure, const framing_shape *shape,
                          double depth, const orb_lens *lens) {
    if (def->fit == ORB_FRAMING_SPHERE || box_is_zero(shape->box)) {
        return framing_limit(def, measure,
                             (float)framing_need(def, measure, shape->center, shape->radius,
                                                 shape->lean, depth, lens));
    }
    double need = 0;
    for (unsigned i = 0; i < ORB_BOX_CORNERS; ++i) {
        const orb_vec3 corner =
            vec3_add(shape->center, quat_rotate(shape->rotation, box_corner(shape->box, i)));
        need = double_max(need, framing_need(def, measure, corner, 0, shape->lean, depth, lens));
    }
    return framing_limit(def, measure, (float)need);
}

// Only a change that moves the goal makes it jump, so that settings may be set on every frame.
static void framing_change(orb_framing *rig, const orb_framing_def *def, bool steady) {
    const orb_framing_def *old = &rig->def;
    const int32_t measure = rig->measure;
    const bool moves_goal =
        def->padding != old->padding || def->fit != old->fit ||
        framing_limit(def, measure, 0) != framing_limit(old, measure, 0) ||
        framing_limit(def, measure, FLT_MAX) != framing_limit(old, measure, FLT_MAX);
    rig->goal_jumps = rig->goal_jumps || (!steady && moves_goal);
    rig->stirred = rig->stirred || orb_table_differs(orb_framing_table(), &rig->def, def);
    rig->def = *def;
}

orb_status orb_framing_set(orb_framing *rig, const orb_framing_def *def) {
    return rig_change(&orb_framing_component, rig, def, false);
}

orb_status orb_framing_steer(orb_framing *rig, const orb_framing_def *def) {
    return rig_change(&orb_framing_component, rig, def, true);
}

static float framing_lag(const orb_framing *rig, float goal, float dt) {
    const orb_decay decay = orb_decay_over(rig->def.halflife, dt);
    const float moved = goal - rig->goal;
    const float lag = rig->goal_jumps ? decay_float(decay, rig->lag - moved, 0)
                                      : decay_float(decay, rig->lag, moved);
    return float_is_finite(goal + lag) ? lag : 0;
}

static orb_status framing_check_step(const framing_shape *shape, const orb_view *view) {
    if (!vec3_is_finite(vec3_sub(shape->center, view->pose.position)) ||
        !float_is_finite(shape->radius) || !vec3_is_finite(shape->box.min) ||
        !vec3_is_finite(shape->box.max) || !quat_is_finite(view->pose.rotation)) {
        return ORB_ERROR_NOT_FINITE;
    }
    return shape->radius < 0 ? ORB_ERROR_OUT_OF_RANGE : orb_lens_check(&view->lens);
}

static int32_t framing_measure_of(const orb_framing_def *def, const orb_lens *lens) {
    if (orb_lens_flatness(lens) == 1) {
        return framing_height;
    }
    return def->method == ORB_FRAMING_FOV ? framing_fov : framing_distance;
}

// The rig, with its lag as a lag of `measure`. A lens that turns orthographic by degrees, or comes
// back, keeps the share by which its picture is too large or too small. Any other change lands.
static orb_framing framing_remeasured(const orb_framing *rig, int32_t measure, float goal,
                                      bool is_mixed) {
    orb_framing last = *rig;
    if (measure != rig->measure) {
        last.started = rig->started && (is_mixed || rig->was_mixed);
        last.lag = rig->lag * (goal / rig->goal);
        last.goal = goal;
    }
    return last;
}

// For a lens between perspective and orthographic, as in a blend. `lens` has the ortho_height, and
// `distance` is the depth, that each would have alone. Returns a depth between that and `depth`,
// and sets the height at which the picture there is the same mix of those two pictures. So it holds
// whatever both do, and meets each of them at its end.
static double framing_mix(orb_lens *lens, double distance, double depth) {
    const double flatness = (double)lens->flatness;
    const double slope = (double)orb_lens_get_spread(lens).slope;
    const double height = (double)lens->ortho_height;
    // From further off, the lens's spread alone would show too much.
    const double beyond = double_min(depth - distance, height / (2 * slope));
    lens->ortho_height = (float)(height - 2 * slope * beyond);
    return distance + flatness * beyond;
}

static orb_status framing_apply(orb_framing *rig, const framing_shape *shape, float dt,
                                orb_view *view) {
    const orb_framing_def *def = &rig->def;
    const int32_t measure = framing_measure_of(def, &view->lens);
    const bool is_mixed = measure != framing_height && view->lens.flatness > 0;
    orb_lens lens = view->lens;
    lens.flatness = is_mixed ? 0 : lens.flatness;
    const orb_quat rotation = quat_ensure_unit(view->pose.rotation);
    const orb_quat undo = quat_inverse(rotation);
    const orb_vec3 sight =
        rig->aim.valid ? vec3_sub(rig->aim.point, view->pose.position) : vec3_zero();
    const framing_shape local = {quat_rotate(undo, vec3_sub(shape->center, view->pose.position)),
                                 shape->radius, shape->box, quat_mul(undo, shape->rotation),
                                 framing_lean(def, quat_rotate(undo, sight), &lens)};
    const orb_vec3 way = vec3_add_scaled(
        vec3_add_scaled(def->axes.camera_forward, axes_camera_right(&def->axes), local.lean.x),
        def->axes.camera_up, local.lean.y);
    const double depth = vec3_dot_double(local.center, def->axes.camera_forward);
    const float goal = framing_goal(def, measure, &local, depth, &lens);
    const orb_framing last = framing_remeasured(rig, measure, goal, is_mixed);
    const float unrest =
        last.started ? unrest_after(last.unrest, goal != last.goal, def->halflife, dt) : 0;
    const float lag = unrest == 0 ? 0 : framing_lag(&last, goal, dt);
    const float value = goal + lag;
    double distance = measure == framing_distance ? (double)value : depth;
    lens.flatness = view->lens.flatness;
    if (measure == framing_fov) {
        lens.fov = float_clamp(value, (float)ORB_NARROWEST_FOV, (float)ORB_WIDEST_FOV);
    } else if (measure == framing_height) {
        lens.ortho_height = value;
    }
    if (is_mixed) {
        lens.ortho_height =
            framing_goal(def, framing_height, &local, depth, &lens) * (value / goal);
        distance = framing_mix(&lens, distance, depth);
    }
    lens.ortho_height = float_max(lens.ortho_height, FLT_MIN);
    const orb_vec3 position = measure == framing_distance
                                  ? vec3_add_scaled(view->pose.position, quat_rotate(rotation, way),
                                                    (float)(depth - distance))
                                  : view->pose.position;
    if (!vec3_is_finite(local.center) || !float_is_finite(value) || !vec3_is_finite(position) ||
        !float_is_finite(lens.ortho_height)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (rig->aim.valid) {
        view->pose.rotation = rotation;
        view->pose.rotation = orb_aim_kept(view, position, rig->aim.point, 1, &def->axes);
    }
    view->pose.position = position;
    view->lens = lens;
    rig->goal = goal;
    rig->lag = lag;
    rig->unrest = unrest;
    rig->measure = measure;
    rig->was_mixed = is_mixed;
    rig->started = true;
    rig->goal_jumps = rig->stirred = false;
    rig->aim = (orb_pivot){0};
    return ORB_OK;
}

static orb_status framing_step_shape(orb_framing *rig, const framing_shape *shape, float dt,
                                     orb_view *view) {
    orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    status = framing_check_step(shape, view);
    status = status == ORB_OK ? framing_apply(rig, shape, dt, view) : status;
    rig->skipped_steps += status == ORB_OK ? 0 : 1;
    return status;
}

orb_status orb_framing_step(orb_framing *rig, orb_vec3 center, float radius, float dt,
                            orb_view *view) {
    return framing_step_shape(rig, &(framing_shape){.center = center, .radius = radius}, dt, view);
}

orb_status orb_framing_step_group(orb_framing *rig, const orb_group_bounds *bounds, float dt,
                                  orb_view *view) {
    const framing_shape shape = {.center = bounds->center,
                                 .radius = bounds->radius,
                                 .box =
                                     box_from((orb_box){bounds->low, bounds->high}, bounds->center),
                                 .rotation = quat_identity()};
    return framing_step_shape(rig, &shape, dt, view);
}

// ---- As a component ----

ORB_ADAPT_DAMPED(framing)

static bool apply_framing(void *rig, const orb_step *step, orb_step_result *result) {
    orb_view view = {.pose = result->pose, .lens = result->lens};
    const orb_box bounds = step->target.bounds;
    framing_shape shape = {.box = box_is_zero(bounds)
                                      ? step->target.extent
                                      : box_from(bounds, vec3_lerp(bounds.min, bounds.max, 0.5F)),
                           .rotation = step->target.pose.rotation};
    shape.radius = target_sphere(&step->target, &shape.center);
    if (result->aim.valid) {
        orb_framing_set_aim(rig, result->aim.point);
    }
    const orb_status status = framing_step_shape(rig, &shape, step->dt, &view);
    result->pose = view.pose;
    result->lens = view.lens;
    return status == ORB_OK;
}

static const orb_unused_setting framing_unused[] = {
    {.setting = "min_fov",
     .why = "\"method\" is not \"fov\"",
     .when = "method",
     .value = ORB_FRAMING_DISTANCE},
    {.setting = "max_fov",
     .why = "\"method\" is not \"fov\"",
     .when = "method",
     .value = ORB_FRAMING_DISTANCE},
    {.setting = "min_distance",
     .why = "\"method\" is \"fov\"",
     .when = "method",
     .value = ORB_FRAMING_FOV},
    {.setting = "max_distance",
     .why = "\"method\" is \"fov\"",
     .when = "method",
     .value = ORB_FRAMING_FOV},
    {0},
};

const orb_component_type orb_framing_component = {
    .name = "framing",
    .help = "Keeps all of its target, such as a group, in the picture.",
    .stage = ORB_STAGE_ZOOM,
    .needs_target = true,
    ORB_HOOKS_DAMPED(framing),
    .apply = apply_framing,
    .unused = framing_unused,
};
