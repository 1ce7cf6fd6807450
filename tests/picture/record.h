// Plays a scene, and keeps what is known beforehand apart from what is on trial.
#ifndef TESTS_PICTURE_RECORD_H
#define TESTS_PICTURE_RECORD_H

#include "scene.h"

enum { twin_count = 2 * most_cameras };

// The scene in one frame. No blend has had a part in it.
typedef struct moment {
    double time;
    int step; // the last that had been run
    triple hero, foe;
    eye twins[twin_count]; // what each camera shows alone, as in `stage_twins`
} moment;

// What the channel gave in that frame.
typedef struct picture {
    eye shown;
    eye calm; // in a world that is the same but for its shake
    uint32_t events;
} picture;

typedef struct recording {
    moment moments[most_steps];
    picture pictures[most_steps];
    int count;
    int findings; // of Orbital's own review, if the scene asks for one
} recording;

// Under fixed steps, a frame within the step of a cut or a leap may show either side of it. Such a
// frame is left out, and the next gets its events.
void record_scene(const scene *s, recording *film);

// The twin that is the camera as it should be shown, but for collision, shake and snap.
static inline int finished_twin(const scene *s, int camera) {
    return s->cameras[camera].has_room ? most_cameras + camera : camera;
}

#endif
