/// \file
/// Keeping a camera's aim when something else, such as collision, moves the camera.
#ifndef ORBITAL_AIM_H
#define ORBITAL_AIM_H

#include "view.h"

ORB_BEGIN_DECLS

/// Moves the view to `position`, and turns it so that `point` keeps its place in the picture. The
/// horizon stays as level as it was. If the point is behind the camera, the view does not turn.
/// `axes` may be null, for glTF's. Refuses what is not finite, and a lens that fails its table's
/// check.
ORB_API orb_status orb_keep_aim(orb_view *view, orb_vec3 position, orb_vec3 point,
                                const orb_axes *axes);

typedef struct orb_aim_orbit {
    // Private
    orb_vec3 center, last_arm, turned_arm;
    bool has_center, has_arm;
} orb_aim_orbit;

ORB_END_DECLS
#endif
