#include "rigs/framing.h"

#include "rigs/aim.h"
#include "view/lens.h"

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
         .help = "How a perspective camera fits its target in view: \"distance\" moves it along "
                 "its line of sight, and \"fov\" zooms. With an orthographic lens, both change "
                 "\"ortho_height\"."},
        {ORB_MEMBER(orb_framing_def, padding, FLOAT), ORB_LIVE(SCREEN, 0), .maximum = 0.99,
         .help = "The margin around the target, which reaches 1 - padding of the way from the "
                 "picture's middle to its edge."},
        {ORB_MEMBER(orb_framing_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The half-life of the move or zoom. A group that spreads fast can then leave the "
                 "picture for a moment, so allow more padding. 0 is no damping."},
        {ORB_MEMBER(orb_framing_def, min_distance, FLOAT), ORB_FIXED(LENGTH, least),
         .help = "The nearest that the \"distance\" method brings the camera to the target's "
                 "centre, along the line of sight."},
        {ORB_MEMBER(orb_framing_def, max_distance, FLOAT), ORB_FIXED(LENGTH, most),
         .help = "The furthest that the \"distance\" method takes the camera from the target's "
                 "centre, even if the target then does not fit."},
        {ORB_MEMBER(orb_framing_def, min_fov, FLOAT), ORB_LIVE(ANGLE, 0), ORB_FOV_RANGE,
         .help = "The narrowest vertical field of view that the \"fov\" method zooms to."},
        {ORB_MEMBER(orb_framing_def, max_fov, FLOAT), ORB_LIVE(ANGLE, 0), ORB_FOV_RANGE,
         .help = "The widest vertical field of view that the \"fov\" method zooms to, even if the "
                 "target then does not fit."},
        {ORB_MEMBER(orb_framing_def, min_ortho_height, FLOAT),
         ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .help = "The least height that an orthographic picture zooms in to. 0 means the lens's "
                 "own \"ortho_height\", so that framing only zooms out; a plain struct takes that "
                 "from the first lens that it sees."},
        {ORB_MEMBER(orb_framing_def, max_ortho_height, FLOAT), ORB_FIXED(LENGTH, most),
         .help = "The greatest height that an orthographic picture zooms out to, even if the "
                 "target then does not fit."},
        {ORB_AXES_ROW(orb_framing_def, axes)},
        {ORB_MEMBER(orb_framing_def, fit, ENUM), .choices = orb_framing_fit_enum, ORB_LIVE(NONE, 0),
         .help = "Which shape to fit in the picture: the target's bounding \"sphere\", or the "
                 "\"box\" of a group or of a node's bounds. A box is tighter, but the zoom changes "
                 "as the camera goes round it."},
    };
    static const orb_table table = {ORB_TABLE("framing", orb_framing_def, fields),
                                    .defaults = write_framing_defaults, .check = framing_check};
    return &table;
}

static const orb_table *framing_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_framing, goal, FLOAT)},
        {ORB_MEMBER(orb_framing, lag, FLOAT)},
        {ORB_MEMBER(orb_framing, own_height, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_framing, whole_height, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_framing, wait, FLOAT)},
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
    return orb_rig_init(orb_framing_table(), rig, sizeof *rig, def);
}

orb_framing_def orb_framing_get_def(const orb_framing *rig) { return rig->def; }
uint32_t orb_framing_skipped_steps(const orb_framing *rig) { return rig->skipped_steps; }
void orb_framing_reset(orb_framing *rig) { rig->started = false; }
bool orb_framing_at_rest(const orb_framing *rig) {
    return rig->started && !rig->stirred && rig->lag == 0 && rig->wait == 0;
}

orb_status orb_framing_set_aim(orb_framing *rig, orb_vec3 point) {
    if (!vec3_is_finite(point)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->aim = (orb_pivot){point, true};
    return ORB_OK;
}

static float framing_limit(const orb_framing_def *def, int32_t measure, float value) {
    if (measure == framing_fov) {
        return float_clamp(value, def->min_fov, def->max_fov);
    }
    return measure == framing_height
               ? float_clamp(value, def->min_ortho_height, def->max_ortho_height)
               : float_clamp(value, def->min_distance, def->max_distance);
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
    return orb_rig_change(&orb_framing_component, rig, def, false);
}

orb_status orb_framing_steer(orb_framing *rig, const orb_framing_def *def) {
    return orb_rig_change(&orb_framing_component, rig, def, true);
}

static float framing_lag(const orb_framing *rig, float goal, float dt) {
    const orb_decay decay = orb_decay_over(rig->def.halflife, dt);
    const float moved = goal - rig->goal;
    const float lag = rig->goal_jumps ? decay_float(decay, rig->lag - moved, 0)
                                      : decay_float(decay, rig->lag, moved);
    return float_is_finite(goal + lag) ? lag : 0;
}

static orb_status framing_check_step(const orb_framed_shape *shape, const orb_view *view) {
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

// The rig, with its lag converted to `measure`. When a lens blends to or from orthographic, the
// picture stays too large or too small by the same ratio. Any other change snaps to the goal.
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

// For a lens between perspective and orthographic, as in a blend. `lens->ortho_height` and
// `distance` are what each projection would need alone. Returns a distance between that and
// `depth`, and sets the height so that the picture there is the same mix of the two. It then shows
// whatever both do, and matches each at its end of the blend.
static double framing_mix(orb_lens *lens, double distance, double depth) {
    const double flatness = (double)lens->flatness;
    const double slope = (double)orb_lens_get_spread(lens).slope;
    const double height = (double)lens->ortho_height;
    // From further off, the lens's spread alone would show too much.
    const double beyond = double_min(depth - distance, height / (2 * slope));
    lens->ortho_height = (float)(height - 2 * slope * beyond);
    return distance + flatness * beyond;
}

// What one step is given.
typedef struct framing_job {
    orb_framed_shape shape;
    orb_slide slide; // its depth is that of the shape's centre
    float unit_height, dt;
} framing_job;

// With pixel snap, the zoom changes in steps. It steps back in only after there has been 10% to
// spare for 2 s, so that it does not flicker as a player jumps. `wait` is what is left of that
// time.
static float framing_whole_height(const orb_framing *rig, const orb_framing_def *def, float need,
                                  const framing_job *job, float *wait) {
    const float unit_height = job->unit_height;
    const float last = rig->started ? rig->whole_height : 0;
    const float least = orb_whole_zoom(unit_height, framing_limit(def, framing_height, need), true);
    const float most =
        orb_whole_zoom(unit_height, framing_limit(def, framing_height, 1.1F * need), true);
    const float patience = 2;
    *wait = last > most ? float_max((rig->wait > 0 ? rig->wait : patience) - job->dt, 0) : 0;
    const float height = *wait > 0 ? last : float_clamp(last, least, most);
    return height > def->max_ortho_height
               ? orb_whole_zoom(unit_height, def->max_ortho_height, false)
               : height;
}

// `def` is the rig's settings, with a `min_ortho_height` of 0 replaced by the lens's height.
static orb_status framing_apply(orb_framing *rig, const orb_framing_def *def,
                                const framing_job *job, orb_view *view) {
    const orb_framed_shape *shape = &job->shape;
    const float dt = job->dt;
    const int32_t measure = framing_measure_of(def, &view->lens);
    const bool is_mixed = measure != framing_height && view->lens.flatness > 0;
    orb_lens lens = view->lens;
    lens.flatness = is_mixed ? 0 : lens.flatness;
    const orb_quat rotation = orb_quat_ensure_unit(view->pose.rotation);
    const orb_quat undo = quat_inverse(rotation);
    const orb_vec3 sight =
        rig->aim.valid ? vec3_sub(rig->aim.point, view->pose.position) : vec3_zero();
    const orb_framed_shape local = {
        orb_quat_rotate(undo, vec3_sub(shape->center, view->pose.position)), shape->radius,
        shape->box, orb_quat_mul(undo, shape->rotation),
        orb_framing_lean(def, orb_quat_rotate(undo, sight), &lens)};
    const orb_vec3 way = vec3_add_scaled(
        vec3_add_scaled(def->axes.camera_forward, orb_axes_camera_right(&def->axes), local.lean.x),
        def->axes.camera_up, local.lean.y);
    const double depth = vec3_dot_double(local.center, def->axes.camera_forward);
    const float need = orb_framing_need(def, measure, &local, depth, &lens);
    const bool is_whole = measure == framing_height && job->unit_height > 0;
    float wait = 0;
    const float goal = is_whole ? framing_whole_height(rig, def, need, job, &wait)
                                : framing_limit(def, measure, need);
    const orb_framing last = framing_remeasured(rig, measure, goal, is_mixed);
    const float unrest = last.started && !is_whole
                             ? unrest_after(last.unrest, goal != last.goal, def->halflife, dt)
                             : 0;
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
        const float height = orb_framing_need(def, framing_height, &local, depth, &lens);
        lens.ortho_height = framing_limit(def, framing_height, height) * (value / goal);
        distance = framing_mix(&lens, distance, depth);
    }
    lens.ortho_height = float_max(lens.ortho_height, FLT_MIN);
    const orb_vec3 position =
        measure == framing_distance
            ? vec3_add_scaled(view->pose.position, orb_quat_rotate(rotation, way),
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
    rig->whole_height = is_whole ? goal : 0;
    rig->wait = wait;
    rig->lag = lag;
    rig->unrest = unrest;
    rig->measure = measure;
    rig->was_mixed = is_mixed;
    rig->started = true;
    rig->goal_jumps = rig->stirred = false;
    rig->aim = (orb_pivot){0};
    return ORB_OK;
}

// ---- The area ----

// The view from where a position composer would give the shape the most room.
static orb_view framing_view_after_slide(const orb_framing_def *def, const framing_job *job,
                                         orb_view view) {
    const orb_axes *axes = &def->axes;
    const orb_box reach = orb_framing_reach(def, &job->shape, &view);
    const orb_vec3 middle =
        def->fit == ORB_FRAMING_BOX ? orb_vec3_lerp(reach.min, reach.max, 0.5F) : vec3_zero();
    const orb_vec3 own = orb_quat_rotate(quat_inverse(view.pose.rotation),
                                         vec3_sub(view.pose.position, job->shape.center));
    orb_vec3 eye = vec3_scale(axes->camera_forward, -job->slide.depth);
    eye = vec3_add_scaled(eye, orb_axes_camera_right(axes),
                          job->slide.x ? middle.x : vec3_dot(own, orb_axes_camera_right(axes)));
    eye = vec3_add_scaled(eye, axes->camera_up,
                          job->slide.y ? middle.y : vec3_dot(own, axes->camera_up));
    view.pose.position = vec3_add(job->shape.center, orb_quat_rotate(view.pose.rotation, eye));
    view.lens.shift =
        (orb_vec2){job->slide.x ? 0 : view.lens.shift.x, job->slide.y ? 0 : view.lens.shift.y};
    return view;
}

// What later components must keep in the framed `view`. `depth` is that of the shape's centre.
static orb_area framing_area(const orb_framing *rig, const orb_framing_def *def,
                             const orb_framed_shape *shape, const orb_view *view, float depth) {
    const orb_box reach = orb_framing_reach(def, shape, view);
    orb_area area = {.center = shape->center,
                     .low = {reach.min.x, reach.min.y},
                     .high = {reach.max.x, reach.max.y},
                     .padding = def->padding,
                     .nearest = depth,
                     .furthest = depth,
                     .dollies = rig->measure == framing_distance};
    orb_lens least = view->lens;
    if (rig->measure == framing_height) {
        area.nearest = 2 * view->lens.near_clip - reach.min.z;
        area.furthest = float_clamp(view->lens.far_clip - view->lens.near_clip - reach.max.z,
                                    area.nearest, FLT_MAX);
    } else if (rig->measure == framing_fov) {
        area.nearest = 0;
        area.furthest = FLT_MAX;
        least.fov = def->min_fov;
    }
    // With no explicit minimum, a small room may shrink the picture to a tenth of the lens's
    // height.
    least.ortho_height = def->min_ortho_height / (rig->def.min_ortho_height == 0 ? 10.0F : 1.0F);
    area.least_height = 2 * orb_lens_half_height(&least, area.dollies ? def->min_distance : depth);
    area.valid = area_is_usable(&area);
    return area;
}

static orb_status framing_frame(orb_framing *rig, const framing_job *job, orb_view *view,
                                orb_area *area) {
    const bool slides = job->slide.depth > 0;
    const float own_height = rig->own_height > 0 ? rig->own_height : view->lens.ortho_height;
    orb_framing_def def = rig->def;
    if (def.min_ortho_height == 0) {
        def.min_ortho_height = float_min(own_height, def.max_ortho_height);
    }
    orb_view framed = *view;
    if (slides) {
        rig->aim = (orb_pivot){0};
        framed.pose.rotation = orb_quat_ensure_unit(view->pose.rotation);
        framed = framing_view_after_slide(&def, job, framed);
    }
    const orb_status status = framing_apply(rig, &def, job, &framed);
    if (status != ORB_OK) {
        return status;
    }
    rig->own_height = own_height;
    framed.lens.shift = view->lens.shift;
    view->lens = framed.lens;
    view->pose = slides ? view->pose : framed.pose;

    framed.pose.rotation = orb_quat_ensure_unit(framed.pose.rotation);
    const orb_vec3 forward = orb_quat_rotate(framed.pose.rotation, def.axes.camera_forward);
    const float depth = vec3_dot(vec3_sub(job->shape.center, framed.pose.position), forward);
    *area = framing_area(rig, &def, &job->shape, &framed, depth);
    area->lock_x = slides && !job->slide.x;
    area->lock_y = slides && !job->slide.y;
    if (!slides && area->valid && rig->measure == framing_height) {
        const orb_vec3 eye =
            vec3_add_scaled(view->pose.position, forward,
                            depth - float_clamp(depth, area->nearest, area->furthest));
        view->pose.position = vec3_is_finite(eye) ? eye : view->pose.position;
    }
    return ORB_OK;
}

// ---- Steps ----

static orb_status framing_step_job(orb_framing *rig, const framing_job *job, orb_view *view,
                                   orb_area *area) {
    orb_status status = check_dt(job->dt);
    if (status != ORB_OK) {
        return status;
    }
    status = framing_check_step(&job->shape, view);
    status = status == ORB_OK ? framing_frame(rig, job, view, area) : status;
    rig->skipped_steps += status == ORB_OK ? 0 : 1;
    return status;
}

orb_status orb_framing_step(orb_framing *rig, orb_vec3 center, float radius, float dt,
                            orb_view *view) {
    const framing_job job = {{.center = center, .radius = radius}, .dt = dt};
    return framing_step_job(rig, &job, view, &(orb_area){0});
}

orb_status orb_framing_step_area(orb_framing *rig, const orb_group_bounds *bounds, orb_slide slide,
                                 float dt, orb_view *view, orb_area *area) {
    const orb_box box = box_from((orb_box){bounds->low, bounds->high}, bounds->center);
    const framing_job job = {
        {bounds->center, bounds->radius, box, quat_identity(), {0, 0}}, slide, .dt = dt};
    return framing_step_job(rig, &job, view, area);
}

orb_status orb_framing_step_group(orb_framing *rig, const orb_group_bounds *bounds, float dt,
                                  orb_view *view) {
    return orb_framing_step_area(rig, bounds, (orb_slide){0}, dt, view, &(orb_area){0});
}

// ---- As a component ----

ORB_ADAPT_DAMPED(framing)

static bool apply_framing(void *any, const orb_step *step, orb_step_result *result) {
    orb_framing *rig = any;
    orb_view view = {.pose = result->pose, .lens = result->lens};
    const orb_box bounds = step->target.bounds;
    framing_job job = {{.box = box_is_zero(bounds)
                                   ? step->target.extent
                                   : box_from(bounds, orb_vec3_lerp(bounds.min, bounds.max, 0.5F)),
                        .rotation = step->target.pose.rotation},
                       step->slide,
                       step->unit_height,
                       step->dt};
    job.shape.radius = target_sphere(&step->target, &job.shape.center);
    if (job.slide.depth > 0 && step->pivot.valid) {
        const orb_vec3 forward = orb_quat_rotate(view.pose.rotation, step->axes->camera_forward);
        job.slide.depth = float_max(
            job.slide.depth + vec3_dot(vec3_sub(job.shape.center, step->pivot.point), forward),
            view.lens.near_clip);
    }
    if (result->aim.valid) {
        orb_framing_set_aim(rig, result->aim.point);
    }
    rig->own_height = 0; // a world gives the camera's own lens each time
    const orb_status status = framing_step_job(rig, &job, &view, &result->area);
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
    .help = "Moves or zooms the camera to keep all of its target, such as a group, in the picture.",
    .stage = ORB_STAGE_ZOOM,
    .needs_target = true,
    ORB_HOOKS_DAMPED(framing),
    .apply = apply_framing,
    .unused = framing_unused,
};
