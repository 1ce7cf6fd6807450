// What must stay in a room is a footprint: a box about the eye. So each coordinate is confined on
// its own, but for one that is free, across the picture's plane.
//
// To ease from room to room it mixes the places that each would give, and the weights of the former
// rooms halve. Unlike a lag, that needs no knowledge of where the eye was in the middle of a step.
#include "rigs/rig.h"
#include "rigs/volume.h"
#include "view/lens.h"

#include <orbital/confiner.h>

typedef struct orb_former_room confiner_former;

typedef struct confiner_footprint {
    orb_vec3 eye;
    orb_vec3 middle; // from the eye, as `box` is
    orb_box box;
} confiner_footprint;

enum { confiner_axes = 3, confiner_none_free = -1 };

// The index of a former room that is no longer in the list as it was, and is kept as a box.
static const uint32_t confiner_unlisted = UINT32_MAX;

const orb_enum *orb_confiner_keep_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_CONFINE_PICTURE, "picture", "Picture"},
        {ORB_CONFINE_EYE, "eye", "Eye"},
    };
    static const orb_enum type = {"keep", items, ORB_COUNT(items)};
    return &type;
}

const orb_enum *orb_confiner_plane_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_CONFINE_FACING, "facing", "Facing"},
        {ORB_CONFINE_GROUND, "ground", "Ground"},
    };
    static const orb_enum type = {"plane", items, ORB_COUNT(items)};
    return &type;
}

orb_confiner_def orb_confiner_defaults(void) { return (orb_confiner_def){.axes = orb_axes_gltf()}; }

ORB_DEFAULTS_WRITER(confiner, orb_confiner_def)

static orb_status confiner_check_room(const void *value, orb_fault *fault) {
    const orb_box *room = value;
    return orb_check_corners(room->min, room->max, fault);
}

static const orb_table *confiner_room_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_box, min, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_POINT),
         .help = "The room's lowest corner"},
        {ORB_MEMBER(orb_box, max, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_POINT | ORB_FLAG_ENDS_FORM),
         .help = "The room's highest corner"},
    };
    static const orb_table table = {ORB_TABLE("room", orb_box, fields),
                                    .check = confiner_check_room};
    return &table;
}

static orb_status confiner_check(const void *value, orb_fault *fault) {
    return ((const orb_confiner_def *)value)->room_count == 0
               ? refuse_field(fault, ORB_ERROR_DEGENERATE, "rooms", "must have at least one room")
               : ORB_OK;
}

const orb_table *orb_confiner_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_confiner_def, rooms, STRUCT), .table = confiner_room_table,
         ORB_LIVE(NONE, ORB_FLAG_LIST), .count_offset = offsetof(orb_confiner_def, room_count),
         .help = "Boxes; it keeps to the one that holds the target"},
        {ORB_MEMBER(orb_confiner_def, keep, ENUM), .choices = orb_confiner_keep_enum,
         ORB_LIVE(NONE, 0), .help = "What must stay inside the room"},
        {ORB_MEMBER(orb_confiner_def, plane, ENUM), .choices = orb_confiner_plane_enum,
         ORB_LIVE(NONE, 0),
         .help = "The plane through the target on which the picture is measured"},
        {ORB_MEMBER(orb_confiner_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time to move half of the way to the next room; 0 is at once"},
        {ORB_MEMBER(orb_confiner_def, margin, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .slider_maximum = 5,
         .help = "How far the target must leave a room before the next counts"},
        {ORB_AXES_ROW(orb_confiner_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("confiner", orb_confiner_def, fields),
                                    .defaults = write_confiner_defaults, .check = confiner_check};
    return &table;
}

static const orb_table *confiner_former_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(confiner_former, room, UINT)},
        {ORB_MEMBER(confiner_former, weight, FLOAT)},
        {ORB_MEMBER_AS("min", confiner_former, box.min, VEC3), ORB_POINT},
        {ORB_MEMBER_AS("max", confiner_former, box.max, VEC3), ORB_POINT},
    };
    static const orb_table table = {ORB_TABLE("former room", confiner_former, fields)};
    return &table;
}

static const orb_table *confiner_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_confiner, former, STRUCT), .table = confiner_former_table,
         .flags = ORB_FLAG_LIST, .count_offset = offsetof(orb_confiner, former_count),
         .capacity = ORB_COUNT(((orb_confiner *)NULL)->former)},
        {ORB_MEMBER(orb_confiner, last_subject, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_confiner, lag, VEC3)},
        {ORB_MEMBER(orb_confiner, unrest, FLOAT)},
        {ORB_MEMBER(orb_confiner, room, UINT)},
        {ORB_MEMBER(orb_confiner, has_room, BOOL)},
        {ORB_MEMBER(orb_confiner, started, BOOL)},
        {ORB_MEMBER(orb_confiner, stirred, BOOL)},
        // A shift moves these two by steering the rooms, so they are not marked as points.
        {ORB_MEMBER_AS("last_min", orb_confiner, last_box.min, VEC3)},
        {ORB_MEMBER_AS("last_max", orb_confiner, last_box.max, VEC3)},
        {ORB_MEMBER_AS("min_before_jump", orb_confiner, box_before_jump.min, VEC3), ORB_POINT},
        {ORB_MEMBER_AS("max_before_jump", orb_confiner, box_before_jump.max, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_confiner, box_jumped, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("confiner state", orb_confiner, fields)};
    return &table;
}

orb_status orb_confiner_init(orb_confiner *rig, const orb_confiner_def *def) {
    return rig_init(orb_confiner_table(), rig, sizeof *rig, def);
}

orb_confiner_def orb_confiner_get_def(const orb_confiner *rig) { return rig->def; }
uint32_t orb_confiner_room(const orb_confiner *rig) { return rig->room; }
uint32_t orb_confiner_skipped_steps(const orb_confiner *rig) { return rig->skipped_steps; }
void orb_confiner_reset(orb_confiner *rig) { rig->started = rig->has_room = false; }
bool orb_confiner_at_rest(const orb_confiner *rig) {
    return rig->started && !rig->stirred && rig->unrest == 0;
}

// The caller may have edited its rooms in place, so the rig compares them with a copy of its own.
static void confiner_change(orb_confiner *rig, const orb_confiner_def *def, bool steady) {
    const orb_box box = rig->room < def->room_count ? def->rooms[rig->room] : (orb_box){0};
    const bool moves =
        rig->started && !box_is_zero(rig->last_box) &&
        !(vec3_equal(box.min, rig->last_box.min) && vec3_equal(box.max, rig->last_box.max));
    if (moves && !steady && !rig->box_jumped) {
        rig->box_before_jump = rig->last_box;
        rig->box_jumped = true;
    }
    rig->last_box = box;
    rig->stirred = rig->stirred || moves || orb_table_differs(orb_confiner_table(), &rig->def, def);
    rig->def = *def;
}

orb_status orb_confiner_set(orb_confiner *rig, const orb_confiner_def *def) {
    return rig_change(&orb_confiner_component, rig, def, false);
}

orb_status orb_confiner_steer(orb_confiner *rig, const orb_confiner_def *def) {
    return rig_change(&orb_confiner_component, rig, def, true);
}

orb_status orb_confiner_warp(orb_confiner *rig, orb_pose from, orb_pose to) {
    const orb_status status = rig_ignore_warp(from, to);
    rig->started = rig->started && status != ORB_OK;
    return status;
}

// ---- Which room ----

// Squared, and 0 inside.
static double confiner_gap(const orb_box *room, orb_vec3 point, int free_axis) {
    if (free_axis != confiner_none_free) {
        vec3_set_part(&point, free_axis, vec3_part(room->min, free_axis));
    }
    return box_gap_squared(*room, point);
}

static bool confiner_holds(const orb_box *room, orb_vec3 point, int free_axis) {
    return (free_axis == 0 || (point.x >= room->min.x && point.x <= room->max.x)) &&
           (free_axis == 1 || (point.y >= room->min.y && point.y <= room->max.y)) &&
           (free_axis == 2 || (point.z >= room->min.z && point.z <= room->max.z));
}

static bool confiner_encloses(const orb_box *outer, const orb_box *inner, int free_axis) {
    return confiner_holds(outer, inner->min, free_axis) &&
           confiner_holds(outer, inner->max, free_axis);
}

static bool confiner_is_nested(const orb_box *inner, const orb_box *outer, int free_axis) {
    return confiner_encloses(outer, inner, free_axis) &&
           !confiner_encloses(inner, outer, free_axis);
}

static uint32_t confiner_nearest_room(const orb_confiner_def *def, orb_vec3 subject,
                                      int free_axis) {
    uint32_t nearest = 0;
    double least = DBL_MAX;
    for (uint32_t i = 0; i < def->room_count; ++i) {
        const double gap = confiner_gap(&def->rooms[i], subject, free_axis);
        nearest = gap < least ? i : nearest;
        least = double_min(least, gap);
    }
    return nearest;
}

// The room that it is keeping to, with the margin round it.
static orb_box confiner_held_room(const orb_confiner *rig) {
    const orb_box *room = &rig->def.rooms[rig->room];
    const orb_vec3 margin = {rig->def.margin, rig->def.margin, rig->def.margin};
    return (orb_box){vec3_sub(room->min, margin), vec3_add(room->max, margin)};
}

static uint32_t confiner_pick_room(const orb_confiner *rig, orb_vec3 subject, int free_axis) {
    const orb_box *rooms = rig->def.rooms;
    const bool remembers = rig->has_room && rig->room < rig->def.room_count;
    uint32_t best = remembers ? rig->room : confiner_nearest_room(&rig->def, subject, free_axis);
    const orb_box held = remembers && rig->started ? confiner_held_room(rig) : rooms[best];
    bool inside = confiner_holds(&held, subject, free_axis);
    for (uint32_t i = 0; i < rig->def.room_count; ++i) {
        if (i != best && confiner_holds(&rooms[i], subject, free_axis) &&
            (!inside || confiner_is_nested(&rooms[i], &rooms[best], free_axis))) {
            best = i;
            inside = true;
        }
    }
    return best;
}

// The share of the way from `outside` at which a line enters a room that holds `inside`.
static float confiner_entry(const orb_box *room, orb_vec3 outside, orb_vec3 inside, int free_axis) {
    float entry = 0;
    for (int axis = 0; axis < confiner_axes; ++axis) {
        const float from = vec3_part(outside, axis);
        const float wall =
            float_clamp(from, vec3_part(room->min, axis), vec3_part(room->max, axis));
        if (axis != free_axis && wall != from) {
            entry = float_max(entry, (wall - from) / (vec3_part(inside, axis) - from));
        }
    }
    return float_min(entry, 1);
}

// The share of the step at which the subject was in the new room, and out of the old unless that
// holds the new.
static float confiner_change_time(const orb_confiner *rig, const orb_box *room, orb_vec3 subject,
                                  int free_axis) {
    const orb_box old = confiner_held_room(rig);
    const orb_vec3 before = rig->last_subject;
    const bool left =
        confiner_holds(&old, before, free_axis) && !confiner_holds(&old, subject, free_axis);
    return float_max(confiner_entry(room, before, subject, free_axis),
                     left ? 1 - confiner_entry(&old, subject, before, free_axis) : 0);
}

// ---- Where in it ----

typedef struct confiner_plane {
    int axis;
    float toward; // 1 or -1: the way along that axis from the eye to the plane
} confiner_plane;

static confiner_plane confiner_plane_of(const orb_confiner_def *def, orb_quat rotation) {
    if (def->keep == ORB_CONFINE_EYE) {
        return (confiner_plane){confiner_none_free, 0};
    }
    const orb_vec3 normal = def->plane == ORB_CONFINE_GROUND
                                ? vec3_negate(def->axes.up)
                                : quat_rotate(rotation, def->axes.camera_forward);
    int axis = fabsf(normal.x) > fabsf(normal.y) ? 0 : 1;
    axis = fabsf(vec3_part(normal, axis)) > fabsf(normal.z) ? axis : 2;
    return (confiner_plane){axis, vec3_part(normal, axis) < 0 ? -1.0F : 1.0F};
}

// From the eye to where a ray meets the plane, which is `height` away.
static orb_vec3 confiner_reach(confiner_plane plane, float height, orb_vec3 start, orb_vec3 ray) {
    // A ray at or above the horizon reaches a long way, but not for ever.
    const float shallowest = 1.0F / 256;
    const float descent = float_max(vec3_part(ray, plane.axis) * plane.toward, shallowest);
    return vec3_add_scaled(start, ray,
                           (height - vec3_part(start, plane.axis) * plane.toward) / descent);
}

static void confiner_measure(confiner_footprint *print, const orb_view *view, const orb_axes *axes,
                             confiner_plane plane, float level) {
    const orb_quat rotation = quat_ensure_unit(view->pose.rotation);
    const orb_vec3 right =
        vec3_scale(quat_rotate(rotation, axes_camera_right(axes)), view->lens.aspect);
    const orb_vec3 up = quat_rotate(rotation, axes->camera_up);
    const orb_vec3 forward = quat_rotate(rotation, axes->camera_forward);
    const orb_lens_spread spread = orb_lens_get_spread(&view->lens);
    const float height = float_max((level - vec3_part(print->eye, plane.axis)) * plane.toward, 0);
    const orb_vec3 shift =
        vec3_add_scaled(vec3_scale(right, view->lens.shift.x), up, view->lens.shift.y);
    const orb_vec3 start = vec3_scale(shift, spread.base);
    const orb_vec3 ray = vec3_add_scaled(forward, shift, spread.slope);
    print->middle = confiner_reach(plane, height, start, ray);
    print->box = (orb_box){print->middle, print->middle};
    for (unsigned corner = 0; corner < 4; ++corner) {
        const orb_vec3 aside =
            vec3_add(corner & 1U ? right : vec3_negate(right), corner & 2U ? up : vec3_negate(up));
        const orb_vec3 reach =
            confiner_reach(plane, height, vec3_add_scaled(start, aside, spread.base),
                           vec3_add_scaled(ray, aside, spread.slope));
        print->box = box_including(print->box, reach);
    }
}

// A footprint that is too wide is shrunk about its middle until it fits. That centres a room which
// the camera faces, and keeps the middle of a slanted picture in the room.
static orb_vec3 confiner_place(const confiner_footprint *print, const orb_box *room,
                               int free_axis) {
    orb_vec3 eye = print->eye;
    for (int axis = 0; axis < confiner_axes; ++axis) {
        const float low = vec3_part(print->box.min, axis);
        const float high = vec3_part(print->box.max, axis);
        const float middle = vec3_part(print->middle, axis);
        const float min = vec3_part(room->min, axis);
        const float max = vec3_part(room->max, axis);
        if (axis != free_axis) {
            vec3_set_part(&eye, axis,
                          high - low > max - min
                              ? float_lerp(min, max, (middle - low) / (high - low)) - middle
                              : float_clamp(vec3_part(eye, axis), min - low, max - high));
        }
    }
    return eye;
}

// ---- From room to room ----

// From the place in the present room toward that in a former one, by its weight.
static orb_vec3 confiner_pull(const orb_confiner *rig, const confiner_footprint *print,
                              confiner_former former, int free_axis) {
    const orb_box *rooms = rig->def.rooms;
    const orb_box *box = former.room == confiner_unlisted ? &former.box : &rooms[former.room];
    return vec3_scale(vec3_sub(confiner_place(print, box, free_axis),
                               confiner_place(print, &rooms[rig->room], free_axis)),
                      former.weight);
}

// Halves the weights, and returns their sum. A room that has been entered again is then dropped.
static float confiner_fade(orb_confiner *rig, float dt) {
    const orb_decay decay = lag_decay(rig->def.halflife, dt);
    float total = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rig->former_count; ++i) {
        confiner_former former = rig->former[i];
        former.weight = decay_float(decay, former.weight, 0);
        total += former.weight;
        if (former.room == confiner_unlisted ||
            (former.room != rig->room && former.room < rig->def.room_count)) {
            rig->former[kept++] = former;
        }
    }
    rig->former_count = kept;
    rig->lag = decay_vec3(decay, rig->lag, vec3_zero());
    return total;
}

// With no slot left, the pull of the earliest becomes a plain lag.
static void confiner_remember(orb_confiner *rig, const confiner_footprint *print,
                              confiner_former left, int free_axis) {
    if (rig->former_count == ORB_COUNT(rig->former)) {
        rig->lag = vec3_add(rig->lag, confiner_pull(rig, print, rig->former[0], free_axis));
        memmove(rig->former, rig->former + 1, --rig->former_count * sizeof *rig->former);
    }
    rig->former[rig->former_count++] = left;
}

// Goes over to the room, and returns how far the eye still is from its place there.
static orb_vec3 confiner_ease(orb_confiner *rig, const confiner_footprint *print, uint32_t room,
                              orb_vec3 subject, int free_axis, float dt) {
    const orb_confiner_def *def = &rig->def;
    const bool leaves = rig->box_jumped || room != rig->room;
    const bool eases = rig->started && (rig->box_jumped || rig->room < def->room_count);
    const float when = eases && leaves && !rig->box_jumped
                           ? confiner_change_time(rig, &def->rooms[room], subject, free_axis)
                           : 0;
    confiner_former left = {rig->box_jumped ? confiner_unlisted : rig->room, 0,
                            rig->box_before_jump};
    rig->unrest = eases ? unrest_after(rig->unrest, leaves, def->halflife, dt) : 0;
    rig->room = room;
    if (rig->unrest > 0) {
        const float others = confiner_fade(rig, dt);
        if (leaves) {
            left.weight = lag_decay(def->halflife, dt * (1 - when)).keep - others;
            confiner_remember(rig, print, left, free_axis);
        }
        orb_vec3 pull = rig->lag;
        for (uint32_t i = 0; i < rig->former_count; ++i) {
            pull = vec3_add(pull, confiner_pull(rig, print, rig->former[i], free_axis));
        }
        if (vec3_is_finite(pull)) {
            return pull;
        }
    }
    rig->unrest = 0;
    rig->former_count = 0;
    rig->lag = vec3_zero();
    return vec3_zero();
}

static orb_status confiner_apply(orb_confiner *rig, float dt, orb_view *view) {
    const orb_confiner_def *def = &rig->def;
    const confiner_plane plane = confiner_plane_of(def, quat_ensure_unit(view->pose.rotation));
    const orb_vec3 subject = view->pivot.valid ? view->pivot.point : view->pose.position;
    const uint32_t index = confiner_pick_room(rig, subject, plane.axis);
    const orb_box *room = &def->rooms[index];
    confiner_footprint print = {.eye = view->pose.position};
    if (def->keep == ORB_CONFINE_PICTURE) {
        const orb_vec3 far_side = plane.toward > 0 ? room->max : room->min;
        confiner_measure(&print, view, &def->axes, plane,
                         vec3_part(view->pivot.valid ? subject : far_side, plane.axis));
    }
    const orb_vec3 place = confiner_place(&print, room, plane.axis);
    if (!vec3_is_finite(place) || !vec3_is_finite(subject) ||
        !vec3_is_finite(vec3_sub(print.box.max, print.box.min))) {
        return ORB_ERROR_NOT_FINITE;
    }
    const orb_vec3 eased =
        vec3_add(place, confiner_ease(rig, &print, index, subject, plane.axis, dt));
    view->pose.position = vec3_is_finite(eased) ? eased : place;
    rig->last_subject = subject;
    rig->last_box = *room;
    rig->box_before_jump = (orb_box){0};
    rig->started = rig->has_room = true;
    rig->stirred = rig->box_jumped = false;
    return ORB_OK;
}

orb_status orb_confiner_step(orb_confiner *rig, float dt, orb_view *view) {
    orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    status = pose_is_finite(view->pose) ? orb_lens_check(&view->lens) : ORB_ERROR_NOT_FINITE;
    // A rig whose init was refused may be all zeros.
    status = rig->def.room_count == 0 ? ORB_ERROR_DEGENERATE : status;
    status = status == ORB_OK ? confiner_apply(rig, dt, view) : status;
    rig->skipped_steps += status == ORB_OK ? 0 : 1;
    return status;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(confiner)
ORB_ADAPT_WARP(confiner)

static bool apply_confiner(void *rig, const orb_step *step, orb_step_result *result) {
    orb_view view = {.pose = result->pose, .lens = result->lens, .pivot = step->pivot};
    if (step->target.presence == ORB_PRESENCE_THERE) {
        view.pivot = (orb_pivot){step->target.pose.position, true};
    }
    const orb_status status = orb_confiner_step(rig, step->dt, &view);
    result->pose = view.pose;
    // A turn would carry the picture over the wall again, or tip a 2D view out of its plane.
    result->slides = orb_confiner_get_def(rig).keep == ORB_CONFINE_PICTURE ||
                     view.lens.projection == ORB_PROJECTION_ORTHOGRAPHIC;
    return status == ORB_OK;
}

static const orb_unused_setting confiner_unused[] = {
    {.setting = "plane", .why = "\"keep\" is \"eye\"", .when = "keep", .value = ORB_CONFINE_EYE},
    {0},
};

const orb_component_type orb_confiner_component = {
    .name = "confiner",
    .help = "Keeps the picture, or just the eye, inside the room that holds the target.",
    .stage = ORB_STAGE_CONFINE,
    ORB_HOOKS_DAMPED(confiner),
    .warp = confiner_adapt_warp,
    .apply = apply_confiner,
    .unused = confiner_unused,
};
