// Into a frame and out of it. A frame is the pose, in the world, of its origin and axes.
#ifndef ORB_MATH_FRAME_H
#define ORB_MATH_FRAME_H

#include "math/quat.h"

orb_vec3 orb_point_to_frame(orb_pose frame, orb_vec3 point);

orb_vec3 orb_point_from_frame(orb_pose frame, orb_vec3 point);

#endif
