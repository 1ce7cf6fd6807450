#include "math/frame.h"

orb_vec3 orb_point_to_frame(orb_pose frame, orb_vec3 point) {
    return orb_quat_rotate(quat_inverse(frame.rotation), vec3_sub(point, frame.position));
}

orb_vec3 orb_point_from_frame(orb_pose frame, orb_vec3 point) {
    return vec3_add(frame.position, orb_quat_rotate(frame.rotation, point));
}

orb_pose orb_pose_to_frame(orb_pose frame, orb_pose pose) {
    return (orb_pose){orb_point_to_frame(frame, pose.position),
                      orb_quat_mul(quat_inverse(frame.rotation), pose.rotation)};
}

orb_pose orb_pose_from_frame(orb_pose frame, orb_pose pose) {
    return (orb_pose){orb_point_from_frame(frame, pose.position),
                      orb_quat_mul(frame.rotation, pose.rotation)};
}
