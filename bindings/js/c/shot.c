// The glue of shot files: loading, reading the world, baking, and describing the tables.
#include "shot/shot.h"

#include "glue.h"

#include <orbital/bake.h>
#include <stdlib.h>
#include <string.h>

// What a call has to say that is too long for the results: a file, or diagnostics.
static struct {
    char *bytes;
    size_t size, capacity;
    bool failed;
} web_output;

static bool write_output(void *context, const void *bytes, size_t size) {
    (void)context;
    // Half of all that a module can address, so that doubling cannot overflow.
    const size_t most = (size_t)1 << 30U;
    web_output.failed = web_output.failed || size > most - web_output.size;
    if (!web_output.failed && web_output.size + size > web_output.capacity) {
        const size_t capacity = web_output.size + size + web_output.capacity / 2;
        char *larger = realloc(web_output.bytes, capacity);
        web_output.failed = !larger;
        if (larger) {
            web_output.bytes = larger;
            web_output.capacity = capacity;
        }
    }
    if (!web_output.failed && size != 0) {
        memcpy(web_output.bytes + web_output.size, bytes, size);
        web_output.size += size;
    }
    return !web_output.failed;
}

// Lists the output's address and size, and leaves it to the caller to free.
WEB_EXPORT(orb_status, web_take_output)(void) {
    const bool failed = web_output.failed;
    web_results[0] = web_address(web_output.bytes);
    web_results[1] = (double)web_output.size;
    memset(&web_output, 0, sizeof web_output);
    return failed ? ORB_ERROR_OUT_OF_MEMORY : ORB_OK;
}

// Three numbers and six terminated strings, in the order of src/shot-module.ts.
static void write_diagnostic(void *context, const orb_diagnostic *fault) {
    const uint32_t numbers[] = {fault->is_warning, fault->line, fault->column};
    const char *const texts[] = {fault->message, fault->node,  fault->component,
                                 fault->field,   fault->cause, fault->nearest};
    write_output(context, numbers, sizeof numbers);
    for (size_t i = 0; i < ORB_COUNT(texts); ++i) {
        write_output(context, texts[i], strlen(texts[i]) + 1);
    }
}

// Lists the shot, and leaves the diagnostics in the output.
WEB_EXPORT(orb_status, web_shot_load)(const void *bytes, size_t size, const char *name) {
    orb_load_def def = orb_load_defaults();
    def.name = name[0] ? name : NULL;
    def.report = write_diagnostic;
    orb_shot *shot = NULL;
    const orb_status status = orb_shot_load(bytes, size, &def, &shot);
    web_results[0] = web_address(shot);
    return status;
}

// In all that follows, `axes` are those of the results, or null for the shot's own.

static orb_view convert_view(const orb_shot *shot, orb_view view, const orb_axes *axes) {
    const orb_axes own = orb_world_get_def(orb_shot_world(shot)).axes;
    if (axes && memcmp(axes, &own, sizeof own) != 0) {
        view.pose = orb_axes_convert_pose(view.pose, &own, axes);
        view.pivot.point = orb_axes_convert_point(view.pivot.point, &own, axes);
    }
    return view;
}

static const char *name_of(const orb_world *world, orb_node node) {
    orb_node_def def;
    return orb_node_get_def(world, node, &def) == ORB_OK ? def.name : NULL;
}

// Lists the frame, and writes the live and the previous camera's name, or null.
WEB_EXPORT(orb_status, web_shot_frame)
(const orb_shot *shot, uint32_t channel, const orb_axes *axes, const char **names) {
    const orb_world *world = orb_shot_world(shot);
    orb_channel_output output;
    const orb_status status = orb_world_get_output(world, channel, &output);
    if (status != ORB_OK && status != ORB_ERROR_NO_CAMERA) {
        return status;
    }
    const orb_view view = convert_view(shot, output.view, axes);
    web_list_frame(&view, output.events, output.blending, output.progress);
    names[0] = name_of(world, output.live);
    names[1] = name_of(world, output.previous);
    return ORB_OK;
}

// Lists it as a view.
WEB_EXPORT(orb_status, web_shot_pose)
(const orb_shot *shot, const char *name, const orb_axes *axes) {
    const orb_world *world = orb_shot_world(shot);
    orb_node node;
    orb_view view = orb_view_defaults();
    orb_status status = orb_node_find(world, name, &node);
    status = status == ORB_OK ? orb_node_get_pose(world, node, &view.pose) : status;
    view = convert_view(shot, view, axes);
    web_list_view(web_results, &view);
    return status;
}

// Leaves terminated names in the output.
WEB_EXPORT(void, web_shot_names)(const orb_shot *shot, bool cameras_only) {
    const orb_world *world = orb_shot_world(shot);
    orb_node node = orb_node_next(world, (orb_node){0, 0});
    for (const char *name; (name = name_of(world, node)); node = orb_node_next(world, node)) {
        orb_component camera;
        if (!cameras_only || orb_component_find(world, node, "camera", &camera) == ORB_OK) {
            write_output(NULL, name, strlen(name) + 1);
        }
    }
}

// Lists an obstacle's two corners and its radius. False past the last.
WEB_EXPORT(bool, web_shot_obstacle)(const orb_shot *shot, size_t index, const orb_axes *axes) {
    if (index >= shot->obstacles->scene.count) {
        return false;
    }
    const orb_axes own = orb_world_get_def(orb_shot_world(shot)).axes;
    const orb_clip_obstacle *obstacle = &shot->obstacles->items[index];
    const orb_vec3 a = axes ? orb_axes_convert_point(obstacle->min, &own, axes) : obstacle->min;
    const orb_vec3 b = axes ? orb_axes_convert_point(obstacle->max, &own, axes) : obstacle->max;
    const double numbers[] = {float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z),
                              float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z),
                              obstacle->radius};
    memcpy(web_results, numbers, sizeof numbers);
    return true;
}

static void write_message(void *context, const orb_diagnostic *warning) {
    write_output(context, warning->message, strlen(warning->message) + 1);
}

// Plays the shot to its end. Leaves the file in the output, and after it terminated warnings. Lists
// the file's size.
WEB_EXPORT(orb_status, web_shot_bake)
(orb_shot *shot, int32_t format, double fps, uint32_t channel, const char *node,
 const char *title) {
    orb_bake_def def = orb_bake_defaults();
    def.fps = fps == 0 ? -1 : fps;
    def.channel = channel;
    orb_bake *bake = NULL;
    orb_status status = orb_bake_create(shot, node, node ? node : title, &def, &bake);
    const char *name = orb_enum_name(orb_bake_format_enum(), format);
    status = status == ORB_OK ? orb_bake_add_output(bake, name, write_output, NULL) : status;
    for (size_t i = 0; status == ORB_OK && i < orb_bake_frame_count(bake); ++i) {
        status = orb_bake_step(bake);
    }
    web_results[0] = (double)web_output.size;
    if (status == ORB_OK) {
        const orb_diagnostic dropped = {.message = orb_bake_output_warning(bake, 0)};
        if (dropped.message) {
            write_message(NULL, &dropped);
        }
        orb_bake_report(bake, &(orb_load_def){.report = write_message});
    }
    orb_bake_destroy(bake);
    return status;
}

// Lists the name and help of one of Orbital's component types, and returns its table. Null past the
// last.
WEB_EXPORT(const orb_table *, web_component_type)(size_t index) {
    orb_world *world = NULL;
    if (orb_world_create(NULL, &world) != ORB_OK) {
        return NULL;
    }
    const orb_component_type *type = orb_world_type_at(world, index);
    orb_world_destroy(world);
    if (!type) {
        return NULL;
    }
    web_results[0] = web_address(type->name);
    web_results[1] = web_address(type->help);
    return type->settings();
}

WEB_EXPORT(size_t, web_table_size)(const orb_table *table) { return table->size; }

// Lists what web_field does not.
WEB_EXPORT(void, web_field_details)(const orb_field *field) {
    const bool ranged = field->minimum != 0 || field->maximum != 0;
    const bool from_zero = (field->flags & (ORB_FLAG_POSITIVE | ORB_FLAG_NOT_NEGATIVE)) ||
                           field->type == ORB_FIELD_UINT;
    const double least = ranged ? field->minimum : -(double)INFINITY;
    web_results[0] = web_address(field->help);
    web_results[1] = field->unit;
    web_results[2] = from_zero ? double_max(least, 0) : least;
    web_results[3] = ranged ? field->maximum : (double)INFINITY;
    web_results[4] = field->flags & ORB_FLAG_LIVE;
    web_results[5] = field->flags & ORB_FLAG_LIST;
    web_results[6] = field->flags & ORB_FLAG_TARGET;
}
