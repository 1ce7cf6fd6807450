// What a scene's pillar lets collision do to the view. Like the rest of an allowance, it follows
// from the script and the cameras' own views.
#ifndef TESTS_PICTURE_WALL_H
#define TESTS_PICTURE_WALL_H

#include "allowance.h"

// Fills in `a->wall`. The rest of `a` is already set, and the last frame's allowance and moment are
// just before `a` and `m`.
void allow_wall(const scene *s, const moment *m, allowance *a);

#endif
