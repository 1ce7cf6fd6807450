// Answers Orbital's casts with Godot's 3D physics.
#include "studio/studio.h"

// The nodes that a cast is for. Their targets do not block it.
typedef struct askers {
    orb_node node;     // its collision mask is used
    orb_node director; // if it shows `node`
    orb_node previous; // the camera that the director is blending from
} askers;

typedef struct queries {
    variant ray, sweep, sphere;
    gd_object space;
    askers prepared_for;
    bool prepared;
} queries;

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

variant physics_bodies_under(gd_object node) {
    const char *kind = "CollisionObject3D";
    variant found =
        gd_is(node, "Node")
            ? gd_call(node, "find_children",
                      GD_ARGS(gd_text("*"), gd_text(kind), gd_bool(true), gd_bool(false)))
            : gd_empty(GD_TYPE(ARRAY));
    if (gd_is(node, kind)) {
        gd_append(&found, gd_ref(node));
    }
    return found;
}

// The bodies that the camera is told to ignore, and the vehicle or the hero that it rides in.
static void leave_out_for_camera(const part *camera, variant *excluded) {
    for (gd_object node = camera->object; node; node = gd_parent(node)) {
        if (gd_is(node, "CollisionObject3D") && !gd_is(node, "StaticBody3D")) {
            gd_append(excluded, gd_ask(node, "get_rid"));
        }
    }
    for (size_t i = 0; i < camera->tie_count; ++i) {
        variant found = physics_bodies_under(
            camera->ties[i].is_item ? gd.object_get_instance_from_id(camera->ties[i].id) : NULL);
        for (size_t j = 0, count = gd_length(&found); j < count; ++j) {
            gd_append(excluded, gd_ask(gd_to_object(gd_item(&found, j)), "get_rid"));
        }
        gd_drop(found);
    }
}

// The review casts outside a step, where the world has no casting node.
static askers find_askers(const studio *self) {
    const orb_node casting = orb_world_casting_node(self->world);
    askers found = {orb_node_exists(self->world, casting) ? casting : self->reviewed_camera};
    for (const part *each = self->directors; each; each = each->director->next) {
        orb_channel_output output;
        if (part_is_linked(each) &&
            orb_world_get_output(self->world, each->director->channel, &output) == ORB_OK &&
            orb_node_equal(output.live, found.node)) {
            found.director = each->host;
            found.previous = output.blending ? output.previous : orb_node_null();
        }
    }
    return found;
}

static bool askers_equal(askers a, askers b) {
    return orb_node_equal(a.node, b.node) && orb_node_equal(a.director, b.director) &&
           orb_node_equal(a.previous, b.previous);
}

static void prepare(studio *self, askers who) {
    queries *asked = self->queries;
    const body *camera = body_of(self, who.node);
    const body *hosts[] = {camera, body_of(self, who.director), body_of(self, who.previous)};
    variant excluded = gd_empty(GD_TYPE(ARRAY));
    for (size_t i = 0; i < COUNT_OF(hosts); ++i) {
        if (hosts[i]) {
            bodies_visit_targets(self, hosts[i], leave_out, &excluded);
        }
        if (hosts[i] && hosts[i]->camera) {
            leave_out_for_camera(hosts[i]->camera, &excluded);
        }
    }
    const uint32_t mask =
        camera && camera->camera ? (uint32_t)(int64_t)camera->camera->collision_mask : 1;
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
    asked->prepared_for = who;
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
    // The first picture comes before the first tick, and the thread knows the walls only after it.
    if (self->in_ticks && !gd_test(gd.is_in_tick, gd.engine)) {
        self->landing_ticks = 2;
        return 1;
    }
    const askers who = find_askers(self);
    if (!asked->prepared || !askers_equal(asked->prepared_for, who)) {
        prepare(self, who);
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
