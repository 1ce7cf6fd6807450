// A shot, a world or a component as a file.
#include "shot/write/saver.h"

#include "director/state.h"
#include "math/memory.h"

#include <string.h>

// ---- Components ----

static size_t rig_bytes(const orb_component_type *type) {
    return type->init ? type->size : type->settings()->size;
}

// Its settings, those that the loader will have, and the rig that it will make of them.
typedef struct component_copies {
    void *settings, *loaded, *fresh;
    size_t size;
} component_copies;

// The caller releases the copies.
static component_copies save_settings(orb_saver *saver, const orb_component_record *record) {
    const orb_table *table = record->type->settings();
    const size_t stride = whole_alignments(table->size);
    const size_t size = 2 * stride + rig_bytes(record->type);
    char *memory = orb_allocate(&saver->world->def.allocator, size, 1);
    if (!memory) {
        orb_json_fail(saver->out, ORB_ERROR_OUT_OF_MEMORY);
        return (component_copies){0};
    }
    const component_copies copies = {memory, memory + stride, memory + 2 * stride, size};
    orb_record_get_def(record, copies.settings);
    orb_table_defaults(table, copies.loaded);
    saver->record = record;
    saver->tracks = shot_tracks(saver->shot, record->host);
    orb_json_put_string(saver->out, "type", record->type->name);
    orb_save_own_target(saver);
    orb_save_fields(saver, table, copies.settings, copies.loaded);
    saver->record = NULL;
    saver->tracks = (orb_key_tracks){0};
    return copies;
}

static void save_component(orb_saver *saver, const char *key, const orb_component_record *record) {
    orb_json_open(saver->out, key, '{', orb_json_one_line);
    const component_copies copies = save_settings(saver, record);
    orb_json_close(saver->out);
    orb_release(&saver->world->def.allocator, copies.settings, copies.size, 1);
}

static void save_state_in_place(orb_saver *saver, const orb_table *table, const void *value,
                                void *fresh) {
    saver->in_state = true;
    orb_save_fields(saver, table, value, fresh);
    saver->in_state = false;
}

static void save_state_of(orb_saver *saver, const char *key, const orb_table *table,
                          const void *value, void *fresh) {
    orb_json_open(saver->out, key, '{', orb_json_one_line | orb_json_unless_empty);
    save_state_in_place(saver, table, value, fresh);
    orb_json_close(saver->out);
}

// The state is told apart from the very rig that the loader will make, so the settings are gone
// through again, unwritten, to learn what it will be given.
static void save_rig_state(orb_saver *saver, const char *key, const orb_component_record *record) {
    const orb_component_type *type = record->type;
    if (!type->state) {
        return;
    }
    saver->out->muted = true;
    const component_copies copies = save_settings(saver, record);
    saver->out->muted = false;
    if (saver->out->status == ORB_OK && copies.settings) {
        if (type->init) {
            orb_json_fail(saver->out, type->init(copies.fresh, copies.loaded));
        } else {
            memcpy(copies.fresh, copies.loaded, rig_bytes(type));
        }
        save_state_of(saver, key, type->state(), record->rig, copies.fresh);
    }
    orb_release(&saver->world->def.allocator, copies.settings, copies.size, 1);
}

// ---- What a person could have written ----

// The rows whose bits are set in `rows`, whatever their values.
static void save_rows(orb_saver *saver, const orb_table *table, const void *value, uint32_t rows) {
    for (size_t i = 0; i < table->count; ++i) {
        const orb_field *field = &table->fields[i];
        if (rows >> i & 1U) {
            orb_save_value(saver, field->name, field, orb_field_at(field, value, 0));
        }
    }
}

static void save_axes(orb_saver *saver) {
    const orb_axes *axes = &saver->world->def.axes;
    const orb_enum *presets = orb_axes_preset_enum();
    for (size_t i = 0; i < presets->count; ++i) {
        const orb_axes preset = orb_axes_from_preset((orb_axes_preset)presets->items[i].value);
        if (memcmp(&preset, axes, sizeof preset) == 0) {
            orb_json_put_string(saver->out, "axes", presets->items[i].name);
            return;
        }
    }
    orb_json_open(saver->out, "axes", '{', 0);
    save_rows(saver, orb_axes_table(), axes, UINT32_MAX);
    orb_json_close(saver->out);
}

static void save_node(orb_saver *saver, uint32_t index) {
    const orb_node_record *node = &saver->world->nodes[index];
    orb_json_open(saver->out, NULL, '{', node->components ? 0 : orb_json_one_line);
    orb_json_put_string(saver->out, "name", orb_saved_name(saver, index));
    if (node->parent != 0) {
        orb_json_put_string(saver->out, "parent", orb_saved_name(saver, node->parent));
    }
    const orb_node_settings settings = node_settings(node);
    orb_node_settings loaded;
    orb_table_defaults(orb_node_settings_table(), &loaded);
    for (const orb_component_record *record = node->components; record; record = record->next) {
        if (writes_transform(record->type)) {
            loaded.authority = ORB_AUTHORITY_CONSTRAINT;
        }
    }
    // A node made since the load may have taken the index of one that had keys.
    const orb_key_tracks tracks = shot_tracks(saver->shot, index);
    if (tracks.first != tracks.end && world_node(saver->world, tracks.first->node)) {
        saver->tracks = tracks;
    }
    orb_save_fields(saver, orb_node_settings_table(), &settings, &loaded);
    saver->tracks = (orb_key_tracks){0};
    orb_json_open(saver->out, "components", '[', orb_json_unless_empty);
    for (const orb_component_record *record = node->components; record; record = record->next) {
        save_component(saver, NULL, record);
    }
    orb_json_close(saver->out);
    orb_json_close(saver->out);
}

static void save_each_node(orb_saver *saver, void (*save)(orb_saver *, uint32_t)) {
    orb_json_open(saver->out, "nodes", '[', orb_json_unless_empty);
    for (uint32_t i = 1; i < saver->world->node_end && saver->out->status == ORB_OK; ++i) {
        if (saver->world->nodes[i].alive) {
            save(saver, i);
        }
    }
    orb_json_close(saver->out);
}

static void save_rule_end(orb_saver *saver, const char *key, int32_t id) {
    orb_json_put_string(saver->out, key, id < 0 ? "any" : orb_saved_name(saver, (uint32_t)id));
}

static void save_blends(orb_saver *saver) {
    const orb_world *world = saver->world;
    orb_json_open(saver->out, "blends", '[', orb_json_unless_empty);
    for (uint32_t i = 0; i < world->rules.count; ++i) {
        const orb_rule_slot *slot = orb_slots_at(&world->rules, i);
        orb_rule loaded = orb_rule_defaults();
        orb_json_open(saver->out, NULL, '{', orb_json_one_line);
        save_rule_end(saver, "from", slot->link.first);
        save_rule_end(saver, "to", slot->link.second);
        orb_save_fields(saver, orb_rule_table(), &slot->rule, &loaded);
        orb_json_close(saver->out);
    }
    orb_json_close(saver->out);
}

static void save_sequence_and_obstacles(orb_saver *saver) {
    const orb_shot *shot = saver->shot;
    orb_json_open(saver->out, "sequence", '[', orb_json_unless_empty);
    for (const orb_cue *cue = shot->cues; cue < shot->cues + shot->cue_count; ++cue) {
        if (world_node(shot->world, cue->camera)) {
            orb_json_open(saver->out, NULL, '{', orb_json_one_line);
            orb_json_put_double(saver->out, "at", cue->time);
            orb_json_put_string(saver->out, "camera", orb_saved_name(saver, cue->camera.index));
            save_rows(saver, orb_rule_table(), &cue->rule, cue->given);
            orb_json_close(saver->out);
        }
    }
    orb_json_close(saver->out);
    orb_json_open(saver->out, "obstacles", '[', orb_json_unless_empty);
    for (size_t i = 0; i < shot->obstacles->scene.count; ++i) {
        const orb_clip_obstacle *obstacle = &shot->obstacles->items[i];
        orb_json_open(saver->out, NULL, '{', orb_json_one_line);
        save_rows(saver, obstacle->radius > 0 ? orb_sphere_table() : orb_box_table(), obstacle,
                  UINT32_MAX);
        orb_json_close(saver->out);
    }
    orb_json_close(saver->out);
}

// ---- Running state ----

// A world with one new camera, to tell what "new" is.
static orb_status create_fresh_world(const orb_world *like, orb_world **fresh) {
    orb_node node;
    orb_status status = orb_world_create(&like->def, fresh);
    status = status == ORB_OK ? orb_node_create(*fresh, NULL, &node) : status;
    return status == ORB_OK
               ? orb_component_create(*fresh, node, "camera", NULL, 0, orb_target_nothing(), NULL)
               : status;
}

// In a loaded world the order of raising follows from the order of the file, so it is always saved.
static const double never_raised = -1;

static void save_node_state(orb_saver *saver, uint32_t index) {
    const orb_node_record *node = &saver->world->nodes[index];
    orb_node_record fresh = saver->fresh->nodes[1];
    orb_json_open(saver->out, NULL, '{', orb_json_one_line);
    orb_json_put_string(saver->out, "name", orb_saved_name(saver, index));
    save_state_in_place(saver, orb_node_state_table(), node, &fresh);
    if (node->camera) {
        orb_camera_slot slot = *director_camera(&saver->fresh->channels[0]->director, 1);
        slot.raised_at = never_raised;
        const orb_director *director = &saver->world->channels[camera_channel(node)]->director;
        save_state_of(saver, "camera", orb_camera_slot_state_table(),
                      director_camera(director, (int32_t)index), &slot);
    }
    orb_json_open(saver->out, "components", '{', orb_json_unless_empty);
    for (const orb_component_record *record = node->components; record; record = record->next) {
        save_rig_state(saver, record->type->name, record);
    }
    orb_json_close(saver->out);
    orb_json_close(saver->out);
}

static void save_channel_state(orb_saver *saver, uint32_t number) {
    orb_channel fresh = *saver->fresh->channels[0];
    fresh.director.raises = never_raised;
    orb_json_open(saver->out, NULL, '{', 0);
    orb_json_put_double(saver->out, "channel", number);
    save_state_in_place(saver, orb_channel_state_table(), saver->world->channels[number], &fresh);
    orb_json_close(saver->out);
}

static void save_state(orb_saver *saver) {
    const orb_world *world = saver->world;
    const orb_shot *shot = saver->shot;
    const orb_playhead playhead = {shot ? shot->time : 0,
                                   shot && !orb_subset_fits(&shot->subset, world),
                                   world->def.fixed_step, world->def.max_steps};
    orb_playhead loaded;
    orb_table_defaults(orb_playhead_table(), &loaded);
    orb_world fresh = *saver->fresh;
    orb_json_open(saver->out, "state", '{', 0);
    save_state_in_place(saver, orb_playhead_table(), &playhead, &loaded);
    save_state_of(saver, "world", orb_world_state_table(), world, &fresh);
    save_each_node(saver, save_node_state);
    orb_json_open(saver->out, "channels", '[', orb_json_unless_empty);
    for (uint32_t i = 0; i < world->channel_end; ++i) {
        if (world->channels[i]) {
            save_channel_state(saver, i);
        }
    }
    orb_json_close(saver->out);
    orb_json_close(saver->out);
}

// ---- Files ----

static bool begin_file(orb_saver *saver) {
    saver->out = orb_json_begin(&saver->world->def.allocator);
    if (saver->out) {
        orb_json_put_double(saver->out, "orbital", orb_format_version);
    }
    return saver->out != NULL;
}

static orb_status save_world(const orb_world *world, const orb_shot *shot, orb_text *text) {
    orb_saver saver = {.world = world, .shot = shot};
    if (!begin_file(&saver)) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    save_axes(&saver);
    if (shot) {
        save_rows(&saver, orb_timing_table(), &shot->timing, UINT32_MAX);
    }
    save_each_node(&saver, save_node);
    save_blends(&saver);
    if (shot) {
        save_sequence_and_obstacles(&saver);
    }
    orb_json_fail(saver.out, create_fresh_world(world, &saver.fresh));
    if (saver.out->status == ORB_OK) {
        save_state(&saver);
    }
    orb_world_destroy(saver.fresh);
    return orb_json_end(saver.out, text);
}

orb_status orb_shot_save(const orb_shot *shot, orb_text *text) {
    return save_world(shot->world, shot, text);
}

orb_status orb_world_save(const orb_world *world, orb_text *text) {
    return save_world(world, NULL, text);
}

orb_status orb_component_save(const orb_world *world, orb_component component, orb_text *text) {
    const orb_component_record *record = world_component(world, component);
    orb_saver saver = {.world = world, .drops_nodes = true};
    if (!record || !begin_file(&saver)) {
        return record ? ORB_ERROR_OUT_OF_MEMORY : ORB_ERROR_STALE_HANDLE;
    }
    save_component(&saver, "component", record);
    save_rig_state(&saver, "state", record);
    return orb_json_end(saver.out, text);
}
