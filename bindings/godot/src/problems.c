// What is wrong with a part, as a message in a game and as a warning sign in the editor.
#include "studio.h"

#include <stdio.h>
#include <string.h>

// FNV-1a
static uint32_t hash_of(const char *message) {
    uint32_t hash = 2166136261U;
    for (; message && *message; ++message) {
        hash = (hash ^ (unsigned char)*message) * 16777619U;
    }
    return hash;
}

static void say_once(part *self, const char *message, GDExtensionInterfacePrintError print) {
    const uint32_t hash = hash_of(message);
    for (size_t i = 0; i < COUNT_OF(self->said); ++i) {
        if (self->said[i] == hash) {
            return;
        }
    }
    memmove(self->said + 1, self->said, sizeof self->said - sizeof hash);
    self->said[0] = hash;

    char place[message_size], line[4 * message_size];
    const bool in_tree = gd_test(gd.is_inside_tree, self->object) && !gd.in_editor;
    gd_to_text(gd_ask(self->object, in_tree ? "get_path" : "get_name"), place, sizeof place);
    snprintf(line, sizeof line, "%s \"%s\": %s", self->of->name, place, message);
    print(line, self->of->name, "addons/orbital", 0, false);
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

static const char *component_misplacement(const part *self, gd_object parent) {
    const part *above = part_of(parent);
    const int32_t stage = orb_type_describe(self->of->type, ORB_FACT_STAGE);
    const bool moves =
        stage == ORB_STAGE_FIRST || (stage >= ORB_STAGE_PLACE && stage <= ORB_STAGE_SLIDE);
    if (above && above->of->role == role_camera) {
        return NULL;
    }
    if (moves) {
        return gd_is(parent, "Node3D") || gd_is(parent, "Node2D")
                   ? NULL
                   : "It moves its parent, which must be an OrbitalCamera3D, an OrbitalCamera2D, "
                     "or another Node3D or Node2D.";
    }
    if (stage == ORB_STAGE_CHOICE) {
        return "Its parent must be an OrbitalCamera3D or an OrbitalCamera2D.";
    }
    return above && above->director
               ? NULL
               : "Its parent must be an OrbitalCamera3D or an OrbitalCamera2D, or a director.";
}

const char *part_misplacement(const part *self) {
    gd_object parent = gd_parent(self->object);
    const part *above = part_of(parent);
    switch (self->of->role) {
    case role_component:
        return component_misplacement(self, parent);
    case role_director:
        if (self->of->flat) {
            return gd_is(parent, "Camera2D") ? NULL : "Its parent must be the Camera2D to drive.";
        }
        return gd_is(parent, "Camera3D") ? NULL : "Its parent must be the Camera3D to drive.";
    case role_rule:
        return above && above->director
                   ? NULL
                   : "Its parent must be an OrbitalDirector3D or an OrbitalDirector2D.";
    default:
        return NULL;
    }
}

static const char *tie_problem(const part *self, const tie *named) {
    gd_object object = gd.object_get_instance_from_id(named->id);
    const bool flat = self->studio->flat;
    if (self->of->role == role_rule) {
        const part *camera = part_of(object);
        if (object && !(camera && camera->of->role == role_camera && camera->of->flat == flat)) {
            return flat ? "must be an OrbitalCamera2D" : "must be an OrbitalCamera3D";
        }
        return NULL;
    }
    if (named->id == 0 || !named->is_followed) {
        return NULL;
    }
    if (!object) {
        return "was freed";
    }
    if (!gd_is(object, flat ? "Node2D" : "Node3D")) {
        return flat ? "must be a Node2D" : "must be a Node3D";
    }
    if (!gd_test(gd.is_inside_tree, object)) {
        return "is not in the tree";
    }
    const body *followed = body_of(self->studio, named->node);
    return followed && followed->broken ? "has a transform that is not finite" : NULL;
}

static bool has_camera(const part *self) {
    for (const part *other = self->studio->parts; other; other = other->next) {
        if (other->of->role == role_camera && part_channel(other) == part_channel(self)) {
            return true;
        }
    }
    return false;
}

// The settings of Godot's camera that would move the picture from where the director puts it.
static const char *camera_2d_problem(gd_object camera) {
    if (gd_to_number(gd_ask(camera, "get_anchor_mode")) == 0) {
        return "Set the Camera2D's anchor_mode to Drag Center, or the picture is off centre.";
    }
    if (gd_to_bool(gd_ask(camera, "is_position_smoothing_enabled"))) {
        return "Turn off the Camera2D's position smoothing, or the picture trails its rigs. Use "
               "a component's halflife instead.";
    }
    return gd_to_bool(gd_ask(camera, "is_drag_horizontal_enabled")) ||
                   gd_to_bool(gd_ask(camera, "is_drag_vertical_enabled"))
               ? "Turn off the Camera2D's drag, or the picture trails its rigs. Use an "
                 "OrbitalPositionComposer's dead_zone instead."
               : NULL;
}

static const char *problem_in_2d(const part *self) {
    if (self->director) {
        return camera_2d_problem(gd_parent(self->object));
    }
    const char *type = self->of->type ? orb_type_name(self->of->type) : "";
    return strcmp(type, "collision") == 0 || strcmp(type, "clear-shot") == 0
               ? "It needs 3D physics, and sees no walls in 2D. To keep a 2D camera in a room, use "
                 "an OrbitalConfiner."
               : NULL;
}

static const char *lack(const part *self) {
    switch (self->of->role) {
    case role_component:
        return orb_type_describe(self->of->type, ORB_FACT_NEEDS_TARGET) &&
                       !part_get_tie(self, "target")
                   ? "It has no target, and does nothing without one."
                   : NULL;
    case role_rule:
        return gd.in_editor && !part_get_tie(self, "from") && !part_get_tie(self, "to")
                   ? "Set from, to, or both. The director has the rule for all other changes."
                   : NULL;
    // A game may add these later.
    case role_camera:
        return gd.in_editor && !studio_director(self->studio, part_channel(self))
                   ? "No director in this scene has its channel. Add one under the real camera."
                   : NULL;
    default:
        return gd.in_editor && !has_camera(self)
                   ? "No Orbital camera in this scene has its channel."
                   : NULL;
    }
}

const char *part_problem(const part *self, char buffer[message_size]) {
    if (!self->studio) {
        return part_misplacement(self);
    }
    if (!self->enabled) {
        return NULL;
    }
    if (self->fault[0]) {
        return self->fault;
    }
    for (size_t i = 0; i < self->tie_count; ++i) {
        const char *cause = tie_problem(self, &self->ties[i]);
        if (cause) {
            char name[name_size];
            snprintf(buffer, message_size, "%s %s.",
                     property_name_of(self, self->ties[i].path, name), cause);
            return buffer;
        }
    }
    const body *host = body_of(self->studio, self->host);
    if (host && host->broken && host->camera == self) {
        return "Its transform is not finite.";
    }
    const char *problem = self->studio->flat ? problem_in_2d(self) : NULL;
    return problem ? problem : lack(self);
}

void part_watch_problem(part *self) {
    char buffer[message_size];
    const uint32_t hash = hash_of(part_problem(self, buffer));
    if (hash != self->shown_problem) {
        self->shown_problem = hash;
        gd_tell(self->object, "update_configuration_warnings", NULL, 0);
    }
}
