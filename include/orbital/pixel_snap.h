/// \file
/// Pixel snap: moves an orthographic view to the nearest whole pixel, so that pixel art does not
/// shimmer. The picture's edges are on the grid too if it is an even number of pixels each way.
#ifndef ORBITAL_PIXEL_SNAP_H
#define ORBITAL_PIXEL_SNAP_H

#include "view.h"

ORB_BEGIN_DECLS

typedef struct orb_pixel_snap_def {
    float pixels_per_unit; ///< of your art; default 16
    orb_axes axes;
} orb_pixel_snap_def;

typedef struct orb_pixel_snap {
    // Private
    orb_pixel_snap_def def;
    orb_vec3 origin;
    orb_vec2 remainder;
    uint32_t skipped_steps;
} orb_pixel_snap;

ORB_API orb_pixel_snap_def orb_pixel_snap_defaults(void);
ORB_API const orb_table *orb_pixel_snap_table(void);

/// Refuses a `pixels_per_unit` that is not above 0.
ORB_API orb_status orb_pixel_snap_init(orb_pixel_snap *rig, const orb_pixel_snap_def *def);
ORB_API orb_pixel_snap_def orb_pixel_snap_get_def(const orb_pixel_snap *rig);
/// Refuses what init refuses, and a change of axes.
ORB_API orb_status orb_pixel_snap_set(orb_pixel_snap *rig, const orb_pixel_snap_def *def);

/// Changes the view's position, along the picture's right and up. The grid passes through the
/// origin, and moves with a shift of the origin. A perspective view is left alone. Refuses a pose
/// that is not finite, and counts a skipped step.
ORB_API orb_status orb_pixel_snap_step(orb_pixel_snap *rig, orb_view *view);
/// What the last step took off the camera's position, to the right and up: -0.5 to 0.5 pixels. For
/// smooth scrolling, move the enlarged picture the other way by this much.
ORB_API orb_vec2 orb_pixel_snap_remainder(const orb_pixel_snap *rig);

ORB_API uint32_t orb_pixel_snap_skipped_steps(const orb_pixel_snap *rig);

ORB_END_DECLS
#endif
