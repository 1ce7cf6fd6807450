// Errors and warnings that name their node.
#include "part/part.h"

#include <stdio.h>
#include <string.h>

// FNV-1a
uint32_t message_hash(const char *message) {
    uint32_t hash = 2166136261U;
    for (; message && *message; ++message) {
        hash = (hash ^ (unsigned char)*message) * 16777619U;
    }
    return hash;
}

static void say_once(part *self, const char *message, GDExtensionInterfacePrintError print) {
    const uint32_t hash = message_hash(message);
    for (size_t i = 0; i < COUNT_OF(self->said); ++i) {
        if (self->said[i] == hash) {
            return;
        }
    }
    memmove(self->said + 1, self->said, sizeof self->said - sizeof hash);
    self->said[0] = hash;

    char place[message_size], line[4 * message_size];
    const bool in_tree =
        self->of->role != role_preset && gd_test(gd.is_inside_tree, self->object) && !gd.in_editor;
    gd_to_text(gd_ask(self->object, in_tree ? "get_path" : "get_name"), place, sizeof place);
    snprintf(line, sizeof line, "%s \"%s\": %s", self->of->base.name, place, message);
    print(line, self->of->base.name, "addons/orbital", 0, false);
}

void part_refuse(part *self, const char *subject, const char *cause) {
    char message[2 * message_size];
    snprintf(message, sizeof message, "%s %s.", subject, cause);
    say_once(self, message, gd.print_error);
}

void part_warn(part *self, const char *message) {
    if (!gd.in_editor) {
        say_once(self, message, gd.print_warning);
    }
}

const char *property_name_of(const part *self, const char *path, char buffer[name_size]) {
    for (const property *row = self->of->properties; row; row = row->next) {
        const size_t length = strlen(row->path);
        if (strncmp(path, row->path, length) != 0) {
            continue;
        }
        if (path[length] == '\0') {
            return row->name;
        }
        const char *member = strstr(path, "].");
        if (path[length] == '[' && member && row->holds == holds_items) {
            char item[name_size];
            snprintf(buffer, name_size, "%.24s_%.*s/%.24s", list_item_name(row, item),
                     (int)(member - path) - (int)length - 1, path + length + 1, member + 2);
            return buffer;
        }
    }
    return path;
}
