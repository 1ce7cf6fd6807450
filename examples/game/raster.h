// A depth-buffered rasteriser. It takes the same two matrices from Orbital that a GPU would.
#ifndef GAME_RASTER_H
#define GAME_RASTER_H

#include "canvas.h"

#include <orbital/orbital.h>

/// The nearest surface at each pixel, for a later pass to shade.
typedef struct raster {
    orb_mat4 view, projection;
    float near_clip;
    float nearness[CANVAS_HEIGHT][CANVAS_WIDTH]; ///< 1 / depth; 0 where nothing was drawn
    uint32_t surface[CANVAS_HEIGHT][CANVAS_WIDTH];
} raster;

/// Clears it, to draw from a perspective view in glTF's axes.
void raster_begin(raster *target, const orb_view *view);

/// A flat, convex face of three or four corners, which run counter-clockwise seen from its front.
/// `surface` is any number, and is stored wherever the face is nearest.
void raster_face(raster *target, const orb_vec3 *corners, int count, uint32_t surface);

#endif
