// Draws the game from a view. None of it moves a camera.
#ifndef GAME_DRAW_H
#define GAME_DRAW_H

#include "cameras.h"
#include "raster.h"

enum { LIGHT_MAP_SIZE = 512 };

/// Several megabytes: keep it off the stack.
typedef struct renderer {
    canvas picture;
    raster faces;
    float ground_shade[LIGHT_MAP_SIZE][LIGHT_MAP_SIZE];
} renderer;

/// The pattern on a face. A surface is its finish in the top byte, and its colour below.
typedef enum finish { FINISH_PLAIN, FINISH_TILES, FINISH_BRICKS, FINISH_PLANKS } finish;
enum { FINISH_SHIFT = 24 };

enum { HERO_COLOR = 0x2F7FE0, DRONE_COLOR = 0xE5484D, SHADOW_COLOR = 0x2A2F55 };

/// Toward the sun, of unit length.
extern const orb_vec3 sun;

/// Works out the walls' shadows. Call it once.
void draw_prepare(renderer *target);

// Call these in order, each frame.

/// Puts the level and the characters into `faces`.
void draw_models(raster *faces, const game *state, const orb_view *view);
/// Turns `faces` into `picture`, with patterns, shadows, haze and sky.
void draw_shading(renderer *target, const game *state, const orb_view *view);
/// The live camera's name, the keys, the sights and the map.
void draw_overlay(canvas *picture, const game *state, const cameras *all, bool paused);

#endif
