#include "rigs/rig.h"

#include <orbital/group.h>

orb_group_member orb_group_member_defaults(void) { return (orb_group_member){.weight = 1}; }
orb_group_def orb_group_defaults(void) { return (orb_group_def){0}; }

ORB_DEFAULTS_WRITER(group_member, orb_group_member)

static const orb_table *group_member_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_group_member, target, VEC3), ORB_LIVE(LENGTH, ORB_FLAG_TARGET),
         .help = "Where the member is"},
        {ORB_MEMBER(orb_group_member, weight, FLOAT), ORB_LIVE(NONE, ORB_FLAG_NOT_NEGATIVE),
         .help = "Its pull on the centre; from 1 down to 0 it also leaves the bounds"},
        {ORB_MEMBER(orb_group_member, radius, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .help = "The room that it takes up"},
    };
    static const orb_table table = {ORB_TABLE("member", orb_group_member, fields),
                                    .defaults = write_group_member_defaults};
    return &table;
}

const orb_table *orb_group_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_group_def, members, STRUCT), .table = group_member_table,
         ORB_LIVE(NONE, ORB_FLAG_LIST), .count_offset = offsetof(orb_group_def, member_count),
         .help = "What the group is made of"},
    };
    static const orb_table table = {ORB_TABLE("group", orb_group_def, fields)};
    return &table;
}

static const orb_table *group_state_table(void) {
    static const orb_table table = {.name = "group state", .size = sizeof(orb_group)};
    return &table;
}

orb_status orb_group_init(orb_group *rig, const orb_group_def *def) {
    return rig_init(orb_group_table(), rig, sizeof *rig, def);
}

static void group_change(orb_group *rig, const orb_group_def *def, bool steady) {
    (void)steady;
    rig->def = *def;
}

orb_status orb_group_set(orb_group *rig, const orb_group_def *def) {
    return rig_change(&orb_group_component, rig, def, false);
}

orb_group_def orb_group_get_def(const orb_group *rig) { return rig->def; }
uint32_t orb_group_skipped_steps(const orb_group *rig) { return rig->skipped_steps; }

static orb_group_member group_member(const orb_group *rig, const orb_step_target *targets,
                                     uint32_t index) {
    orb_group_member member = rig->def.members[index];
    if (targets && targets[index].presence == ORB_PRESENCE_THERE) {
        member.radius += target_sphere(&targets[index], &member.target);
    } else if (targets && targets[index].presence == ORB_PRESENCE_LOST) {
        member.weight = 0;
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
    bounds->radius = float_max(bounds->radius, vec3_distance(point, bounds->center) + radius);
    bounds->low = (orb_vec3){float_min(bounds->low.x, point.x - radius),
                             float_min(bounds->low.y, point.y - radius),
                             float_min(bounds->low.z, point.z - radius)};
    bounds->high = (orb_vec3){float_max(bounds->high.x, point.x + radius),
                              float_max(bounds->high.y, point.y + radius),
                              float_max(bounds->high.z, point.z + radius)};
}

// With a target for each member, unless `targets` is null. One that is present gives the member its
// position and adds its own radius; one that is lost takes the member out.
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
            member.target = share > 0 ? vec3_lerp(center, member.target, share) : center;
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

static bool apply_group(void *rig, const orb_step *step, orb_step_result *result) {
    orb_group_bounds bounds;
    // Given another count through its plain struct, a group does not match the world's targets.
    if (orb_group_get_def(rig).member_count != step->extra_target_count ||
        group_measure(rig, step->extra_targets, &bounds) != ORB_OK) {
        return false;
    }
    result->pose.position = bounds.center;
    result->radius = bounds.radius;
    const orb_box box = box_from((orb_box){bounds.low, bounds.high}, bounds.center);
    const orb_quat undo = quat_inverse(result->pose.rotation);
    result->extent = (orb_box){0};
    for (unsigned i = 0; i < ORB_BOX_CORNERS; ++i) {
        result->extent = box_including(result->extent, quat_rotate(undo, box_corner(box, i)));
    }
    return true;
}

const orb_component_type orb_group_component = {
    .name = "group",
    .help = "Places its node at the weighted centre of its members, and gives it their bounds.",
    .stage = ORB_STAGE_PLACE,
    ORB_HOOKS(group),
    .apply = apply_group,
};
