// The pose blend's kernel for one item at a time.
#define LANES(name) pose_##name
#include "blend/lanes/one.h"

#include "blend/kernel.h"
#include "blend/kernel_pose.h"

LANE_FUNCTION kernel_pose pose_to_lanes(const orb_pose *pose) {
    return (kernel_pose){lane3_splat(pose->position), lane4_splat(pose->rotation)};
}

LANE_FUNCTION orb_quat pose_first_rotation(lane4 rotation) {
    const orb_vec3 v = lane3_first(rotation.v);
    return (orb_quat){v.x, v.y, v.z, lane_first(rotation.w)};
}

orb_pose orb_blend_pose(orb_pose a, orb_pose b, orb_vec3 pivot, float t, const orb_blend_def *def) {
    orb_blend_def defaults;
    if (!def) {
        defaults = orb_blend_defaults();
        def = &defaults;
    }
    kernel_route route;
    kernel_setup setup;
    kernel_set_up_path(&setup, def);
    kernel_set_out(&route, pose_to_lanes(&a), pose_to_lanes(&b), lane3_splat(pivot), lane_splat(t));
    kernel_travel(&route, &setup);
    kernel_set_up_rest(&setup);
    kernel_memory memory = kernel_no_memory();
    const lane4 rotation = kernel_rotation(&route, &setup, &memory);
    return (orb_pose){lane3_first(route.position), pose_first_rotation(rotation)};
}

orb_transform orb_blend_transform(orb_transform a, orb_transform b, orb_vec3 pivot, float t,
                                  const orb_blend_def *def) {
    const orb_pose pose = orb_blend_pose((orb_pose){a.position, a.rotation},
                                         (orb_pose){b.position, b.rotation}, pivot, t, def);
    return (orb_transform){pose.position, pose.rotation, orb_vec3_lerp(a.scale, b.scale, t)};
}

void orb_route_begin(orb_route *route, orb_arc *arc, orb_pose a, orb_pose b, orb_vec3 pivot,
                     float t, const orb_blend_def *def) {
    route->a = a;
    route->b = b;
    route->pivot = pivot;
    route->t = t;
    route->def = def ? *def : orb_blend_defaults();
    // Only a sphere reads the rest of the tie.
    route->tie = route->def.shape == ORB_BLEND_SPHERICAL
                     ? orb_path_tie(&route->def)
                     : (orb_arc_tie){.axis = pose_yaw_axis(&route->def)};
    orb_arc_prepare(arc, a.position, b.position, pivot, route->def.shape, &route->tie);
    route->shape = arc->straight ? ORB_BLEND_LINEAR : arc->shape;
    route->normal = arc->normal;
    route->sweep = (float)((double)arc->sweep * ORB_QUARTER_TURN);
}

orb_quat orb_route_rotation(const orb_route *route, orb_turn_memory *memory) {
    kernel_setup setup;
    kernel_set_up_path(&setup, &route->def);
    kernel_set_up_rest(&setup);
    kernel_route way;
    kernel_set_out(&way, pose_to_lanes(&route->a), pose_to_lanes(&route->b),
                   lane3_splat(route->pivot), lane_splat(route->t));
    way.straight = lane_equal(lane_splat((float)route->shape), lane_splat((float)ORB_BLEND_LINEAR));
    way.normal = lane3_splat(route->normal);
    way.sweep = lane_splat((float)((double)route->sweep / ORB_QUARTER_TURN));
    way.position = lane3_splat(route->position);
    const lane4 before = lane4_splat(quat_is_zero(memory->slerp) ? quat_identity() : memory->slerp);
    kernel_memory kept = {kernel_whole_turn(&way, &setup, before), lane_splat(memory->heading),
                          lane_splat(memory->roll), lane_splat(memory->twist)};
    const lane4 rotation = kernel_rotation(&way, &setup, &kept);
    *memory = (orb_turn_memory){pose_first_rotation(kept.slerp), lane_first(kept.heading),
                                lane_first(kept.roll), lane_first(kept.twist)};
    return pose_first_rotation(rotation);
}

#include "blend/lanes/end.h"
