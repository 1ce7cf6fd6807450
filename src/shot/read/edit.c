// The lists beside the nodes: blends, the sequence and obstacles.
#include "shot/read/reader.h"

#include "math/memory.h"

#include <string.h>

typedef void item_reader(orb_reader *reader, const orb_json *json, uint32_t index, void *context);

static void read_each(orb_reader *reader, const orb_json *list, const char *key, item_reader *read,
                      void *context) {
    enter_key(reader, key);
    for (uint32_t i = 0; i < list->count && reader_goes_on(reader); ++i) {
        enter_item(reader, i);
        read(reader, &list->items[i], i, context);
        leave(reader);
    }
    leave(reader);
}

// ---- Blends ----

// Leaves the null handle for any camera, which is also what a missing name means.
static bool read_end(orb_reader *reader, const orb_json *json, const char *key, orb_node *camera) {
    const orb_json *name = orb_json_member(json, key);
    if (!name || (name->kind == orb_json_string && strcmp(name->string, "any") == 0)) {
        return true;
    }
    enter_key(reader, key);
    // "Any" is the wildcard too, unless a node has that name.
    const bool is_any = name->kind == orb_json_string && orb_names_match(name->string, "any") &&
                        orb_node_find(reader->world, name->string, &(orb_node){0}) != ORB_OK;
    const bool good = is_any || orb_read_node_name(reader, name, true, camera);
    leave(reader);
    return good;
}

static const char *rule_name(const orb_world *world, orb_node camera) {
    return is_null_node(camera) ? "any" : orb_node_name(world, camera);
}

static void read_blend(orb_reader *reader, const orb_json *json, uint32_t index, void *unused) {
    static const char *const others[] = {"from", "to", NULL};
    (void)index;
    (void)unused;
    orb_world *world = reader->world;
    orb_rule rule = orb_rule_defaults();
    const bool good = orb_read_struct(reader, json, orb_rule_table(), others, &rule);
    orb_node from = {0};
    orb_node to = {0};
    const bool has_from = read_end(reader, json, "from", &from);
    if (!read_end(reader, json, "to", &to) || !has_from || json->kind != orb_json_object) {
        return;
    }
    if (orb_world_remove_rule(world, from, to) == ORB_OK) {
        orb_refuse(reader, "there is a rule from \"%.100s\" to \"%.100s\" already",
                   rule_name(world, from), rule_name(world, to));
    }
    orb_warn_of_unused_rule(reader, from, to);
    rule = good ? rule : orb_rule_defaults();
    orb_accept(reader, orb_world_set_rule(world, from, to, &rule));
}

void orb_read_blends(orb_reader *reader, const orb_json *root) {
    const orb_json list = orb_list_member(reader, root, "blends");
    read_each(reader, &list, "blends", read_blend, NULL);
}

// ---- The sequence ----

typedef struct cue_times {
    double latest;
    double free_from[ORB_MAX_CHANNELS]; // just after each channel's last entry
} cue_times;

static bool read_cue_time(orb_reader *reader, const orb_json *json, cue_times *times,
                          orb_cue *cue) {
    const orb_json *at = orb_require(reader, json, "at");
    orb_value value;
    enter_key(reader, "at");
    bool good = at && orb_read_value(reader, orb_time_row(), false, at, &value);
    if (good) {
        good = time_reach(value.numbers[0]) >= times->latest ||
               orb_refuse(reader, "entries are out of order: %s s comes after %s s",
                          orb_number_for_people(value.numbers[0]).text,
                          orb_number_for_people(times->latest).text);
        times->latest = good ? double_max(times->latest, value.numbers[0]) : value.numbers[0];
        cue->time = times->latest;
    }
    leave(reader);
    return good;
}

static void read_cue(orb_reader *reader, const orb_json *json, uint32_t index, void *context) {
    static const char *const others[] = {"at", "camera", NULL};
    cue_times *times = context;
    orb_cue *cue = &reader->shot->cues[index];
    const orb_table *table = orb_rule_table();
    cue->rule = orb_rule_defaults();
    orb_read_struct(reader, json, table, others, &cue->rule);
    if (json->kind != orb_json_object) {
        return;
    }
    for (size_t i = 0; i < table->count; ++i) {
        cue->given |= orb_json_member(json, table->fields[i].name) ? 1U << i : 0;
    }
    orb_warn_of_unused_path(reader, json, &cue->rule);
    const bool has_time = read_cue_time(reader, json, times, cue);
    const orb_json *name = orb_require(reader, json, "camera");
    enter_key(reader, "camera");
    const bool has_camera = name && orb_read_node_name(reader, name, true, &cue->camera);
    leave(reader);
    if (has_time && has_camera && !reader->resumes) {
        double *free_from = &times->free_from[camera_channel(reader->world, cue->camera)];
        if (cue->time < *free_from) {
            orb_refuse(reader, "an earlier entry gives this channel a camera at %s s or later",
                       orb_number_for_people(cue->time).text);
        }
        *free_from = time_reach(cue->time);
    }
}

void orb_read_sequence(orb_reader *reader, const orb_json *root) {
    orb_shot *shot = reader->shot;
    const orb_json list = orb_list_member(reader, root, "sequence");
    shot->cue_count = list.count;
    shot->cues = reader_needs(reader, orb_allocate(&shot->allocator, list.count, sizeof(orb_cue)));
    read_each(reader, &list, "sequence", read_cue, &(cue_times){0});
}

// ---- Obstacles ----

static void read_obstacle(orb_reader *reader, const orb_json *json, uint32_t index, void *items) {
    orb_read_struct(reader, json, orb_obstacle_table(), NULL, (orb_volume *)items + index);
}

void orb_read_obstacles(orb_reader *reader, const orb_json *root) {
    orb_shot *shot = reader->shot;
    const orb_json list = orb_list_member(reader, root, "obstacles");
    shot->obstacles =
        reader_needs(reader, orb_allocate(&shot->allocator, 1, obstacles_size(list.count)));
    if (shot->obstacles) {
        shot->obstacles->scene = (orb_volume_list){shot->obstacles->items, list.count};
        read_each(reader, &list, "obstacles", read_obstacle, shot->obstacles->items);
    }
    if (shot->obstacles && list.count != 0) {
        const orb_caster caster = orb_volume_caster(&shot->obstacles->scene);
        orb_world_set_caster(reader->world, &caster);
    }
}
