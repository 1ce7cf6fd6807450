// The pose blend, and its two plainer rotation modes.
#include "blend/route.h"

#include "reflect/field.h"

orb_blend_def orb_blend_defaults(void) {
    return (orb_blend_def){.shape = ORB_BLEND_CYLINDRICAL,
                           .rotation = ORB_ROTATION_LOOK_AT_PIVOT,
                           .axes = orb_axes_gltf()};
}

static void write_blend_defaults(void *def) { *(orb_blend_def *)def = orb_blend_defaults(); }

const orb_table *orb_blend_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_blend_def, shape, ENUM), .choices = orb_blend_shape_enum,
         .help = "The path around the pivot."},
        {ORB_MEMBER(orb_blend_def, rotation, ENUM), .choices = orb_rotation_mode_enum,
         .help = "How the camera turns on the way."},
        {ORB_MEMBER(orb_blend_def, axis, VEC3), .help = "The cylinder's axis. Zero means up."},
        {ORB_MEMBER(orb_blend_def, axes, AXES), .help = "Which way is up."},
    };
    static const orb_table table = {ORB_TABLE("blend", orb_blend_def, fields),
                                    .defaults = write_blend_defaults};
    return &table;
}

// Ties are settled as glTF's axes would settle them, so that all axes give the same picture.
static orb_arc_tie pose_tie(const orb_blend_def *def) {
    const orb_axes *gltf = orb_axes_or_default(NULL);
    const float handedness = axes_handedness(&def->axes);
    const orb_vec3 axis = arc_unit_axis(vec3_is_zero(def->axis) ? def->axes.up : def->axis);
    const orb_vec3 across = orb_vec3_perpendicular(orb_axes_convert_point(axis, &def->axes, gltf));
    return (orb_arc_tie){vec3_scale(axis, handedness),
                         vec3_scale(orb_axes_convert_point(across, gltf, &def->axes), handedness)};
}

void orb_route_begin(orb_route *route, orb_arc *arc, orb_pose a, orb_pose b, orb_vec3 pivot,
                     float t, const orb_blend_def *def) {
    route->a = a;
    route->b = b;
    route->pivot = pivot;
    route->t = t;
    route->glide = t;
    route->def = def ? *def : orb_blend_defaults();
    route->tie = pose_tie(&route->def);
    orb_arc_prepare(arc, a.position, b.position, pivot, route->def.shape, &route->tie);
    route->shape = arc->straight ? ORB_BLEND_LINEAR : arc->shape;
    route->normal = arc->normal;
    route->sweep = (float)((double)arc->sweep * ORB_QUARTER_TURN);
}

// b's rotation over a's. Its sign says which way round: the way it went before, or at first the
// short way, or in a tie the way that the position goes.
static orb_quat pose_whole_turn(const orb_route *route, orb_quat before) {
    const float half_turn_cosine = 16 * FLT_EPSILON;
    const orb_quat turn = quat_mul(route->b.rotation, quat_inverse(route->a.rotation));
    float agreement = quat_dot(turn, quat_is_zero(before) ? quat_identity() : before);
    if (fabsf(agreement) <= half_turn_cosine) {
        const orb_arc_tie *tie = &route->tie;
        const orb_vec3 sides[] = {vec3_scale(route->normal, route->sweep), tie->axis, tie->across,
                                  vec3_cross(tie->axis, tie->across)};
        const float clearly = 1e-3F;
        for (size_t i = 0; i < ORB_COUNT(sides) && fabsf(agreement) < clearly; ++i) {
            agreement = vec3_dot(quat_vector(turn), sides[i]);
        }
    }
    return agreement < 0 ? quat_negate(turn) : turn;
}

static orb_quat pose_slerp(const orb_route *route, orb_quat whole_turn) {
    if (route->t == 0 || route->t == 1) {
        return route->t == 0 ? route->a.rotation : route->b.rotation;
    }
    const orb_vec3 axis = quat_vector(whole_turn);
    const float angle = 2 * orb_atan2(vec3_length(axis), whole_turn.w);
    const orb_quat turn =
        orb_quat_from_turn(vec3_scale(vec3_scale(vec3_normalize(axis), angle), route->t));
    return orb_quat_normalize(quat_mul(turn, route->a.rotation));
}

orb_quat orb_route_rotation(const orb_route *route, orb_turn_memory *memory) {
    memory->slerp = pose_whole_turn(route, memory->slerp);
    const orb_rotation_mode mode = route->def.rotation;
    if (mode != ORB_ROTATION_LOOK_AT_PIVOT && mode != ORB_ROTATION_KEEP_FRAMING) {
        return pose_slerp(route, memory->slerp);
    }
    const float from = vec3_distance(route->a.position, route->pivot);
    const float to = vec3_distance(route->b.position, route->pivot);
    const float on = ORB_ARC_ON * float_max(float_max(from, to), vec3_length(route->pivot));
    const orb_vec3 toward = vec3_sub(route->pivot, route->position);
    if (!vec3_is_finite(toward)) {
        return (orb_quat){NAN, NAN, NAN, NAN};
    }
    if (vec3_length(toward) <= on) {
        return pose_slerp(route, memory->slerp);
    }
    if (mode == ORB_ROTATION_KEEP_FRAMING) {
        return from <= on || to <= on ? pose_slerp(route, memory->slerp)
                                      : orb_route_framing(route, memory);
    }
    const orb_axes *axes = &route->def.axes;
    const orb_vec3 direction = vec3_normalize(toward);
    if (vec3_length(vec3_cross(toward, axes->up)) > on) {
        return orb_level_rotation(direction, axes->right, axes);
    }
    // Straight above or below, as nearly as the position can say.
    const orb_vec3 right = quat_rotate(pose_slerp(route, memory->slerp), axes_camera_right(axes));
    return orb_level_rotation(
        vec3_scale(axes->up, vec3_dot(direction, axes->up) < 0 ? -1.0F : 1.0F), right, axes);
}

orb_pose orb_blend_pose(orb_pose a, orb_pose b, orb_vec3 pivot, float t, const orb_blend_def *def) {
    orb_route route;
    orb_arc arc;
    orb_route_begin(&route, &arc, a, b, pivot, t, def);
    route.position = orb_arc_position(&arc, t);
    orb_turn_memory memory = {0};
    return (orb_pose){route.position, orb_route_rotation(&route, &memory)};
}

orb_transform orb_blend_transform(orb_transform a, orb_transform b, orb_vec3 pivot, float t,
                                  const orb_blend_def *def) {
    const orb_pose pose = orb_blend_pose((orb_pose){a.position, a.rotation},
                                         (orb_pose){b.position, b.rotation}, pivot, t, def);
    return (orb_transform){pose.position, pose.rotation, vec3_lerp(a.scale, b.scale, t)};
}
