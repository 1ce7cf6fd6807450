// Walls for collision to ask about, written in glTF's axes and built in any.
#ifndef TESTS_RIGS_ROOM_H
#define TESTS_RIGS_ROOM_H

#include "rigs/volume.h"
#include "support/check.h"

typedef struct room {
    orb_axes axes;
    orb_volume items[32];
    size_t count;
    int casts;
    float widest_cast;
} room;

static inline room empty_room(int preset) {
    return (room){.axes = orb_axes_from_preset((orb_axes_preset)preset)};
}

static inline orb_vec3 in_room(const room *place, orb_vec3 point) {
    const orb_axes gltf = orb_axes_gltf();
    return orb_axes_convert_point(point, &gltf, &place->axes);
}

static inline void add_obstacle(room *place, orb_vec3 corner, orb_vec3 opposite, float radius) {
    const orb_vec3 a = in_room(place, corner);
    const orb_vec3 b = in_room(place, opposite);
    place->items[place->count++] =
        radius > 0 ? (orb_volume){.center = a, .radius = radius}
                   : (orb_volume){.min = {fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z)},
                                  .max = {fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z)}};
}

// Across the +Z axis.
static inline void add_wall(room *place, double from, double to) {
    add_obstacle(place, vec3(-50, -50, from), vec3(50, 50, to), 0);
}

static inline float room_cast(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    room *place = context;
    ++place->casts;
    place->widest_cast = fmaxf(place->widest_cast, radius);
    const orb_volume_list obstacles = {place->items, place->count};
    const orb_caster caster = orb_volume_caster(&obstacles);
    return caster.cast(caster.context, from, to, radius);
}

// The distance to the nearest surface: negative inside.
static inline double room_around(const room *place, orb_vec3 p) {
    double least = INFINITY;
    for (const orb_volume *box = place->items; box < place->items + place->count; ++box) {
        const double x = fmaxf(volume_box(box).min.x - p.x, p.x - volume_box(box).max.x);
        const double y = fmaxf(volume_box(box).min.y - p.y, p.y - volume_box(box).max.y);
        const double z = fmaxf(volume_box(box).min.z - p.z, p.z - volume_box(box).max.z);
        const double outside = hypot(hypot(fmax(x, 0), fmax(y, 0)), fmax(z, 0));
        least = fmin(least, outside + fmin(fmax(fmax(x, y), z), 0) - box->radius);
    }
    return least;
}

// A floor at 0, and boxes and balls up to 10 from the middle.
static inline void furnish(room *place, random_state *random, int count) {
    add_obstacle(place, vec3(-50, -5, -50), vec3(50, 0, 50), 0);
    for (int i = 0; i < count; ++i) {
        orb_vec3 corner = random_point(random, 10);
        corner.y = random_between(random, 0, 4);
        const bool is_ball = i % 3 == 0;
        add_obstacle(place, corner, orb_vec3_add(corner, random_point(random, is_ball ? 0 : 4)),
                     is_ball ? random_between(random, 0.1F, 1.5F) : 0);
    }
}

#endif
