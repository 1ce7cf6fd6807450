// The nodes of Godot's that have one in Orbital, which is named after the id of Godot's.
#include "studio/studio.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct id_name {
    char text[17];
} id_name;

static id_name name_of(gd_id id) {
    id_name name;
    snprintf(name.text, sizeof name.text, "%" PRIx64, id);
    return name;
}

body *body_of(const studio *self, orb_node node) {
    body *found = node.index < self->body_end ? &self->bodies[node.index] : NULL;
    return found && found->id != 0 && orb_node_equal(found->node, node) ? found : NULL;
}

body *body_find(const studio *self, gd_id id) {
    orb_node node;
    return orb_node_find(self->world, name_of(id).text, &node) == ORB_OK ? body_of(self, node)
                                                                         : NULL;
}

orb_node body_acquire(studio *self, gd_object object) {
    const gd_id id = gd_id_of(object);
    body *found = body_find(self, id);
    if (!found) {
        const id_name name = name_of(id);
        orb_node_def def = orb_node_defaults();
        def.name = name.text;
        orb_node node;
        orb_node_create(self->world, &def, &node);
        if (node.index >= self->body_end) {
            const uint32_t end = node.index + node.index / 4 + 8;
            self->bodies = gd_resize(self->bodies, self->body_end, end, sizeof(body));
            self->body_end = end;
        }
        found = &self->bodies[node.index];
        *found = (body){id,
                        object,
                        node,
                        .spatial = gd_is(object, self->flat ? "Node2D" : "Node3D"),
                        .rotation = orb_quat_identity(),
                        .scale = {1, 1, 1}};
        self->needs_survey = true;
    }
    ++found->users;
    return found->node;
}

static void set_parent(studio *self, body *child, orb_node parent) {
    if (!orb_node_equal(child->parent, parent) &&
        orb_node_set_parent(self->world, child->node, parent) == ORB_OK) {
        child->parent = parent;
        child->was_read = false;
    }
}

void body_forget(studio *self, body *gone) {
    // Orbital would destroy its descendants with it.
    for (uint32_t i = 0; gone->has_children && i < self->body_end; ++i) {
        if (orb_node_equal(self->bodies[i].parent, gone->node)) {
            set_parent(self, &self->bodies[i], orb_node_null());
        }
    }
    gd_tell(gd.object_get_instance_from_id(gone->watcher), "queue_free", NULL, 0);
    orb_node_destroy(self->world, gone->node);
    *gone = (body){0};
    self->stale = self->needs_survey = true;
}

void body_release(studio *self, orb_node node) {
    body *found = body_of(self, node);
    if (found && --found->users == 0) {
        body_forget(self, found);
    }
}

const body *body_followed_by(const studio *self, const part *component) {
    const part *askers[] = {component, part_of(gd_parent(component->object))};
    for (size_t i = 0; i < COUNT_OF(askers) && askers[i]; ++i) {
        const tie *target = part_find_tie(askers[i], "target");
        if (target && body_of(self, target->node)) {
            return body_of(self, target->node);
        }
    }
    return NULL;
}

void bodies_visit_targets(studio *self, const body *host, body_visitor *visit, void *context) {
    for (const part *each = host->parts; each; each = each->next_on_host) {
        for (size_t i = 0; i < each->tie_count; ++i) {
            body *target = body_of(self, each->ties[i].node);
            if (target) {
                visit(self, target, context);
                bodies_visit_targets(self, target, visit, context);
            }
        }
    }
    const body *parent = body_of(self, host->parent);
    if (parent) {
        bodies_visit_targets(self, parent, visit, context);
    }
}

// ---- The survey ----

static void survey_parts(studio *self, body *host) {
    const bool was_moved = host->placed || host->aimed;
    host->placed = host->aimed = host->carried = false;
    for (const part *each = host->parts; each; each = each->next_on_host) {
        if (each->of->role != role_component) {
            continue;
        }
        const int32_t stage = orb_type_describe(each->of->type, ORB_FACT_STAGE);
        const bool runs = !orb_type_describe(each->of->type, ORB_FACT_NEEDS_TARGET) ||
                          body_followed_by(self, each);
        const bool places = stage == ORB_STAGE_PLACE || stage == ORB_STAGE_SLIDE;
        host->carried = host->carried || (runs && part_is(each, "reference"));
        host->placed = host->placed || host->carried || (runs && places);
        host->aimed = host->aimed || host->carried || (runs && stage == ORB_STAGE_AIM);
    }
    if (!was_moved && (host->placed || host->aimed)) {
        host->was_read = false;
        stop_interpolating(gd.object_get_instance_from_id(host->id));
    }
}

// A node below one that rigs move has to move with it within the step, or it would trail by a
// frame.
static void find_parent(studio *self, body *child) {
    const body *found = NULL;
    gd_object node = gd.object_get_instance_from_id(child->id);
    const char *spatial = self->flat ? "Node2D" : "Node3D";
    while (!found && gd_is(node, spatial) && !gd_to_bool(gd_ask(node, "is_set_as_top_level"))) {
        node = gd_parent(node);
        found = body_find(self, gd_id_of(node));
        found = found && (found->placed || found->aimed) ? found : NULL;
    }
    set_parent(self, child, found ? found->node : orb_node_null());
}

// Collision on a camera that looks at nothing keeps the line to the boom that it hangs from.
static void give_collision_a_subject(studio *self, body *host) {
    part *collision = NULL;
    bool has_subject = false;
    for (part *each = host->parts; each; each = each->next_on_host) {
        collision = part_is(each, "collision") ? each : collision;
        const int32_t stage =
            each->of->type ? orb_type_describe(each->of->type, ORB_FACT_STAGE) : 0;
        const bool watches = each->of->role == role_camera || each == collision ||
                             (stage >= ORB_STAGE_PLACE && stage <= ORB_STAGE_ZOOM);
        const tie *target = part_find_tie(each, "target");
        has_subject = has_subject || each->director || (watches && target && target->id != 0);
    }
    host->lacks_subject = collision && !has_subject && !body_of(self, host->parent);
    const tie *own = collision ? part_find_tie(collision, "target") : NULL;
    if (collision && !(own && own->id != 0)) {
        orb_component_tie(self->world, collision->component, "target",
                          has_subject ? orb_node_null() : host->parent);
    }
    if (host->lacks_subject && !self->flat && self->stepping) {
        part_warn(collision, no_subject);
    }
}

void bodies_survey(studio *self) {
    for (uint32_t i = 0; i < self->body_end; ++i) {
        self->bodies[i].parts = self->bodies[i].camera = NULL;
        self->bodies[i].has_children = false;
    }
    self->watched = NULL;
    for (part *each = self->parts; each; each = each->next) {
        if (each->of->shapes || each->of->table == orb_rule_table() || part_is(each, "shake") ||
            part_is(each, "track-rig")) {
            each->next_watched = self->watched;
            self->watched = each;
        }
        body *host = part_is_linked(each) ? body_of(self, each->host) : NULL;
        if (host) {
            each->next_on_host = host->parts;
            host->parts = each;
            host->camera = each->of->role == role_camera ? each : host->camera;
        }
    }
    for (uint32_t i = 0; i < self->body_end; ++i) {
        if (self->bodies[i].id != 0) {
            survey_parts(self, &self->bodies[i]);
        }
    }
    for (uint32_t i = 0; i < self->body_end; ++i) {
        if (self->bodies[i].spatial) {
            find_parent(self, &self->bodies[i]);
            give_collision_a_subject(self, &self->bodies[i]);
        }
    }
    self->max_depth = 0;
    for (uint32_t i = 0; i < self->body_end; ++i) {
        body *each = &self->bodies[i];
        each->depth = 0;
        for (body *above = body_of(self, each->parent); above;
             above = body_of(self, above->parent)) {
            above->has_children = true;
            ++each->depth;
        }
        self->max_depth = each->depth > self->max_depth ? each->depth : self->max_depth;
    }
}
