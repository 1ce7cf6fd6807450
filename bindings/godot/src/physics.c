// Answers Orbital's casts with Godot's 3D physics.
//
// A world has one caster, which is not told whose cast it is. So each node that may cast gets one
// more component, which runs just before the others and notes that it is this node's turn.
#include "studio.h"

typedef struct queries {
    variant ray, sweep, sphere;
    gd_object space;
    orb_node prepared_for;
    bool prepared;
} queries;

typedef struct asker_def {
    studio *studio;
    orb_node host;
} asker_def;

static const orb_table *asker_table(void) {
    static const orb_table table = {.name = "asker", .size = sizeof(asker_def)};
    return &table;
}

static bool note_asker(void *rig, const orb_step *step, orb_step_result *result) {
    (void)step, (void)result;
    const asker_def *asker = rig;
    asker->studio->asker = asker->host;
    return true;
}

static const orb_component_type asker_type = {.name = "godot-asker",
                                              .stage = ORB_STAGE_CORRECT,
                                              .order = INT32_MIN,
                                              .settings = asker_table,
                                              .apply = note_asker};

void physics_mark(studio *self, body *host, bool casts) {
    const bool is_marked = host->asker.generation != 0;
    if (casts && !is_marked && self->queries) {
        const asker_def def = {self, host->node};
        orb_component_create(self->world, host->node, asker_type.name, &def, sizeof def,
                             orb_target_nothing(), &host->asker);
    } else if (!casts && is_marked) {
        orb_component_destroy(self->world, host->asker);
        host->asker = (orb_component){0};
    }
}

static void set(variant *object, const char *setter, variant value) {
    gd_drop(gd_send(object, setter, &value, 1));
}

// The target may be the body itself, or a node on it, such as its head.
static void leave_out(studio *self, body *target, void *excluded) {
    (void)self;
    gd_object node = gd.object_get_instance_from_id(target->id);
    while (node && !gd_is(node, "CollisionObject3D")) {
        node = gd_parent(node);
    }
    if (node) {
        gd_append(excluded, gd_ask(node, "get_rid"));
    }
}

static void prepare(studio *self) {
    queries *asked = self->queries;
    const body *hosts[] = {body_of(self, self->asker), NULL, NULL};
    const body *camera = hosts[0];
    // A director casts for the camera that is live, and through a blend for the one before too.
    for (const part *each = self->directors; each; each = each->director->next) {
        if (orb_node_equal(each->host, self->asker)) {
            camera = hosts[1] = body_of(self, each->director->live_node);
            hosts[2] = body_of(self, each->director->previous_node);
        }
    }
    variant excluded = gd_empty(GD_TYPE(ARRAY));
    for (size_t i = 0; i < COUNT_OF(hosts); ++i) {
        if (hosts[i]) {
            bodies_visit_targets(self, hosts[i], leave_out, &excluded);
        }
    }
    const uint32_t mask = camera && camera->camera ? camera->camera->collision_mask : 1;
    variant *both[] = {&asked->ray, &asked->sweep};
    for (size_t i = 0; i < COUNT_OF(both); ++i) {
        set(both[i], "set_exclude", gd_copy(&excluded));
        set(both[i], "set_collision_mask", gd_int(mask));
    }
    gd_drop(excluded);
    if (!asked->prepared) {
        asked->space = gd_to_object(
            gd_ask(gd.object_get_instance_from_id(self->godot_world), "get_direct_space_state"));
    }
    asked->prepared = true;
    asked->prepared_for = self->asker;
}

static float cast_ray(queries *asked, orb_vec3 from, orb_vec3 to) {
    set(&asked->ray, "set_from", gd_vec3(from));
    set(&asked->ray, "set_to", gd_vec3(to));
    variant hit = gd_call(asked->space, "intersect_ray", GD_ARGS(gd_copy(&asked->ray)));
    orb_vec3 point = to;
    gd_unwrap(gd_send(&hit, "get", GD_ARGS(gd_text("position"))), GD_TYPE(VECTOR3), &point);
    gd_drop(hit);
    const float length = orb_vec3_length(orb_vec3_sub(to, from));
    return length > 0 ? orb_vec3_length(orb_vec3_sub(point, from)) / length : 1;
}

static void place_sphere(queries *asked, orb_vec3 from, orb_vec3 motion) {
    const gd_transform_3d transform = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, from};
    set(&asked->sweep, "set_transform", gd_wrap(GD_TYPE(TRANSFORM3D), &transform));
    set(&asked->sweep, "set_motion", gd_vec3(motion));
}

// The first touch lies between the two fractions that it gives.
static void sweep(queries *asked, orb_vec3 from, orb_vec3 to, float fractions[2]) {
    place_sphere(asked, from, orb_vec3_sub(to, from));
    const variant found = gd_call(asked->space, "cast_motion", GD_ARGS(gd_copy(&asked->sweep)));
    fractions[0] = (float)gd_to_number(gd_item(&found, 0));
    fractions[1] = (float)gd_to_number(gd_item(&found, 1));
    gd_drop(found);
}

static float cast_sphere(queries *asked, orb_vec3 from, orb_vec3 to, float radius) {
    set(&asked->sphere, "set_radius", gd_float(radius));
    // A sweep passes through whatever it starts in.
    place_sphere(asked, from, (orb_vec3){0, 0, 0});
    variant touched =
        gd_call(asked->space, "intersect_shape", GD_ARGS(gd_copy(&asked->sweep), gd_int(1)));
    const bool starts_inside = gd_length(&touched) > 0;
    gd_drop(touched);
    if (starts_inside) {
        return 0;
    }
    float rough[2], fine[2];
    sweep(asked, from, to, rough);
    if (rough[0] >= 1) {
        return 1;
    }
    // A sweep is good to 1 part in 256, in which a camera would slide along a wall by visible
    // steps.
    sweep(asked, orb_vec3_lerp(from, to, rough[0]), orb_vec3_lerp(from, to, rough[1]), fine);
    return fine[0] < 1 ? rough[0] + fine[0] * (rough[1] - rough[0]) : rough[0];
}

static float cast(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    studio *self = context;
    queries *asked = self->queries;
    if (!asked->prepared || !orb_node_equal(asked->prepared_for, self->asker)) {
        prepare(self);
    }
    if (!asked->space) {
        return 1;
    }
    return radius > 0 ? cast_sphere(asked, from, to, radius) : cast_ray(asked, from, to);
}

void physics_begin_frame(studio *self) {
    if (self->queries) {
        self->queries->prepared = false;
    }
}

void physics_open(studio *self) {
    if (self->flat) {
        return;
    }
    queries *asked = self->queries = gd_resize(NULL, 0, 1, sizeof *asked);
    asked->ray = gd_new("PhysicsRayQueryParameters3D");
    asked->sweep = gd_new("PhysicsShapeQueryParameters3D");
    asked->sphere = gd_new("SphereShape3D");
    set(&asked->ray, "set_hit_from_inside", gd_bool(true));
    set(&asked->sweep, "set_shape", gd_copy(&asked->sphere));
    orb_world_register_type(self->world, &asker_type);
    orb_world_set_caster(self->world, &(orb_caster){.cast = cast, .context = self});
}

void physics_close(studio *self) {
    if (self->queries) {
        gd_drop(self->queries->ray);
        gd_drop(self->queries->sweep);
        gd_drop(self->queries->sphere);
        gd_free(self->queries);
    }
}
