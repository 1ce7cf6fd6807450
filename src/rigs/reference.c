// The reference frame itself. src/world/frame.c runs a node's other components in it.
#include "rigs/rig.h"

#include "math/frame.h"

#include <orbital/reference.h>

const orb_enum *orb_reference_mode_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_REFERENCE_POSE, "pose", "The target's pose"},
        {ORB_REFERENCE_UP, "up", "The target's up"},
        {ORB_REFERENCE_RADIAL, "radial", "Away from the target"},
    };
    static const orb_enum type = {"reference mode", items, ORB_COUNT(items)};
    return &type;
}

orb_reference_def orb_reference_defaults(void) {
    return (orb_reference_def){.axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(reference, orb_reference_def)

// The modes up and radial have no fixed origin or heading to measure a track from.
static orb_status reference_check(const void *value, orb_fault *fault) {
    const orb_reference_def *def = value;
    return def->carries && def->mode != ORB_REFERENCE_POSE
               ? refuse_field(fault, ORB_ERROR_OUT_OF_RANGE, "carries", "needs the mode pose")
               : ORB_OK;
}

const orb_table *orb_reference_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_reference_def, mode, ENUM), .choices = orb_reference_mode_enum,
         .help = "What the reference frame takes from the target. \"pose\" is its position and "
                 "rotation, for a cockpit or a train. \"up\" is only its up, for loops and "
                 "wall-walking. \"radial\" points up from the target to the camera's pivot, for a "
                 "planet."},
        {ORB_MEMBER(orb_reference_def, carries, BOOL),
         .help =
             "Measures the node's tracks, rooms and volumes in the reference frame instead of in "
             "world space, as for a dolly track inside a train. It needs the mode \"pose\"."},
        {ORB_AXES_ROW(orb_reference_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("reference", orb_reference_def, fields),
                                    .defaults = write_reference_defaults, .check = reference_check};
    return &table;
}

// `place` (the subject) and `rider` (the node) are in the reference frame, so a shift moves
// neither.
static const orb_table *reference_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_reference, frame, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER(orb_reference, last_frame, STRUCT), .table = orb_pose_table},
        {ORB_MEMBER_AS("rider_position", orb_reference, rider.position, VEC3)},
        {ORB_MEMBER_AS("rider_rotation", orb_reference, rider.rotation, QUAT)},
        {ORB_MEMBER(orb_reference, subject, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_reference, place, VEC3)},
        {ORB_MEMBER(orb_reference, up, VEC3)},
        {ORB_MEMBER(orb_reference, started, BOOL)},
        {ORB_MEMBER(orb_reference, current, BOOL)},
        {ORB_MEMBER(orb_reference, has_rider, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("reference state", orb_reference, fields)};
    return &table;
}

orb_status orb_reference_init(orb_reference *rig, const orb_reference_def *def) {
    const orb_status status = orb_table_check(orb_reference_table(), def, NULL);
    if (status == ORB_OK) {
        const orb_pose origin = {vec3_zero(), quat_identity()};
        *rig = (orb_reference){.def = *def, .frame = origin, .last_frame = origin, .rider = origin};
    }
    return status;
}

orb_reference_def orb_reference_get_def(const orb_reference *rig) { return rig->def; }

// Swings the reference frame's up to `up`, and rolls it along under the subject, so that in it the
// subject seems to walk on flat ground.
static void reference_roll(orb_reference *rig, orb_vec3 up, orb_vec3 subject) {
    const orb_axes *axes = &rig->def.axes;
    const orb_quat before = orb_quat_ensure_unit(rig->frame.rotation);
    orb_quat midway = before;
    if (!vec3_is_zero(up) && !vec3_equal(up, rig->up)) {
        const orb_quat swing =
            orb_quat_between(orb_vec3_normalize(orb_quat_rotate(before, axes->up)),
                             orb_vec3_normalize(up), orb_quat_rotate(before, axes->right));
        const orb_quat half = {swing.x, swing.y, swing.z, swing.w + 1};
        midway = orb_quat_mul(orb_quat_normalize(half), before);
        rig->frame.rotation = orb_quat_ensure_unit(orb_quat_mul(swing, before));
        rig->up = up;
    }
    if (rig->started) {
        const orb_vec3 stride =
            orb_quat_rotate(quat_inverse(midway), vec3_sub(subject, rig->subject));
        rig->place = vec3_add(rig->place, stride);
    }
    rig->subject = subject;
    rig->frame.position = vec3_sub(subject, orb_quat_rotate(rig->frame.rotation, rig->place));
}

orb_status orb_reference_step(orb_reference *rig, orb_pose target, orb_vec3 subject,
                              orb_pose *frame) {
    const orb_reference_mode mode = rig->def.mode;
    const orb_vec3 outward = vec3_sub(subject, target.position);
    if (!pose_is_finite(target) || (mode != ORB_REFERENCE_POSE && !vec3_is_finite(outward))) {
        return ORB_ERROR_NOT_FINITE;
    }
    const orb_quat rotation = orb_quat_ensure_unit(target.rotation);
    const orb_pose before = rig->frame;
    if (mode == ORB_REFERENCE_POSE) {
        rig->frame = (orb_pose){target.position, rotation};
    } else {
        reference_roll(
            rig, mode == ORB_REFERENCE_UP ? orb_quat_rotate(rotation, rig->def.axes.up) : outward,
            subject);
    }
    // On overflow, move the origin to the subject, so that the reference frame is never stuck.
    if (!vec3_is_finite(rig->frame.position)) {
        rig->place = vec3_zero();
        rig->frame.position = subject;
    }
    rig->last_frame = rig->started ? before : rig->frame;
    rig->started = true;
    *frame = rig->frame;
    return ORB_OK;
}

orb_vec3 orb_reference_recenter(orb_reference *rig) {
    const orb_vec3 by = vec3_negate(rig->place);
    if (!vec3_is_zero(by)) {
        rig->last_frame.position = orb_point_from_frame(rig->last_frame, rig->place);
        rig->frame.position = rig->subject;
        rig->place = vec3_zero();
    }
    return by;
}

static float cast_from_frame(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    const orb_framed_scene *scene = context;
    return scene->caster->cast(scene->caster->context, orb_point_from_frame(scene->frame, from),
                               orb_point_from_frame(scene->frame, to), radius);
}

orb_caster orb_framed_caster(const orb_framed_scene *scene) {
    if (!scene->caster || !scene->caster->cast) {
        return (orb_caster){0};
    }
    return (orb_caster){cast_from_frame, (void *)scene, scene->caster->rays_only};
}

// ---- As a component ----

static orb_status init_reference(void *rig, const void *def) {
    return orb_reference_init(rig, def);
}

static void get_reference_def(const void *rig, void *def) {
    *(orb_reference_def *)def = orb_reference_get_def(rig);
}

// It may have missed steps, so its stored pose may be more than one step old.
static void pause_reference(void *rig) { ((orb_reference *)rig)->current = false; }

// It has no `apply`: the world steps it, since it needs to know the node's subject.
const orb_component_type orb_reference_component = {
    .name = "reference",
    .help = "Makes a camera's rigs and blends work in a reference frame that moves with the "
            "target, such as a vehicle.",
    .stage = ORB_STAGE_FIRST,
    .needs_target = true,
    .settings = orb_reference_table,
    .state = reference_state_table,
    .size = sizeof(orb_reference),
    .init = init_reference,
    .get_def = get_reference_def,
    .reset = pause_reference,
};
