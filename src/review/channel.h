// Shared by the files that review a world.
#ifndef ORB_REVIEW_CHANNEL_H
#define ORB_REVIEW_CHANNEL_H

#include "review/review.h"

#include "world/world.h"

typedef struct orb_review_camera watched_camera;

// How long a camera has to find a new target, in seconds.
static const double time_to_seek = 2;

// A pivot nearer than this is taken to be the player's own body, in first person.
static inline float arms_length(const orb_lens *lens) { return 10 * lens->near_clip; }

static inline bool is_other_target(const orb_target *a, const orb_target *b) {
    return a->kind != b->kind || (a->kind == ORB_TARGET_NODE && !orb_node_equal(a->node, b->node));
}

// ---- other_subjects.c ----

// The target's drawn pose. False if there is no target, or its node is gone.
bool orb_review_find_target(const orb_world *world, const orb_target *target, orb_pose *pose);
// Of the camera's other subjects, the one that is furthest out of `view`. `now` has the main
// subject's target, and `last` is null for a camera that is new.
orb_pivot orb_review_other_subject(const orb_review *review, const orb_world *world,
                                   const orb_node_record *node, const orb_view *view,
                                   const watched_camera *last, watched_camera *now);

#endif
