// What is wrong with a part, as a message in a game and as a warning sign in the editor.
#include "studio/studio.h"

#include <stdio.h>

const char *const no_subject =
    "It has nothing to keep in sight, and does nothing. Set its target, or its camera's.";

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

static const char *problem_in_2d(const part *self) {
    if (part_is(self, "collision") || part_is(self, "clear-shot")) {
        return "It needs 3D physics, and sees no walls in 2D. To keep a 2D camera in a room, use "
               "an OrbitalConfiner.";
    }
    const char *const spatial[] = {"orbit-rig", "dynamic-orbit", "third-person", "leading-follow",
                                   "look-at",   "composer",      "pan-tilt"};
    for (size_t i = 0; i < COUNT_OF(spatial); ++i) {
        if (part_is(self, spatial[i])) {
            return "It works in depth, which 2D does not show. Use an OrbitalPositionComposer or "
                   "an OrbitalFollowRig.";
        }
    }
    return NULL;
}

static bool has_target(const part *component) {
    const part *above = part_of(gd_parent(component->object));
    return part_get_tie(component, "target") || (above && part_get_tie(above, "target"));
}

static const char *ignored_problem(const part *camera) {
    for (size_t i = 0; i < camera->tie_count; ++i) {
        gd_object node =
            camera->ties[i].is_item ? gd.object_get_instance_from_id(camera->ties[i].id) : NULL;
        variant found = physics_bodies_under(node);
        const bool lacks_body = node && gd_length(&found) == 0;
        gd_drop(found);
        if (lacks_body) {
            return "ignored_bodies has an item that is no physics body, nor above one. For a "
                   "GridMap or CSG, use collision_mask.";
        }
    }
    return NULL;
}

static const char *lack(const part *self) {
    switch (self->of->role) {
    case role_component:
        return orb_type_describe(self->of->type, ORB_FACT_NEEDS_TARGET) && !has_target(self)
                   ? "It has no target, and does nothing without one. Set its own, or its camera's."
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
    const char *problem = self->studio->flat              ? problem_in_2d(self)
                          : self->of->role == role_camera ? ignored_problem(self)
                                                          : NULL;
    if (gd.in_editor && self->director) {
        problem = real_camera_problem(self);
    }
    if (!problem && gd.in_editor && part_is(self, "collision") && host && host->lacks_subject) {
        problem = no_subject;
    }
    return problem ? problem : lack(self);
}
