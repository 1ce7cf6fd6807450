// Into a frame and out of it. A frame is the pose, in the world, of its origin and axes.
#ifndef ORB_MATH_FRAME_H
#define ORB_MATH_FRAME_H

#include "math/quat.h"

static inline orb_vec3 point_to_frame(orb_pose frame, orb_vec3 point) {
    return quat_rotate(quat_inverse(frame.rotation), vec3_sub(point, frame.position));
}

static inline orb_vec3 point_from_frame(orb_pose frame, orb_vec3 point) {
    return vec3_add(frame.position, quat_rotate(frame.rotation, point));
}

static inline orb_pose pose_to_frame(orb_pose frame, orb_pose pose) {
    return (orb_pose){point_to_frame(frame, pose.position),
                      quat_mul(quat_inverse(frame.rotation), pose.rotation)};
}

static inline orb_pose pose_from_frame(orb_pose frame, orb_pose pose) {
    return (orb_pose){point_from_frame(frame, pose.position),
                      quat_mul(frame.rotation, pose.rotation)};
}

#endif
