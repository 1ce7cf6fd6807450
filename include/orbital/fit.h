/// \file
/// Where a camera must stand to see all of a box or a sphere.
///
/// Each call keeps the view's rotation, makes the shape's centre its pivot, and puts that in the
/// middle of the picture. `padding`, from 0 up to but not including 1, is the margin left at each
/// edge: the shape reaches 1 - padding on screen, and no further.
///
/// A perspective view is moved to the distance that does this, or further if the near plane would
/// cut the shape. An orthographic one gets a new `ortho_height`, and is moved far enough back that
/// the near plane misses the shape from any direction. The clipping planes are never changed.
///
/// Null `axes` means glTF's. Each fails on a bad lens, rotation, padding or axes, or anything given
/// or produced that is not finite.
#ifndef ORBITAL_FIT_H
#define ORBITAL_FIT_H

#include "view.h"

ORB_BEGIN_DECLS

/// The box is axis-aligned, and may be flat. Fails if `low` is above `high`, or if the box is a
/// single point, or would show as one in an orthographic picture.
ORB_API orb_status orb_fit_box(orb_view *view, orb_vec3 low, orb_vec3 high, float padding,
                               const orb_axes *axes);

/// Fails on a radius that is not above 0.
ORB_API orb_status orb_fit_sphere(orb_view *view, orb_vec3 center, float radius, float padding,
                                  const orb_axes *axes);

ORB_END_DECLS
#endif
