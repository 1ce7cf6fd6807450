// A part's edits and ties.
#include "part/part.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

part *part_of(gd_object object) {
    return object ? gd.object_get_instance_binding(object, gd.library, NULL) : NULL;
}

bool part_is(const part *self, const char *type) {
    return self->of->type && strcmp(orb_type_name(self->of->type), type) == 0;
}

const property *part_row(const part *self, const char *path) {
    const property *row = self->of->properties;
    while (row && strcmp(row->path, path) != 0) {
        row = row->next;
    }
    return row;
}

void part_touch(part *self) {
    self->stale = true;
    if (self->studio_is_stale) {
        *self->studio_is_stale = true;
    }
}

void part_begin_edit(part *self, bool live) {
    part_pull(self);
    self->edited = true;
    ++self->revision;
    self->needs_anew = self->needs_anew || !live;
    part_touch(self);
}

tie *part_find_tie(const part *self, const char *path) {
    for (size_t i = 0; i < self->tie_count; ++i) {
        if (strcmp(self->ties[i].path, path) == 0) {
            return &self->ties[i];
        }
    }
    return NULL;
}

void part_set_tie(part *self, const char *path, gd_object node, bool is_followed) {
    tie *found = part_find_tie(self, path);
    if (!found) {
        self->ties = gd_resize(self->ties, self->tie_count, self->tie_count + 1, sizeof(tie));
        found = &self->ties[self->tie_count++];
        snprintf(found->path, sizeof found->path, "%s", path);
        found->is_followed = is_followed;
    }
    if (found->id != gd_id_of(node)) {
        found->id = gd_id_of(node);
        part_touch(self);
    }
}

gd_object part_get_tie(const part *self, const char *path) {
    const tie *found = part_find_tie(self, path);
    return found ? gd.object_get_instance_from_id(found->id) : NULL;
}

void part_clear_ties(part *self, const char *path, uint32_t first) {
    const size_t length = strlen(path);
    for (size_t i = 0; i < self->tie_count; ++i) {
        const char *at = self->ties[i].path;
        if (strncmp(at, path, length) == 0 && at[length] == '[' &&
            strtoul(at + length + 1, NULL, 10) >= first) {
            self->ties[i].id = 0;
            self->ties[i].is_item = false;
        }
    }
}

bool part_is_linked(const part *self) { return self->component.generation != 0; }

void part_pull(part *self) {
    // The editor must save what was typed, whatever the rig has made of it.
    if (!part_is_linked(self) || self->edited || self->of->role == role_director || gd.in_editor) {
        return;
    }
    // Framing changes none, and in 2D it is given more than its settings.
    for (const property *row = part_is(self, "framing") ? NULL : self->of->properties; row;
         row = row->next) {
        double numbers[4];
        const size_t width = (size_t)orb_field_describe(row->field, ORB_FACT_WIDTH);
        const int flags = (int)orb_field_describe(row->field, ORB_FACT_FLAGS);
        if (row->holds == holds_value && flags & ORB_FLAG_LIVE &&
            orb_component_get_field(self->world, self->component, row->path, numbers, width) ==
                ORB_OK) {
            orb_settings_set_field(self->settings, row->path, numbers, width);
        }
    }
}

void part_follow_preset(part *self) {
    const part *preset = part_of(gd_object_in(&self->preset));
    if (!preset || preset->revision == self->preset_revision) {
        return;
    }
    self->preset_revision = preset->revision;
    part_begin_edit(self, true);
    for (const property *row = self->of->properties; row; row = row->next) {
        double numbers[4];
        const size_t width = (size_t)orb_field_describe(row->field, ORB_FACT_WIDTH);
        orb_settings_get_field(preset->settings, row->path, numbers, width);
        orb_settings_set_field(self->settings, row->path, numbers, width);
        self->chosen |= row->bit;
    }
}
