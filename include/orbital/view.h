/// \file
/// Views, which are what a renderer needs: a pose and a lens, and the matrices that follow from
/// them.
#ifndef ORBITAL_VIEW_H
#define ORBITAL_VIEW_H

#include "blend.h"

ORB_BEGIN_DECLS

typedef enum orb_projection {
    ORB_PROJECTION_PERSPECTIVE = 0,
    ORB_PROJECTION_ORTHOGRAPHIC = 1
} orb_projection;
ORB_CHECK_ENUM(orb_projection);

typedef struct orb_lens {
    orb_projection projection; ///< default perspective
    float fov;                 ///< vertical, for perspective; default 50 degrees
    float ortho_height;        ///< the picture's whole height, for orthographic; default 10
    float aspect;              ///< width over height; default 16/9
    float near_clip;           ///< default 0.1
    float far_clip;            ///< default 1000; may be infinite for perspective
    /// How far a perspective lens has gone toward orthographic, 0 (the default) to 1: at depth z
    /// the picture's height is that fraction of the way from 2 z tan(fov / 2) to `ortho_height`.
    /// The director sets it while it blends between the two, and makes both heights agree at the
    /// pivot's distance, so a renderer that ignores it still shows the subject at the right size.
    float flatness;
    /// Lens shift: slides the picture without turning the camera, in screen units. With a y of 0.4
    /// it shows more above, and what is straight ahead appears at y = -0.4. Default 0.
    orb_vec2 shift;

    // For a renderer's depth of field. They change no matrix.
    float focus_distance; ///< how far ahead the sharp plane is; default 0, for none
    float f_stop;         ///< default 0: everything is sharp
    float sensor_height;  ///< in mm; above 0, default 24
} orb_lens;

typedef struct orb_view {
    orb_pose pose;
    orb_lens lens;
    orb_pivot pivot;
} orb_view;

/// The depth that the near and the far plane get after the perspective divide.
typedef enum orb_depth_range {
    ORB_DEPTH_MINUS_ONE_TO_ONE = 0, ///< OpenGL and WebGL
    ORB_DEPTH_ZERO_TO_ONE = 1,      ///< Direct3D, Metal, WebGPU and Vulkan (which also flips y)
    ORB_DEPTH_REVERSED = 2          ///< 1 at the near plane, 0 at the far one
} orb_depth_range;
ORB_CHECK_ENUM(orb_depth_range);

/// A view as `lookAt` functions and raylib's Camera3D take it.
typedef struct orb_sight {
    orb_vec3 eye;
    orb_vec3 target; ///< straight ahead, as far away as the pivot, or 1 away without one
    orb_vec3 up;     ///< the camera's up, not the world's, so that roll is kept
} orb_sight;

typedef struct orb_ray {
    orb_vec3 origin;
    orb_vec3 direction; ///< of unit length
} orb_ray;

ORB_API const orb_enum *orb_projection_enum(void);
ORB_API orb_lens orb_lens_defaults(void);
ORB_API const orb_table *orb_lens_table(void);

/// The vertical field of view for a focal length and a sensor, both above 0 and in the same unit. A
/// full-frame sensor is 24 mm high.
ORB_API float orb_fov_from_focal_length(float focal_length, float sensor_height);

/// The focal length, in mm, that gives the lens's `fov` on its sensor.
ORB_API float orb_lens_focal_length(const orb_lens *lens);

/// At the origin, not rotated, with the default lens and no pivot.
ORB_API orb_view orb_view_defaults(void);
ORB_API const orb_table *orb_view_table(void);

// In all that follows, null `axes` means glTF's.

ORB_API orb_sight orb_view_sight(const orb_view *view, const orb_axes *axes);

/// From world space to view space, where +x is right and +y is up. With right-handed axes the
/// camera looks down -z, and with left-handed ones down +z, as with GLM's lookAtRH and lookAtLH.
ORB_API orb_mat4 orb_view_matrix(const orb_view *view, const orb_axes *axes);

/// From the view space of orb_view_matrix to clip space. Fails on a bad lens, or an unknown range.
ORB_API orb_status orb_projection_matrix(const orb_lens *lens, orb_depth_range range,
                                         const orb_axes *axes, orb_mat4 *matrix);

/// Where a point is in the picture, which runs from -1 to 1, +x right and +y up. `depth`, which may
/// be null, receives its distance ahead of the camera's plane. Fails on values that are not finite,
/// or a point that is not ahead of a perspective camera.
ORB_API orb_status orb_view_to_screen(const orb_view *view, orb_vec3 point, const orb_axes *axes,
                                      orb_vec2 *screen, float *depth);

/// The point at that place in the picture and that distance ahead of the camera's plane. The points
/// at depths 0 and 1 give a picking ray, under either projection.
ORB_API orb_vec3 orb_view_from_screen(const orb_view *view, orb_vec2 screen, float depth,
                                      const orb_axes *axes);

ORB_END_DECLS
#endif
