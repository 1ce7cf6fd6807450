// What the position composer's files share.
//
// The state, `seen`, is the followed point (target plus offset) in camera space: right, up and
// ahead. It is in double, so that a target that moves inside the dead zone leaves the camera
// exactly still.
#ifndef ORB_RIGS_POSITION_COMPOSER_H
#define ORB_RIGS_POSITION_COMPOSER_H

#include "rigs/flat.h"

#include <orbital/position_composer.h>

// A step's inputs. `lens` holds an orb_lens_spread's slope and base, then the aspect. The area's
// centre is relative to the followed point, in camera space.
typedef struct orb_slide_goal slide_goal;

enum { slide_right, slide_up, slide_depth, slide_axes };

// `goal` with those settings.
static inline slide_goal slide_goal_of(const orb_position_composer_def *def, slide_goal goal) {
    goal.screen = def->screen;
    goal.dead_zone = def->dead_zone;
    goal.hard_zone = def->hard_zone;
    goal.look_ahead = def->look_ahead;
    goal.offset = def->offset;
    goal.distance = def->distance;
    goal.dead_zone_depth = def->dead_zone_depth;
    goal.lock_x = def->lock_x;
    goal.lock_y = def->lock_y;
    return goal;
}

static inline bool slide_goal_differs(const orb_position_composer_def *def,
                                      const slide_goal *goal) {
    return !vec2_equal(def->screen, goal->screen) || !vec2_equal(def->dead_zone, goal->dead_zone) ||
           !vec2_equal(def->hard_zone, goal->hard_zone) ||
           !vec2_equal(def->look_ahead, goal->look_ahead) ||
           !vec3_equal(def->offset, goal->offset) || def->distance != goal->distance ||
           def->dead_zone_depth != goal->dead_zone_depth || def->lock_x != goal->lock_x ||
           def->lock_y != goal->lock_y;
}

#endif
