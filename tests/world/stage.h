// A scene that is written once, in metres and glTF's axes, and played under any axes and unit: at
// rest, in a vehicle, round a loop, round a planet, or with its origin shifting.
#ifndef TESTS_WORLD_STAGE_H
#define TESTS_WORLD_STAGE_H

#include "samples.h"

#include "math/axes.h"
#include "math/box.h"
#include "math/frame.h"
#include "reflect/points.h"
#include "support/allocator.h"

typedef enum stage_setting { at_rest, in_vehicle, in_loop, on_planet, shifting } stage_setting;

static const double planet_radius = 12;

typedef struct stage {
    stage_setting setting;
    orb_axes axes;
    float scale;
    orb_world *world;
    memory_count memory;
    orb_node ground; // what a reference follows
    orb_node hero, friend;
    orb_pose frame; // takes the scene at rest to this one, near the hero
    orb_vec3 shifted;
    orb_volume walls[2];
    orb_volume_list scene;
    double time;
    double detour; // how far the hero has teleported
    size_t casts;
} stage;

static inline orb_vec3 staged(const stage *s, double x, double y, double z) {
    const orb_axes gltf = orb_axes_gltf();
    return vec3_scale(orb_axes_convert_point(vec3(x, y, z), &gltf, &s->axes), s->scale);
}

static inline orb_quat staged_turn(const stage *s, double x, double y, double z, double angle) {
    return orb_quat_from_axis_angle(staged(s, x, y, z),
                                    (float)angle * orb_axes_handedness(&s->axes));
}

static inline float cast_on_stage(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    stage *s = context;
    const orb_caster caster = orb_volume_caster(&s->scene);
    ++s->casts;
    return caster.cast(caster.context, orb_point_to_frame(s->frame, from),
                       orb_point_to_frame(s->frame, to), radius);
}

static inline void put_node(const stage *s, orb_node node, orb_pose pose, bool teleports) {
    const orb_transform transform = {pose.position, pose.rotation, {1, 1, 1}};
    assert_ok((teleports ? orb_node_teleport : orb_node_set_transform)(s->world, node, &transform));
}

// The hero walks along -Z at a changing pace, looking about. In 12 s that is once round the planet.
static inline void set_stage(stage *s, bool teleports) {
    const double t = s->time;
    const double walked = 6.3 * t + 1.5 * sin(1.3 * t) + s->detour;
    const orb_vec3 feet = staged(s, 0, 0, -walked);
    s->frame = (orb_pose){s->shifted, quat_identity()};
    orb_pose ground = s->frame;
    if (s->setting == in_vehicle) {
        ground = s->frame = (orb_pose){
            staged(s, 40 * sin(t) + 4 * s->detour, 7 * cos(2 * t), 60 * cos(t / 2)),
            orb_quat_mul(staged_turn(s, 0, 1, 0, 2.1 + 0.8 * t), staged_turn(s, 1, 0, 1, 1.1 * t))};
    } else if (s->setting == in_loop || s->setting == on_planet) {
        const double radius = s->setting == in_loop ? -planet_radius : planet_radius;
        const orb_quat turn = staged_turn(s, 1, 0, 0, -walked / radius);
        ground = (orb_pose){staged(s, 0, -radius, 0), turn};
        const orb_vec3 there = orb_point_from_frame(ground, staged(s, 0, radius, 0));
        s->frame = (orb_pose){vec3_sub(there, orb_quat_rotate(turn, feet)), turn};
    }
    const orb_pose hero = {feet, staged_turn(s, 0, 1, 0, 0.9 * sin(0.8 * t))};
    const orb_pose friend = {vec3_add(feet, staged(s, 3 * sin(t), 1, -6)), quat_identity()};
    put_node(s, s->ground, ground, teleports && s->setting != on_planet);
    put_node(s, s->hero, orb_pose_from_frame(s->frame, hero), teleports);
    put_node(s, s->friend, orb_pose_from_frame(s->frame, friend), teleports);
}

// It must stay where it is, since the world points at it.
static inline void open_stage(stage *s, stage_setting setting, int preset, float scale) {
    *s = (stage){setting, orb_axes_from_preset((orb_axes_preset)preset), scale};
    orb_world_def def = orb_world_defaults();
    def.axes = s->axes;
    def.allocator = counting_allocator(&s->memory);
    assert_ok(orb_world_create(&def, &s->world));
    s->ground = add_root(s->world);
    s->hero = add_root(s->world);
    s->friend = add_root(s->world);
    // A wall on the hero's right, and a roof.
    const orb_vec3 corners[] = {staged(s, 2.5, -5, 99), staged(s, 9, 9, -999),
                                staged(s, -9, 3.2, 99), staged(s, 9, 9, -999)};
    for (size_t i = 0; i < 2; ++i) {
        const orb_box box =
            box_including((orb_box){corners[2 * i], corners[2 * i]}, corners[2 * i + 1]);
        s->walls[i] = (orb_volume){.min = box.min, .max = box.max};
    }
    s->scene = (orb_volume_list){s->walls, 2};
    orb_world_set_caster(s->world, &(orb_caster){cast_on_stage, s});
    set_stage(s, false);
}

static inline void close_stage(stage *s) {
    orb_world_destroy(s->world);
    assert_int_equal(s->memory.bytes, 0);
}

// Multiplies every length in the struct.
static inline void scale_lengths(const orb_table *table, void *value, float scale) {
    for (const orb_field *field = table->fields; field < table->fields + table->count; ++field) {
        for (uint32_t i = 0; i < orb_field_count(field, value); ++i) {
            void *place = orb_field_at(field, value, i);
            if (field->type == ORB_FIELD_STRUCT) {
                scale_lengths(field->table(), place, scale);
            } else if (field->unit == ORB_UNIT_LENGTH ||
                       field->unit == ORB_UNIT_LENGTH_PER_SECOND) {
                double n[orb_most_numbers] = {0};
                orb_field_read(field, place, n);
                const double k = scale;
                orb_field_write(field, place, (double[]){n[0] * k, n[1] * k, n[2] * k, n[3] * k});
            }
        }
    }
}

// Copies the list that the settings point to, if any, so that it can be changed.
static inline void own_list(const orb_table *table, any_def *def, any_def *list) {
    for (const orb_field *field = table->fields; field < table->fields + table->count; ++field) {
        if (field_is_pointer_list(field) && orb_field_count(field, def) != 0) {
            const void *copy = list;
            memcpy(list, orb_field_at(field, def, 0),
                   orb_field_count(field, def) * orb_field_size(field));
            memcpy(def->bytes + field->offset, (const void *)&copy, sizeof copy);
        }
    }
}

// A component on its sample settings, scaled to the stage. Any point that can be tied follows the
// friend.
static inline orb_component stage_component(stage *s, orb_node host, const char *name,
                                            orb_target target) {
    const orb_component_type *type = orb_world_find_type(s->world, name);
    const orb_table *table = type->settings();
    any_def def = sample_def(type);
    any_def list;
    own_list(table, &def, &list);
    scale_lengths(table, &def, s->scale);
    const orb_component made = add_component(s->world, host, name, &def, table->size, target);
    for (const orb_field *field = table->fields; field < table->fields + table->count; ++field) {
        orb_component_set_field_target(s->world, made, field->name, 0, orb_target_node(s->friend));
    }
    return made;
}

static inline void set_number(const stage *s, orb_component component, const char *path, double x) {
    assert_ok(orb_component_retune_field(s->world, component, path, &x, 1));
}

static inline orb_status set_vector(const stage *s, orb_component component, const char *path,
                                    orb_vec3 v) {
    return orb_component_retune_field(s->world, component, path, (double[]){v.x, v.y, v.z}, 3);
}

// The reference that the setting calls for, if any.
static inline orb_component stage_reference(stage *s, orb_node host) {
    orb_reference_def def = orb_reference_defaults();
    def.carries = s->setting == in_vehicle;
    if (s->setting == in_loop || s->setting == on_planet) {
        def.mode = s->setting == in_loop ? ORB_REFERENCE_UP : ORB_REFERENCE_RADIAL;
    } else if (!def.carries) {
        return (orb_component){0};
    }
    const orb_node target = s->setting == in_loop ? s->hero : s->ground;
    return add_component(s->world, host, "reference", &def, sizeof def, orb_target_node(target));
}

// A camera with no rig yet, which looks at the hero from behind.
static inline orb_node stage_camera(stage *s, int32_t priority) {
    const orb_node node = add_root(s->world);
    const orb_pose pose = {staged(s, -1, 2, 8), orb_rotation_from_angles(-0.1, 0.2F, 0, &s->axes)};
    put_node(s, node, orb_pose_from_frame(s->frame, pose), false);
    set_number(s, stage_component(s, node, "camera", orb_target_nothing()), "priority", priority);
    stage_reference(s, node);
    return node;
}

// One that the wall or the roof pushes in.
static inline orb_node stage_orbit_camera(stage *s, int32_t priority, double yaw_degrees) {
    const orb_node node = stage_camera(s, priority);
    const orb_target hero = orb_target_node(s->hero);
    const orb_component orbit = stage_component(s, node, "dynamic-orbit", hero);
    set_number(s, orbit, "yaw", degrees(yaw_degrees));
    set_number(s, orbit, "pitch", degrees(25));
    stage_component(s, node, "look-at", hero);
    const orb_component collision = stage_component(s, node, "collision", orb_target_nothing());
    assert_ok(set_vector(s, collision, "offset", staged(s, 0.3, 0.8, 0)));
    return node;
}

static inline void shift_stage(stage *s, orb_vec3 by) {
    assert_ok(orb_world_shift(s->world, by));
    s->shifted = vec3_add(s->shifted, by);
    s->frame.position = vec3_add(s->frame.position, by);
}

// What the channel shows, as the scene at rest would have it.
static inline orb_channel_output shown_on(const stage *s) {
    orb_channel_output output;
    assert_ok(orb_world_get_output(s->world, 0, &output));
    output.view.pose = orb_pose_to_frame(s->frame, output.view.pose);
    output.view.pose.position = vec3_scale(output.view.pose.position, 1 / s->scale);
    return output;
}

static inline orb_channel_output play(stage *s, double dt, bool teleports) {
    const size_t allocations = s->memory.calls;
    if (s->setting == shifting && floor(s->time + dt) != floor(s->time)) {
        const double way = (int)s->time % 2 == 0 ? 1 : -1;
        shift_stage(s, staged(s, 800 * way, 40 * way, -600 * way));
    }
    s->time += dt;
    s->detour += teleports ? 20 : 0;
    set_stage(s, teleports);
    assert_ok(orb_world_step(s->world, (float)dt));
    assert_int_equal(s->memory.calls, allocations);
    return shown_on(s);
}

#endif
