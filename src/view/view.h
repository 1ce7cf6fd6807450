// Converting views to and from a reference frame, teleporting them, and interpolating them.
#ifndef ORB_VIEW_VIEW_H
#define ORB_VIEW_VIEW_H

#include "math/frame.h"

#include <orbital/view.h>

orb_view orb_view_to_frame(orb_pose frame, orb_view view);

orb_view orb_view_from_frame(orb_pose frame, orb_view view);

orb_view orb_teleport_view(const orb_teleport *teleport, orb_view view);

// Linear interpolation, for two that are close together. Equal parts stay bit-identical.
orb_pose orb_pose_between(orb_pose a, orb_pose b, float t);
orb_view orb_view_between(const orb_view *a, const orb_view *b, float t);

#endif
