// A small change of a pose, such as a shake, in that pose's local space.
#ifndef ORB_WORLD_OFFSET_H
#define ORB_WORLD_OFFSET_H

#include "math/frame.h"

// All zeros is no change.
typedef struct orb_offset {
    orb_vec3 move, turn;
} orb_offset;

static inline orb_offset offset_between(orb_pose from, orb_pose to) {
    const orb_pose local = orb_pose_to_frame(from, to);
    return (orb_offset){local.position, orb_quat_to_turn(local.rotation)};
}

static inline orb_offset offset_add_scaled(orb_offset base, orb_offset offset, float factor) {
    return (orb_offset){vec3_add_scaled(base.move, offset.move, factor),
                        vec3_add_scaled(base.turn, offset.turn, factor)};
}

static inline orb_pose offset_pose(orb_pose pose, orb_offset offset, float share) {
    orb_pose moved = pose;
    moved.position = orb_point_from_frame(pose, vec3_scale(offset.move, share));
    if (!vec3_is_zero(offset.turn)) {
        moved.rotation = orb_quat_ensure_unit(
            orb_quat_mul(pose.rotation, orb_quat_from_turn(vec3_scale(offset.turn, share))));
    }
    return pose_is_finite(moved) ? moved : pose;
}

#endif
