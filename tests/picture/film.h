// A shot's frames, as a viewer sees them.
#ifndef TESTS_PICTURE_FILM_H
#define TESTS_PICTURE_FILM_H

#include "eye.h"
#include "shot/shots.h"

enum { most_frames = 1024 };

typedef struct film {
    eye frames[most_frames];
    uint32_t events[most_frames];
    int count;
    double turned, worst_roll;
} film;

// At 60 frames a second. Destroys the shot.
static inline const film *film_of(orb_shot *shot, double duration) {
    static film made;
    const orb_axes axes = orb_world_get_def(orb_shot_world(shot)).axes;
    made = (film){.count = (int)(duration * 60) + 1};
    for (int i = 0; i < made.count; ++i) {
        const orb_channel_output output = shown_at(shot, i / 60.0);
        made.frames[i] = eye_of(output.view.pose, output.view.lens, &axes);
        made.events[i] = output.events;
        made.turned += i > 0 ? turn_between(&made.frames[i - 1], &made.frames[i]) : 0;
        made.worst_roll = fmax(made.worst_roll, roll_of(&made.frames[i]));
    }
    orb_shot_destroy(shot);
    return &made;
}

#endif
