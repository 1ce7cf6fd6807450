/// \file
/// Keeping a camera's aim when something else, such as collision, moves the camera.
#ifndef ORBITAL_AIM_H
#define ORBITAL_AIM_H

#include "view.h"

ORB_BEGIN_DECLS

/// Moves the view to `position`, and turns it so that `point` keeps its place in the picture. The
/// horizon stays as level as it was. If the point is behind the camera, the view does not turn.
/// `axes` may be null, for glTF's. Fails on anything that is not finite, or a bad lens.
ORB_API orb_status orb_keep_aim(orb_view *view, orb_vec3 position, orb_vec3 point,
                                const orb_axes *axes);

/// The `eye` to pass to orb_orbit_inherit and its like, for a rig that stands `distance` from
/// `target`. Usually this is the view's own position. A first-person view stands almost on the
/// target, so it gets a point behind the target that looks the same way. Null `axes` means glTF's.
ORB_API orb_vec3 orb_inherited_eye(const orb_view *view, orb_vec3 target, float distance,
                                   const orb_axes *axes);

/// Private state of the look-at and the composer, set by `_set_center`.
typedef struct orb_aim_orbit {
    // Private
    orb_vec3 center, last_arm;
    bool has_center, has_arm;
} orb_aim_orbit;

ORB_END_DECLS
#endif
