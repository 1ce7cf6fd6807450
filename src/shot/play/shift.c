// A shot's keys and obstacles go along when its world is shifted.
#include "shot/shot.h"

#include "reflect/points.h"

static bool keys_are_places(const orb_world *world, const orb_key_track *track) {
    if (orb_keys_are_orphaned(world, track)) {
        return false;
    }
    if (track->component.index == 0) {
        orb_node_def def;
        orb_node_get_def(world, track->node, &def);
        return is_null_node(def.parent) &&
               track->address.top->offset == offsetof(orb_node_settings, transform.position);
    }
    return (track->field->flags & ORB_FLAG_TARGET) ||
           (field_is_point(track->field) && !orb_component_scenery_rides(world, track->component));
}

static bool shift_keys(orb_key_track *track, orb_vec3 by, bool moves) {
    const bool has_pivot = track->path.shape != ORB_BLEND_LINEAR;
    bool fits = !has_pivot || point_can_shift(track->path.pivot, by);
    if (moves && has_pivot) {
        track->path.pivot = vec3_add(track->path.pivot, by);
    }
    for (orb_key *key = track->keys; key < track->keys + track->count; ++key) {
        orb_value *value = &key->value;
        const orb_vec3 point = value_point(value);
        // A node's numbers are where it was last seen, or zero if it never was.
        if (value->kind != orb_value_numbers && vec3_is_zero(point)) {
            continue;
        }
        fits = fits && point_can_shift(point, by);
        if (moves) {
            // Round to float as the world does, so that a node that sits on a key still matches it.
            const orb_vec3 moved = vec3_add(point, by);
            orb_field_read(track->field, &moved, value->numbers);
        }
    }
    return fits;
}

static bool shift_shot(void *self, orb_vec3 by, bool moves) {
    orb_shot *shot = self;
    bool fits = true;
    for (uint32_t i = 0; i < shot->track_count; ++i) {
        if (keys_are_places(shot->world, &shot->tracks[i])) {
            fits = shift_keys(&shot->tracks[i], by, moves) && fits;
        }
    }
    for (size_t i = 0; i < shot->obstacles->scene.count; ++i) {
        orb_volume *obstacle = &shot->obstacles->items[i];
        fits = fits && orb_points_can_shift(orb_obstacle_table(), obstacle, orb_points_all, by);
        if (moves) {
            orb_points_shift(orb_obstacle_table(), obstacle, orb_points_all, by);
        }
    }
    return fits;
}

void orb_shot_own_world(orb_shot *shot) {
    orb_world_set_owner(shot->world, (orb_world_owner){shot, shift_shot});
}
