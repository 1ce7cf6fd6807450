// What the tests of the follow rig and of look-at share: targets to chase, and saved states.
#ifndef TESTS_RIGS_CHASE_H
#define TESTS_RIGS_CHASE_H

#include "reflect/field.h"

#include "support/check.h"

static const float frame_time = 1.0F / 60;

static inline orb_pose pose_at(double x, double y, double z) {
    return (orb_pose){vec3(x, y, z), orb_quat_identity()};
}

static inline orb_quat yawed(double angle) {
    return orb_quat_from_axis_angle(vec3(0, 1, 0), (float)angle);
}

// A target at 5 m/s that faces the way it goes: round the origin, or along -Z for a radius of 0.
static inline orb_pose runner(double radius, double time) {
    if (radius == 0) {
        return pose_at(0, 0, -5 * time);
    }
    const double angle = 5 * time / radius;
    return (orb_pose){vec3(radius * cos(angle), 0, -radius * sin(angle)), yawed(angle)};
}

static inline orb_vec3 pose_point(orb_pose pose, orb_vec3 point) {
    return orb_vec3_add(pose.position, orb_quat_rotate(pose.rotation, point));
}

// Copies what a file would hold of a rig's state.
static inline void copy_state(const orb_table *table, void *to, const void *from) {
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        memcpy(orb_field_at(field, to, 0), orb_field_at(field, from, 0), orb_field_size(field));
    }
}

// Fills a state with finite numbers of every size, as a damaged file might.
static inline void scramble_state(const orb_table *table, void *state, random_state *random) {
    const double sizes[] = {0, 1e-42, 1, 1, 1e10, 1e25, FLT_MAX};
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        void *value = orb_field_at(field, state, 0);
        if (field->type == ORB_FIELD_STRUCT) {
            scramble_state(field->table(), value, random);
            continue;
        }
        const double size = sizes[random_below(random, ORB_COUNT(sizes))];
        double numbers[orb_most_numbers];
        for (int n = 0; n < orb_most_numbers; ++n) {
            numbers[n] = size * random_between(random, -1, 1);
        }
        orb_field_write(field, value, numbers);
    }
}

#endif
