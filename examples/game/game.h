// The rules: a hero, a drone and a bomb. They say which camera they want, and nothing of how it
// moves.
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "level.h"

typedef enum game_mode {
    MODE_ORBIT,
    MODE_SHOULDER,
    MODE_LOCK_ON,
    MODE_CUT_SCENE,
    MODE_FIRST_PERSON,
    MODE_COUNT
} game_mode;

/// What the player did in one frame.
typedef struct game_input {
    orb_vec2 walk; ///< +x right and +y ahead, -1 to 1
    orb_vec2 look; ///< radians, +x right and +y down
    float zoom;    ///< metres, positive closer
    bool aim;      ///< held; the rest are presses
    bool jump, lock_on, cut_scene, bomb, respawn, first_person;
} game_input;

/// Something that falls, and stops at walls.
typedef struct body {
    orb_vec3 center, velocity;
    float climbed; ///< the height of the stairs just taken, which fades to 0
    bool grounded;
} body;

typedef struct game {
    game_mode mode;
    body hero, bomb;
    orb_vec3 head, drone;
    float heading;            ///< the hero's; 0 faces -Z, and it grows to the left
    float stride;             ///< metres walked
    float time;               ///< seconds played
    float fuse;               ///< seconds until the bomb explodes; 0 when there is none
    float blast;              ///< what is left of the fireball, 1 to 0
    float cut_scene;          ///< how far the cut-scene has run, 0 to 1
    bool first_person;        ///< the player's choice, for when nothing else needs a camera
    bool exploded, respawned; ///< in this frame
} game;

/// Half the hero's width, height and depth.
extern const orb_vec3 hero_half_size;

/// The first frame is a respawn.
game game_start(void);

/// The hero walks relative to `view`, which is what the player last saw.
void game_step(game *state, const game_input *input, const orb_view *view, float dt);

#endif
