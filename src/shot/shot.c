// Loading, rewinding and destroying a shot, and loading a single component.
#include "shot/read/reader.h"

#include "math/memory.h"
#include "rigs/volume.h"

orb_load_def orb_load_defaults(void) { return (orb_load_def){.needs_camera = true}; }

ORB_DEFAULTS_WRITER(load, orb_load_def)

const orb_table *orb_load_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(orb_load_def, needs_camera, BOOL),
                                        .help = "Whether a shot with no camera is refused."}};
    static const orb_table table = {ORB_TABLE("load", orb_load_def, fields),
                                    .defaults = write_load_defaults};
    return &table;
}

void orb_load_set_report(orb_load_def *def, const char *name,
                         void (*report)(void *context, const orb_diagnostic *diagnostic),
                         void *context) {
    def->name = name;
    def->report = report;
    def->context = context;
}

void orb_shot_empty(orb_shot *shot) {
    const orb_allocator *allocator = &shot->allocator;
    orb_world_destroy(shot->world);
    for (uint32_t i = 0; i < shot->track_count; ++i) {
        orb_release(allocator, shot->tracks[i].keys, shot->tracks[i].capacity, sizeof(orb_key));
    }
    orb_release(allocator, shot->tracks, shot->track_capacity, sizeof *shot->tracks);
    orb_release(allocator, shot->first_track, (size_t)shot->node_end + 1, sizeof(uint32_t));
    orb_release(allocator, shot->jumps, shot->jump_capacity, sizeof *shot->jumps);
    orb_release(allocator, shot->cues, shot->cue_count, sizeof *shot->cues);
    if (shot->obstacles) {
        orb_release(allocator, shot->obstacles, 1, obstacles_size(shot->obstacles->scene.count));
    }
    orb_release(allocator, shot->scratch, shot->scratch_size, 1);
}

void orb_shot_destroy(orb_shot *shot) {
    if (!shot) {
        return;
    }
    const orb_allocator allocator = shot->allocator;
    orb_shot_empty(shot);
    orb_release(&allocator, shot->origin.document.root, shot->origin.document.size, 1);
    orb_release(&allocator, shot->origin.types, shot->origin.type_count,
                sizeof(orb_component_type *));
    orb_release(&allocator, shot, 1, sizeof *shot);
}

static orb_status parse(const void *bytes, size_t size, const orb_load_def *def,
                        const orb_allocator *allocator, orb_json_document *document) {
    orb_json_fault fault;
    const orb_status status = orb_json_parse(bytes, size, allocator, document, &fault);
    if (status == ORB_ERROR_BAD_FILE) {
        orb_report_file(def, &fault);
    }
    return status;
}

static orb_status keep_types(orb_shot *shot, const orb_load_def *def) {
    orb_shot_origin *origin = &shot->origin;
    origin->type_count = def->type_count;
    origin->types = orb_allocate(&shot->allocator, def->type_count, sizeof(orb_component_type *));
    for (size_t i = 0; origin->types && i < def->type_count; ++i) {
        origin->types[i] = def->types[i];
    }
    return origin->types ? ORB_OK : ORB_ERROR_OUT_OF_MEMORY;
}

orb_status orb_shot_load(const void *bytes, size_t size, const orb_load_def *def, orb_shot **shot) {
    const orb_load_def settings = def ? *def : orb_load_defaults();
    orb_shot *made = orb_allocate(&settings.allocator, 1, sizeof *made);
    if (!made) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    made->allocator = settings.allocator;
    orb_status status = keep_types(made, &settings);
    if (status == ORB_OK) {
        status = parse(bytes, size, &settings, &made->allocator, &made->origin.document);
    }
    status = status == ORB_OK ? orb_read_shot(made, &settings) : status;
    if (status != ORB_OK) {
        orb_shot_destroy(made);
        return status;
    }
    orb_shot_own_world(made);
    *shot = made;
    return ORB_OK;
}

orb_status orb_shot_rewind(orb_shot *shot) {
    orb_shot fresh = {.allocator = shot->allocator, .origin = shot->origin};
    const orb_status status = orb_read_shot(&fresh, &(orb_load_def){0});
    orb_shot_empty(status == ORB_OK ? shot : &fresh);
    if (status == ORB_OK) {
        *shot = fresh;
        orb_shot_own_world(shot);
    }
    return status;
}

orb_world *orb_shot_world(const orb_shot *shot) { return shot->world; }
double orb_shot_fps(const orb_shot *shot) { return shot->timing.fps; }
double orb_shot_duration(const orb_shot *shot) { return shot->timing.duration; }
double orb_shot_time(const orb_shot *shot) { return shot->time; }

// ---- A component alone ----

// Null, with nothing left in the world, unless all is well.
static orb_component read_lone_component(orb_reader *reader, const orb_json *root) {
    const orb_json *json = orb_require(reader, root, "component");
    const orb_json *state = orb_json_member(root, "state");
    const orb_component made =
        json ? orb_read_component(reader, json, orb_node_null()) : (orb_component){0};
    if (made.index != 0 && state && reader->status == ORB_OK) {
        enter_key(reader, "state");
        orb_read_rig_state(reader, state, made);
        leave(reader);
    }
    if (made.index != 0 && reader->status != ORB_OK) {
        orb_component_destroy(reader->world, made);
        return (orb_component){0};
    }
    return made;
}

orb_status orb_component_load(orb_world *world, orb_node host, const void *bytes, size_t size,
                              const orb_load_def *def, orb_component *component) {
    static const char *const keys[] = {"orbital", "component", "state", NULL};
    if (!is_null_node(host) && !orb_node_exists(world, host)) {
        return ORB_ERROR_STALE_HANDLE;
    }
    const orb_load_def settings = def ? *def : orb_load_defaults();
    orb_json_document document = {0};
    orb_reader reader = {
        .def = &settings, .world = world, .setup = orb_world_get_def(world), .resumes = true};
    reader.status = parse(bytes, size, &settings, &reader.setup.allocator, &document);
    orb_component made = {0};
    if (reader.status == ORB_OK && orb_read_version(&reader, document.root)) {
        orb_expect_object(&reader, document.root, NULL, keys);
        made = read_lone_component(&reader, document.root);
    }
    // Read detached first, so that a fault leaves the host alone. Attaching it resets its state.
    if (made.index != 0) {
        const orb_json *state = orb_json_member(document.root, "state");
        reader.status = orb_component_attach(world, made, host);
        if (reader.status != ORB_OK) {
            orb_component_destroy(world, made);
        } else if (state) {
            orb_read_rig_state(&reader, state, made);
        }
        if (reader.status == ORB_OK && component) {
            *component = made;
        }
    }
    orb_reader_release(&reader, &reader.setup.allocator);
    orb_release(&reader.setup.allocator, document.root, document.size, 1);
    return reader.status;
}

double orb_shot_metres_per_unit(const orb_shot *shot) { return shot->timing.metres_per_unit; }

void orb_shot_get_origin(const orb_shot *shot, double origin[3]) {
    memcpy(origin, shot->timing.origin, sizeof shot->timing.origin);
}

orb_status orb_shot_get_obstacle(const orb_shot *shot, size_t index, orb_vec3 *low, orb_vec3 *high,
                                 float *radius) {
    if (index >= shot->obstacles->scene.count) {
        return ORB_ERROR_NOT_FOUND;
    }
    const orb_volume *obstacle = &shot->obstacles->items[index];
    *low = volume_box(obstacle).min;
    *high = volume_box(obstacle).max;
    *radius = obstacle->radius;
    return ORB_OK;
}

orb_quat orb_shot_obstacle_rotation(const orb_shot *shot, size_t index) {
    const orb_volume *items = shot->obstacles->items;
    return index < shot->obstacles->scene.count && volume_is_turned(&items[index])
               ? orb_quat_ensure_unit(items[index].rotation)
               : quat_identity();
}
