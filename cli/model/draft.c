#include "draft.h"

#include "../shots.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void draft_add(draft *shot, const char *format, ...) {
    const size_t longest_piece = 8192;
    if (shot->capacity - shot->size < longest_piece) {
        char *text = cli_allocate(shot->capacity = 2 * shot->capacity + longest_piece, 1);
        if (shot->text) {
            memcpy(text, shot->text, shot->size);
        }
        free(shot->text);
        shot->text = text;
    }
    va_list values;
    va_start(values, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    vsnprintf(shot->text + shot->size, longest_piece, format, values);
    va_end(values);
    shot->size += strlen(shot->text + shot->size);
}

double draft_rounded(double number, int digits) {
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, number);
    return strtod(text, NULL);
}

void draft_floats(draft *shot, const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.7g", (double)numbers[i] + 0.0);
        if (strtof(text, NULL) != numbers[i]) {
            snprintf(text, sizeof text, "%.9g", (double)numbers[i]);
        }
        draft_add(shot, "%s%s", i ? ", " : "[", text);
    }
    draft_add(shot, "]");
}

void draft_point(draft *shot, model_point point) {
    const float numbers[] = {(float)point.x, (float)point.y, (float)point.z};
    draft_floats(shot, numbers, CLI_COUNT(numbers));
}

void draft_bounds(draft *shot, model_point low, model_point high) {
    draft_add(shot, "\"bounds\": { \"min\": ");
    draft_point(shot, low);
    draft_add(shot, ", \"max\": ");
    draft_point(shot, high);
    draft_add(shot, " }");
}

static bool same_direction(orb_vec3 a, orb_vec3 b) { return orb_vec3_dot(a, b) == 1; }

static void draft_axes(draft *shot, const orb_axes *axes) {
    const orb_axes_preset presets[] = {ORB_AXES_GLTF, ORB_AXES_BLENDER};
    for (size_t i = 0; i < CLI_COUNT(presets); i++) {
        const orb_axes preset = orb_axes_from_preset(presets[i]);
        if (same_direction(preset.up, axes->up) && same_direction(preset.forward, axes->forward)) {
            draft_add(shot, "\"%s\"", orb_enum_name(orb_axes_preset_enum(), (int32_t)presets[i]));
            return;
        }
    }
    const orb_table *table = orb_axes_table();
    for (size_t i = 0; i < table->count; i++) {
        const void *vector = (const char *)axes + table->fields[i].offset;
        draft_add(shot, "%s \"%s\": ", i ? "," : "{", table->fields[i].name);
        draft_point(shot, point_from(*(const orb_vec3 *)vector));
    }
    draft_add(shot, " }");
}

void draft_begin(draft *shot, const model *loaded) {
    draft_add(shot, "{\n  \"orbital\": 2,\n  \"axes\": ");
    draft_axes(shot, &loaded->axes);
    draft_add(shot, ",\n  \"metres_per_unit\": %.7g,\n", loaded->metres_per_unit);
    const model_point origin = loaded->origin;
    if (point_length(origin) > 0) {
        draft_add(shot, "  \"origin\": [%.15g, %.15g, %.15g],\n", origin.x + 0.0, origin.y + 0.0,
                  origin.z + 0.0);
    }
}

// Jansson refuses text that is not UTF-8. Its other bytes are then all that can be trusted.
static void make_text(char *name) {
    json_t *string = json_string(name);
    for (char *c = name; !string && *c; c++) {
        *c = (char)((unsigned char)*c < 0x80 ? *c : '?');
    }
    json_decref(string);
}

draft_name draft_new_name(draft_names *names, const char *wanted) {
    enum { longest = 180 };
    size_t length = strlen(wanted) < longest ? strlen(wanted) : longest;
    while (length > 0 && ((unsigned char)wanted[length] & 0xC0U) == 0x80) {
        length--;
    }
    char name[longest + 32];
    snprintf(name, sizeof name, "%.*s%s", (int)length, wanted, length ? "" : "node");
    make_text(name);
    names->taken = names->taken ? names->taken : json_pack("{sn}", "any");
    length = strlen(name);
    for (unsigned number = 2; json_object_get(names->taken, name); number++) {
        snprintf(name + length, sizeof name - length, " %u", number);
    }
    json_object_set_new(names->taken, name, json_null());
    draft_name result = {{0}};
    json_t *string = json_string(name);
    json_dumpb(string, result.quoted, sizeof result.quoted - 1, JSON_ENCODE_ANY);
    json_decref(string);
    return result;
}

void draft_release_names(draft_names *names) { json_decref(names->taken); }

void draft_open_node(draft *shot, const draft_name *name) {
    draft_add(shot, "%s\n    {\n      \"name\": %s", shot->has_nodes ? "," : "", name->quoted);
    shot->has_nodes = true;
}

cli_status draft_write(const draft *shot, const model *loaded, cli_outputs *outputs,
                       const orb_bake_def *def) {
    cli_shot_job job = {.def = *def, .text = shot->text};
    outputs->shot = shot->text;
    return cli_bake_shot(&job, loaded->path, outputs);
}
