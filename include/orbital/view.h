/// \file
/// What a renderer needs: a pose and a lens, and the matrices that follow from them.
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
    /// pivot, so a renderer that ignores it still shows the subject at the right size.
    float flatness;
} orb_lens;

typedef struct orb_view {
    orb_pose pose;
    orb_lens lens;
    orb_pivot pivot;
} orb_view;

ORB_END_DECLS
#endif
