// All of the game's camera code.
#ifndef GAME_CAMERAS_H
#define GAME_CAMERAS_H

#include "game.h"

typedef struct cameras {
    orb_world *world;
    orb_node head, drone;
    orb_node of_mode[MODE_COUNT];
    orb_component orbit, track, shake;
    orb_channel_output output; ///< draw with `output.view`
} cameras;

/// Ends the program if there is no memory.
void cameras_create(cameras *all);
void cameras_destroy(cameras *all);

/// Call it once a frame, after the game has moved. `dt` is real time.
void cameras_step(cameras *all, const game *state, const game_input *input, float dt);

/// In a pause the player can still look round.
void cameras_pause(cameras *all, bool paused);

/// The name of the camera that is shown, or being blended to.
const char *cameras_live_name(const cameras *all);

#endif
