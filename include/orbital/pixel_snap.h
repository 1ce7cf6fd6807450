/// \file
/// Pixel snap: moves an orthographic view to a whole pixel, so that pixel art does not
/// shimmer. The picture's edges are on the grid too if it is an even number of pixels each way.
#ifndef ORBITAL_PIXEL_SNAP_H
#define ORBITAL_PIXEL_SNAP_H

#include "view.h"

ORB_BEGIN_DECLS

typedef struct orb_pixel_snap_def {
    float pixels_per_unit; ///< of your art; default 16
    orb_axes axes;
    /// The window's height in pixels. If it is set, the zoom is rounded so that one pixel of art
    /// covers a whole number of window pixels, or the reverse when zoomed out. Default 0.
    uint32_t screen_height;
} orb_pixel_snap_def;

/// What pixel snapping remembers of the previous frame.
typedef struct orb_drawn_frame {
    orb_vec3 eye, snapped_eye, subject;
    bool valid;
} orb_drawn_frame;

typedef struct orb_pixel_snap {
    // Private
    orb_pixel_snap_def def;
    orb_vec3 origin;
    orb_vec2 remainder;
    orb_drawn_frame last;
    uint32_t skipped_steps;
} orb_pixel_snap;

ORB_API orb_pixel_snap_def orb_pixel_snap_defaults(void);
ORB_API const orb_table *orb_pixel_snap_table(void);

/// Fails on a `pixels_per_unit` that is not above 0.
ORB_API orb_status orb_pixel_snap_init(orb_pixel_snap *rig, const orb_pixel_snap_def *def);
ORB_API orb_pixel_snap_def orb_pixel_snap_get_def(const orb_pixel_snap *rig);
/// Fails as init does, or if the axes change.
ORB_API orb_status orb_pixel_snap_set(orb_pixel_snap *rig, const orb_pixel_snap_def *def);

/// Moves the view along the picture's right and up, by less than a pixel. Call it once for each
/// frame that you draw. A subject that the camera follows exactly stays on the same screen pixel,
/// if you draw it rounded to the nearest pixel. Snapping never moves the view against its motion.
///
/// The pixel grid passes through the origin, and moves with orb_rig_shift. With `screen_height`, it
/// zooms in to the next whole-number zoom. A perspective view is left alone. A pose that is not
/// finite fails and counts as a skipped step.
ORB_API orb_status orb_pixel_snap_step(orb_pixel_snap *rig, orb_view *view);
/// Rounds `height` up to an `ortho_height` that gives a whole-number zoom. Set that on the lens
/// before you step the other rigs.
ORB_API float orb_pixel_snap_whole_height(const orb_pixel_snap *rig, float height);
/// What the last step subtracted from the camera's position, to the right and up: -1 to 1 pixels.
/// For smooth scrolling, move the upscaled picture the other way by this much.
ORB_API orb_vec2 orb_pixel_snap_remainder(const orb_pixel_snap *rig);

ORB_API uint32_t orb_pixel_snap_skipped_steps(const orb_pixel_snap *rig);

ORB_END_DECLS
#endif
