#include "rigs/rig.h"

#include <orbital/group.h>

orb_group_member orb_group_member_defaults(void) { return (orb_group_member){.weight = 1}; }
orb_group_def orb_group_defaults(void) { return (orb_group_def){0}; }

ORB_DEFAULTS_WRITER(group_member, orb_group_member)

static const orb_table *group_member_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_group_member, target, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_TARGET),
         .help = "Where the member is: a point, or a node to follow."},
        {ORB_MEMBER(orb_group_member, weight, FLOAT), ORB_LIVE(NONE, ORB_FLAG_NOT_NEGATIVE),
         .help = "How strongly the member pulls the group's centre. With 1 or more, or as the "
                 "heaviest, it is wholly inside the group's bounds. A lighter one counts as nearer "
                 "the centre than it is, so fade this to 0 to let it leave smoothly."},
        {ORB_MEMBER(orb_group_member, radius, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .help = "The radius of the space that the member takes up. If it is a node, that node's "
                 "own size is added."},
    };
    static const orb_table table = {ORB_TABLE("member", orb_group_member, fields),
                                    .defaults = write_group_member_defaults};
    return &table;
}

const orb_table *orb_group_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_group_def, members, STRUCT), .table = group_member_table,
         ORB_LIVE(NONE, ORB_FLAG_LIST), .count_offset = offsetof(orb_group_def, member_count),
         .help = "The things to keep in the picture together."},
    };
    static const orb_table table = {ORB_TABLE("group", orb_group_def, fields)};
    return &table;
}

static const orb_table *group_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("center", orb_group, last.center, VEC3), ORB_POINT},
        {ORB_MEMBER_AS("radius", orb_group, last.radius, FLOAT)},
        {ORB_MEMBER_AS("low", orb_group, last.low, VEC3)},
        {ORB_MEMBER_AS("high", orb_group, last.high, VEC3)},
        {ORB_MEMBER_AS("center_change", orb_group, change.center, VEC3)},
        {ORB_MEMBER_AS("radius_change", orb_group, change.radius, FLOAT)},
        {ORB_MEMBER_AS("low_change", orb_group, change.low, VEC3)},
        {ORB_MEMBER_AS("high_change", orb_group, change.high, VEC3)},
        {ORB_MEMBER(orb_group, time_left, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_group, roll_call, UINT)},
    };
    static const orb_table table = {ORB_TABLE("group state", orb_group, fields)};
    return &table;
}

orb_status orb_group_init(orb_group *rig, const orb_group_def *def) {
    return orb_rig_init(orb_group_table(), rig, sizeof *rig, def);
}

static void group_change(orb_group *rig, const orb_group_def *def, bool steady) {
    (void)steady;
    rig->def = *def;
}

orb_status orb_group_set(orb_group *rig, const orb_group_def *def) {
    return orb_rig_change(&orb_group_component, rig, def, false);
}

orb_group_def orb_group_get_def(const orb_group *rig) { return rig->def; }
uint32_t orb_group_skipped_steps(const orb_group *rig) { return rig->skipped_steps; }

static bool group_lacks(const orb_step_target *target) {
    return target->presence == ORB_PRESENCE_LOST || target->disabled;
}

static orb_group_member group_member(const orb_group *rig, const orb_step_target *targets,
                                     uint32_t index) {
    orb_group_member member = rig->def.members[index];
    if (targets && group_lacks(&targets[index])) {
        member.weight = 0;
    } else if (targets && targets[index].presence == ORB_PRESENCE_THERE) {
        member.radius += target_sphere(&targets[index], &member.target);
    }
    return member;
}

// In double, so that no sum overflows and a lone member is exactly the centre.
static orb_status group_find_center(const orb_group *rig, const orb_step_target *targets,
                                    orb_vec3 *center, float *heaviest) {
    double x = 0;
    double y = 0;
    double z = 0;
    double total = 0;
    for (uint32_t i = 0; i < rig->def.member_count; ++i) {
        const orb_group_member member = group_member(rig, targets, i);
        if (member.weight == 0) {
            continue;
        }
        if (member.weight < 0 || !(member.radius >= 0)) {
            return isnan(member.radius) ? ORB_ERROR_NOT_FINITE : ORB_ERROR_OUT_OF_RANGE;
        }
        const double weight = (double)member.weight;
        x += weight * (double)member.target.x;
        y += weight * (double)member.target.y;
        z += weight * (double)member.target.z;
        total += weight;
        *heaviest = float_max(*heaviest, member.weight);
    }
    if (total == 0) {
        return ORB_ERROR_DEGENERATE;
    }
    *center = (orb_vec3){(float)(x / total), (float)(y / total), (float)(z / total)};
    return vec3_is_finite(*center) ? ORB_OK : ORB_ERROR_NOT_FINITE;
}

static void group_enclose(orb_group_bounds *bounds, orb_vec3 point, float radius) {
    bounds->radius = float_max(bounds->radius, orb_vec3_distance(point, bounds->center) + radius);
    bounds->low = (orb_vec3){float_min(bounds->low.x, point.x - radius),
                             float_min(bounds->low.y, point.y - radius),
                             float_min(bounds->low.z, point.z - radius)};
    bounds->high = (orb_vec3){float_max(bounds->high.x, point.x + radius),
                              float_max(bounds->high.y, point.y + radius),
                              float_max(bounds->high.z, point.z + radius)};
}

// `targets` is null, or has one for each member. A present target gives the member its position and
// adds its own radius. A destroyed or disabled one takes the member out.
static orb_status group_measure(orb_group *rig, const orb_step_target *targets,
                                orb_group_bounds *bounds) {
    orb_vec3 center = vec3_zero();
    float heaviest = 0;
    orb_status status = group_find_center(rig, targets, &center, &heaviest);
    orb_group_bounds found = {center, 0, center, center};
    const float whole_from = float_min(heaviest, 1);
    for (uint32_t i = 0; i < rig->def.member_count && status == ORB_OK; ++i) {
        orb_group_member member = group_member(rig, targets, i);
        if (member.weight < whole_from) {
            const float share = member.weight / whole_from;
            member.target = share > 0 ? orb_vec3_lerp(center, member.target, share) : center;
            member.radius = share > 0 ? member.radius * share : 0;
        }
        group_enclose(&found, member.target, member.radius);
    }
    if (!float_is_finite(found.radius) || !vec3_is_finite(found.low) ||
        !vec3_is_finite(found.high)) {
        status = ORB_ERROR_NOT_FINITE;
    }
    if (status == ORB_OK) {
        *bounds = found;
    } else {
        ++rig->skipped_steps;
    }
    return status;
}

orb_status orb_group_step(orb_group *rig, orb_group_bounds *bounds) {
    return group_measure(rig, NULL, bounds);
}

// ---- As a component ----

ORB_ADAPT(group)

// A hash of which members are missing. It is never 0, which marks a group that has not started.
static uint32_t hash_missing_members(const orb_step *step) {
    uint32_t hash = 0;
    for (uint32_t i = 0; i < step->extra_target_count; ++i) {
        hash = group_lacks(&step->extra_targets[i]) ? (hash + i + 1) * 2654435761U : hash;
    }
    return hash * 2 + 1;
}

static orb_group_bounds group_add(orb_group_bounds a, const orb_group_bounds *b, float share) {
    return (orb_group_bounds){vec3_add_scaled(a.center, b->center, share),
                              a.radius + b->radius * share, vec3_add_scaled(a.low, b->low, share),
                              vec3_add_scaled(a.high, b->high, share)};
}

// When a member leaves or comes back, the bounds take a second to change. Here their corners are
// measured from their centre.
static orb_group_bounds group_ease(orb_group *rig, const orb_step *step, orb_group_bounds bounds) {
    const uint32_t roll_call = hash_missing_members(step);
    if (roll_call != rig->roll_call) {
        rig->change = group_add(rig->last, &bounds, -1);
        rig->time_left = rig->roll_call != 0 ? 1.0F : 0.0F;
        rig->roll_call = roll_call;
    }
    const float t = rig->time_left = float_max(rig->time_left - step->dt, 0);
    const orb_group_bounds eased = group_add(bounds, &rig->change, t * t * (3 - 2 * t));
    if (t > 0 && vec3_is_finite(vec3_add(eased.center, vec3_sub(eased.high, eased.low))) &&
        float_is_finite(eased.radius)) {
        bounds = eased;
        bounds.radius = float_max(bounds.radius, 0);
    } else {
        rig->change = (orb_group_bounds){0};
        rig->time_left = 0;
    }
    return rig->last = bounds;
}

static void reset_group(void *rig) { ((orb_group *)rig)->roll_call = 0; }

static void warp_group(void *rig, orb_pose from, orb_pose to) {
    (void)from;
    (void)to;
    reset_group(rig);
}

static bool group_is_at_rest(const void *rig) { return ((const orb_group *)rig)->time_left == 0; }

static bool apply_group(void *rig, const orb_step *step, orb_step_result *result) {
    orb_group_bounds bounds;
    // Skip the step if the number of members was changed through orb_component_rig.
    if (orb_group_get_def(rig).member_count != step->extra_target_count ||
        group_measure(rig, step->extra_targets, &bounds) != ORB_OK) {
        return false;
    }
    bounds.low = vec3_sub(bounds.low, bounds.center);
    bounds.high = vec3_sub(bounds.high, bounds.center);
    if (!vec3_is_finite(bounds.low) || !vec3_is_finite(bounds.high)) {
        return false;
    }
    bounds = group_ease(rig, step, bounds);
    result->pose.position = bounds.center;
    result->radius = bounds.radius;
    const orb_box box = {bounds.low, bounds.high};
    const orb_quat undo = quat_inverse(result->pose.rotation);
    result->extent = (orb_box){0};
    for (unsigned i = 0; i < ORB_BOX_CORNERS; ++i) {
        result->extent = box_including(result->extent, orb_quat_rotate(undo, box_corner(box, i)));
    }
    return true;
}

const orb_component_type orb_group_component = {
    .name = "group",
    .help = "Places its node at the weighted centre of several members, with bounds that hold them "
            "all, so that a camera can use the node as its target.",
    .stage = ORB_STAGE_PLACE,
    ORB_HOOKS(group),
    .apply = apply_group,
    .reset = reset_group,
    .warp = warp_group,
    .at_rest = group_is_at_rest,
};
