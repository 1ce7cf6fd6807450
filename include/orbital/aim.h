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

/// The eye to give an orbit's or a leading follow's `_inherit`, for a rig that stands `distance`
/// from `target`. It is usually the view's own position. A first-person view stands almost on the
/// target, so it gives the place behind the target from which a camera would look the same way.
/// Null axes mean glTF's.
ORB_API orb_vec3 orb_inherited_eye(const orb_view *view, orb_vec3 target, float distance,
                                   const orb_axes *axes);

/// Part of the look-at and the composer: what they remember from `_set_center`.
typedef struct orb_aim_orbit {
    // Private
    orb_vec3 center, last_arm;
    bool has_center, has_arm;
} orb_aim_orbit;

ORB_END_DECLS
#endif
