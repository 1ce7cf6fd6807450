// Converts between world space and a reference frame, which is given as its pose in world space.
#ifndef ORB_MATH_FRAME_H
#define ORB_MATH_FRAME_H

#include "math/quat.h"

orb_vec3 orb_point_to_frame(orb_pose frame, orb_vec3 point);

orb_vec3 orb_point_from_frame(orb_pose frame, orb_vec3 point);

#endif
