// A shot, a world or a component as a file.
#include "shot/write/saver.h"

#include "math/memory.h"

#include <string.h>

// ---- Components ----

static size_t rig_bytes(const orb_component_type *type) {
    return type->init ? type->size : type->settings()->size;
}

// A component's settings, the settings as the loader will have them, and the rig that it will make.
typedef struct component_copies {
    void *settings, *loaded, *fresh;
    size_t size;
} component_copies;

// The caller releases the copies.
static component_copies save_settings(orb_saver *saver, orb_component component) {
    const orb_component_info info = component_info(saver->world, component);
    const orb_table *table = info.type->settings();
    const size_t stride = aligned_size(table->size);
    const size_t size = 2 * stride + rig_bytes(info.type);
    char *memory = orb_allocate(&saver->setup.allocator, size, 1);
    if (!memory) {
        orb_json_fail(saver->out, ORB_ERROR_OUT_OF_MEMORY);
        return (component_copies){0};
    }
    const component_copies copies = {memory, memory + stride, memory + 2 * stride, size};
    orb_component_get_def(saver->world, component, copies.settings, table->size);
    orb_table_defaults(table, copies.loaded);
    saver->component = component;
    saver->tracks = shot_tracks(saver->shot, info.host.index);
    orb_json_put_string(saver->out, "type", info.type->name);
    orb_save_own_target(saver);
    orb_save_fields(saver, table, copies.settings, copies.loaded);
    saver->component = (orb_component){0};
    saver->tracks = (orb_key_tracks){0};
    return copies;
}

static void save_component(orb_saver *saver, const char *key, orb_component component) {
    orb_json_open(saver->out, key, '{', orb_json_one_line);
    const component_copies copies = save_settings(saver, component);
    orb_json_close(saver->out);
    orb_release(&saver->setup.allocator, copies.settings, copies.size, 1);
}

// Writes, into the open object, where the state differs from `blank`.
static void save_state_in_place(orb_saver *saver, orb_state state, const void *blank) {
    void *loaded = orb_allocate(&saver->setup.allocator, 1, state.table->size);
    if (!loaded) {
        orb_json_fail(saver->out, ORB_ERROR_OUT_OF_MEMORY);
        return;
    }
    memcpy(loaded, blank, state.table->size);
    saver->in_state = true;
    orb_save_fields(saver, state.table, state.value, loaded);
    saver->in_state = false;
    orb_release(&saver->setup.allocator, loaded, 1, state.table->size);
}

static void save_state_of(orb_saver *saver, const char *key, orb_state state, const void *blank) {
    orb_json_open(saver->out, key, '{', orb_json_one_line | orb_json_unless_empty);
    save_state_in_place(saver, state, blank);
    orb_json_close(saver->out);
}

// State is saved only where it differs from the rig that the loader will make. To get that rig,
// save the settings again with the output muted.
static void save_rig_state(orb_saver *saver, const char *key, orb_component component) {
    const orb_component_type *type = component_info(saver->world, component).type;
    if (!type->state) {
        return;
    }
    saver->out->muted = true;
    const component_copies copies = save_settings(saver, component);
    saver->out->muted = false;
    if (saver->out->status == ORB_OK && copies.settings) {
        if (type->init) {
            orb_json_fail(saver->out, type->init(copies.fresh, copies.loaded));
        } else {
            memcpy(copies.fresh, copies.loaded, rig_bytes(type));
        }
        save_state_of(saver, key, orb_component_state(saver->world, component), copies.fresh);
    }
    orb_release(&saver->setup.allocator, copies.settings, copies.size, 1);
}

// ---- Settings, as in a hand-written file ----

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
    const orb_axes *axes = &saver->setup.axes;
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

static void save_node(orb_saver *saver, orb_node node) {
    const orb_world *world = saver->world;
    const orb_component first = orb_component_next(world, node, (orb_component){0});
    orb_node_def def;
    orb_node_get_def(world, node, &def);
    orb_json_open(saver->out, NULL, '{', first.index != 0 ? 0 : orb_json_one_line);
    orb_json_put_string(saver->out, "name", orb_saved_name(saver, node));
    if (!is_null_node(def.parent)) {
        orb_json_put_string(saver->out, "parent", orb_saved_name(saver, def.parent));
    }
    const orb_node_settings settings = node_settings(world, node);
    orb_node_settings loaded;
    orb_table_defaults(orb_node_settings_table(), &loaded);
    // A node made since the load may have taken the index of one that had keys.
    const orb_key_tracks tracks = shot_tracks(saver->shot, node.index);
    if (tracks.first != tracks.end && orb_node_exists(world, tracks.first->node)) {
        saver->tracks = tracks;
    }
    orb_save_fields(saver, orb_node_settings_table(), &settings, &loaded);
    saver->tracks = (orb_key_tracks){0};
    orb_json_open(saver->out, "components", '[', orb_json_unless_empty);
    for (orb_component at = first; at.index != 0; at = orb_component_next(world, node, at)) {
        save_component(saver, NULL, at);
    }
    orb_json_close(saver->out);
    orb_json_close(saver->out);
}

static void save_each_node(orb_saver *saver, void (*save)(orb_saver *, orb_node)) {
    orb_json_open(saver->out, "nodes", '[', orb_json_unless_empty);
    for (orb_node node = {0};
         (node = orb_node_next(saver->world, node)).index != 0 && saver->out->status == ORB_OK;) {
        save(saver, node);
    }
    orb_json_close(saver->out);
}

static void save_rule_end(orb_saver *saver, const char *key, orb_node camera) {
    orb_json_put_string(saver->out, key,
                        is_null_node(camera) ? "any" : orb_saved_name(saver, camera));
}

static void save_blends(orb_saver *saver) {
    orb_node from;
    orb_node to;
    orb_rule rule;
    orb_json_open(saver->out, "blends", '[', orb_json_unless_empty);
    for (uint32_t i = 0; orb_world_rule_at(saver->world, i, &from, &to, &rule); ++i) {
        orb_rule loaded = orb_rule_defaults();
        orb_json_open(saver->out, NULL, '{', orb_json_one_line);
        save_rule_end(saver, "from", from);
        save_rule_end(saver, "to", to);
        orb_save_fields(saver, orb_rule_table(), &rule, &loaded);
        orb_json_close(saver->out);
    }
    orb_json_close(saver->out);
}

static void save_sequence_and_obstacles(orb_saver *saver) {
    const orb_shot *shot = saver->shot;
    orb_json_open(saver->out, "sequence", '[', orb_json_unless_empty);
    for (const orb_cue *cue = shot->cues; cue < shot->cues + shot->cue_count; ++cue) {
        if (orb_node_exists(shot->world, cue->camera)) {
            orb_json_open(saver->out, NULL, '{', orb_json_one_line);
            orb_json_put_double(saver->out, "at", cue->time);
            orb_json_put_string(saver->out, "camera", orb_saved_name(saver, cue->camera));
            save_rows(saver, orb_rule_table(), &cue->rule, cue->given);
            orb_json_close(saver->out);
        }
    }
    orb_json_close(saver->out);
    orb_json_open(saver->out, "obstacles", '[', orb_json_unless_empty);
    for (size_t i = 0; i < shot->obstacles->scene.count; ++i) {
        orb_json_open(saver->out, NULL, '{', orb_json_one_line);
        orb_save_fields(saver, orb_obstacle_table(), &shot->obstacles->items[i], &(orb_volume){0});
        orb_json_close(saver->out);
    }
    orb_json_close(saver->out);
}

// ---- Running state ----

static void save_node_state(orb_saver *saver, orb_node node) {
    const orb_world *world = saver->world;
    const orb_state camera = orb_camera_state(world, node);
    orb_json_open(saver->out, NULL, '{', orb_json_one_line);
    orb_json_put_string(saver->out, "name", orb_saved_name(saver, node));
    save_state_in_place(saver, orb_node_state(world, node),
                        orb_node_state(saver->blank, saver->blank_camera).value);
    if (camera.value) {
        save_state_of(saver, "camera", camera,
                      orb_camera_state(saver->blank, saver->blank_camera).value);
    }
    orb_json_open(saver->out, "components", '{', orb_json_unless_empty);
    for (orb_component at = {0}; (at = orb_component_next(world, node, at)).index != 0;) {
        save_rig_state(saver, component_info(world, at).type->name, at);
    }
    orb_json_close(saver->out);
    orb_json_close(saver->out);
}

static void save_state(orb_saver *saver) {
    const orb_world *world = saver->world;
    orb_playhead playhead = {saver->shot ? saver->shot->time : 0, saver->setup.fixed_step,
                             saver->setup.max_steps};
    orb_playhead loaded;
    orb_table_defaults(orb_playhead_table(), &loaded);
    orb_json_open(saver->out, "state", '{', 0);
    save_state_in_place(saver, (orb_state){orb_playhead_table(), &playhead}, &loaded);
    save_state_of(saver, "world", orb_world_state(world), orb_world_state(saver->blank).value);
    save_each_node(saver, save_node_state);
    orb_json_open(saver->out, "channels", '[', orb_json_unless_empty);
    for (uint32_t i = 0; i < ORB_MAX_CHANNELS; ++i) {
        const orb_state channel = orb_channel_state(world, i);
        if (channel.value) {
            orb_json_open(saver->out, NULL, '{', 0);
            orb_json_put_double(saver->out, "channel", i);
            save_state_in_place(saver, channel, orb_channel_state(saver->blank, 0).value);
            orb_json_close(saver->out);
        }
    }
    orb_json_close(saver->out);
    orb_json_close(saver->out);
}

// ---- Files ----

static bool begin_file(orb_saver *saver) {
    saver->setup = orb_world_get_def(saver->world);
    saver->out = orb_json_begin(&saver->setup.allocator);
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
        // No shot has this rate or duration, so both are always written.
        orb_timing loaded = {.duration = -1, .metres_per_unit = 1};
        orb_save_fields(&saver, orb_timing_table(), &shot->timing, &loaded);
    }
    save_each_node(&saver, save_node);
    save_blends(&saver);
    if (shot) {
        save_sequence_and_obstacles(&saver);
    }
    orb_json_fail(saver.out,
                  orb_world_create_blank(&saver.setup, &saver.blank, &saver.blank_camera));
    if (saver.out->status == ORB_OK) {
        save_state(&saver);
    }
    orb_world_destroy(saver.blank);
    return orb_json_end(saver.out, text);
}

orb_status orb_shot_save(const orb_shot *shot, orb_text *text) {
    return save_world(shot->world, shot, text);
}

orb_status orb_world_save(const orb_world *world, orb_text *text) {
    return save_world(world, NULL, text);
}

orb_status orb_component_save(const orb_world *world, orb_component component, orb_text *text) {
    const bool exists = component_info(world, component).type != NULL;
    orb_saver saver = {.world = world, .drops_nodes = true};
    if (!exists || !begin_file(&saver)) {
        return exists ? ORB_ERROR_OUT_OF_MEMORY : ORB_ERROR_STALE_HANDLE;
    }
    save_component(&saver, "component", component);
    save_rig_state(&saver, "state", component);
    return orb_json_end(saver.out, text);
}
