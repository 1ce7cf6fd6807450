// A world built from a scene, and stepped by its script.
#ifndef TESTS_PICTURE_STAGE_H
#define TESTS_PICTURE_STAGE_H

#include "scene.h"

#include <orbital/orbital.h>

typedef enum stage_kind {
    stage_whole,
    stage_calm, // its shakes are still, so collision keeps the same room for them
    // Each camera alone on the channel of its own number, with no room, collision, shake or snap.
    // One that has a room is there again with it, `most_cameras` channels further on.
    stage_twins
} stage_kind;

typedef struct stage {
    const scene *scene;
    stage_kind kind;
    orb_axes axes;
    orb_world *world;
    orb_node actors[actor_count], group, cameras[most_cameras];
    orb_volume wall;
    orb_volume_list walls;
    int step; // the last that was run
    int live;
    int32_t top_priority;
} stage;

// It must stay where it is until it is closed.
void open_stage(stage *st, const scene *s, stage_kind kind);
void play_frame(stage *st, float dt);
void close_stage(stage *st);

#endif
