// Carries poses between Godot's nodes and Orbital's.
//
// A node is given what its placing and aiming components made. Corrections and shake reach only the
// picture: read back in the next frame, they would add up.
#include "studio.h"

#include <math.h>
#include <string.h>

// How far before the plane a 2D camera stands, unless a rig places it.
static const float flat_camera_distance = 10;

static const orb_vec3 into_screen = {0, 0, 1};
static const orb_vec3 unscaled = {1, 1, 1};

#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

gd_transform_3d transform_of_pose(orb_pose pose, orb_vec3 scale) {
    const orb_mat4 matrix =
        orb_transform_matrix((orb_transform){pose.position, pose.rotation, scale});
    const float *m = matrix.m;
    return (gd_transform_3d){{{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}},
                             pose.position};
}

void set_pose_2d(gd_object node, orb_pose pose, bool position, bool rotation) {
    if (position) {
        const orb_vec2 point = {pose.position.x, pose.position.y};
        gd.object_method_bind_ptrcall(gd.set_position_2d, node, (const void *[]){&point}, NULL);
    }
    if (rotation) {
        const orb_vec3 down = orb_quat_rotate(pose.rotation, (orb_vec3){0, 1, 0});
        const double angle = orb_atan2(-down.x, down.y);
        gd.object_method_bind_ptrcall(gd.set_rotation_2d, node, (const void *[]){&angle}, NULL);
    }
}

void stop_interpolating(gd_object node) {
    const int64_t interpolation_off = 2;
    if (!gd.in_editor) {
        gd_tell(node, "set_physics_interpolation_mode", GD_ARGS(gd_int(interpolation_off)));
    }
}

// ---- Reading ----

// By its y axis, so that a sprite that is flipped to face left does not count as upside down.
static orb_pose pose_2d(body *subject, gd_object node) {
    gd_transform_2d plane;
    gd.object_method_bind_ptrcall(gd.get_transform_2d, node, NULL, &plane);
    const gd_transform_3d now = {{{plane.y.x, plane.y.y, 0}}, {plane.origin.x, plane.origin.y, 0}};
    subject->touched = subject->touched || !SAME(now, subject->transform);
    subject->transform = now;
    return (orb_pose){{plane.origin.x, plane.origin.y, subject->camera ? -flat_camera_distance : 0},
                      orb_quat_from_axis_angle(into_screen, orb_atan2(-plane.y.x, plane.y.y))};
}

static orb_pose pose_3d(body *subject, gd_object node, GDExtensionMethodBindPtr getter) {
    gd_transform_3d now;
    gd.object_method_bind_ptrcall(getter, node, NULL, &now);
    if (!subject->was_read || !SAME(now.rows, subject->transform.rows)) {
        // Godot complains of a basis with no volume, which has no rotation either.
        const float volume = orb_vec3_dot(now.rows[0], orb_vec3_cross(now.rows[1], now.rows[2]));
        if (!isfinite(volume)) {
            return (orb_pose){.position.x = NAN};
        }
        if (volume != 0) {
            gd.basis_rotation(now.rows, NULL, &subject->rotation, 0);
        }
        if (subject->placed || subject->aimed) {
            gd.basis_scale(now.rows, NULL, &subject->scale, 0);
        }
    }
    subject->touched = subject->touched || !SAME(now, subject->transform);
    subject->transform = now;
    return (orb_pose){now.origin, subject->rotation};
}

static orb_pose present_pose(const studio *self, body *subject, gd_object node) {
    return self->flat ? pose_2d(subject, node) : pose_3d(subject, node, gd.get_transform_3d);
}

// Null unless it can be read.
static gd_object node_of(const body *subject) {
    gd_object node = subject->spatial ? gd.object_get_instance_from_id(subject->id) : NULL;
    return node && gd_test(gd.is_inside_tree, node) ? node : NULL;
}

void transforms_sample(studio *self, body *subject) {
    gd_object node = subject->placed || !subject->was_read ? NULL : node_of(subject);
    if (node && subject->sampled_tick != self->tick) {
        subject->sampled_tick = self->tick;
        subject->before_tick = subject->seen;
        subject->seen = present_pose(self, subject, node);
        subject->moved_in_tick = !SAME(subject->seen.position, subject->before_tick.position);
    }
}

// Where Godot will draw it in this frame. In 2D it cannot be asked.
static orb_pose drawn_pose(const studio *self, body *subject, gd_object node, float fraction) {
    if (!self->flat) {
        subject->seen = pose_3d(subject, node, gd.get_drawn_transform_3d);
        return subject->seen;
    }
    subject->seen = pose_2d(subject, node);
    if (!subject->was_read || subject->teleported || subject->broken) {
        subject->before_tick = subject->seen;
    }
    if (subject->placed || !gd_test(gd.is_interpolated, node)) {
        return subject->seen;
    }
    return (orb_pose){
        orb_vec3_lerp(subject->before_tick.position, subject->seen.position, fraction),
        orb_quat_slerp(subject->before_tick.rotation, subject->seen.rotation, fraction)};
}

// False if the parent cannot be read.
static bool read_parent(const studio *self, const body *child, orb_pose *pose) {
    const body *parent = body_of(self, child->parent);
    gd_object node = parent ? node_of(parent) : NULL;
    if (node) {
        body unchanged = *parent;
        *pose = present_pose(self, &unchanged, node);
    }
    return node != NULL;
}

// Has each part that depends on the body look for what is wrong with it.
static void alert_users(studio *self, const body *subject) {
    for (part *each = self->parts; each; each = each->next) {
        bool uses = each == subject->camera;
        for (size_t i = 0; i < each->tie_count; ++i) {
            uses = uses || each->ties[i].id == subject->id;
        }
        if (uses) {
            part_touch(each);
        }
    }
}

static void read_body(studio *self, body *subject, float fraction) {
    // Its rigs decide all of its pose.
    if (subject->camera && subject->placed && subject->aimed && subject->was_read &&
        !gd.in_editor) {
        return;
    }
    gd_object node = node_of(subject);
    if (!node) {
        if (!gd.object_get_instance_from_id(subject->id)) {
            alert_users(self, subject);
            body_forget(self, subject);
        }
        return;
    }
    orb_pose pose, parent;
    if (subject->depth > 0 && read_parent(self, subject, &parent)) {
        const orb_quat inverse = orb_quat_inverse(parent.rotation);
        pose = subject->seen = present_pose(self, subject, node);
        pose = (orb_pose){orb_quat_rotate(inverse, orb_vec3_sub(pose.position, parent.position)),
                          orb_quat_mul(inverse, pose.rotation)};
    } else {
        pose = drawn_pose(self, subject, node, fraction);
    }
    const orb_transform transform = {pose.position, pose.rotation, unscaled};
    const bool broken = (subject->teleported ? orb_node_teleport : orb_node_set_transform)(
                            self->world, subject->node, &transform) != ORB_OK;
    if (broken && !subject->broken) {
        alert_users(self, subject);
    }
    subject->given = pose;
    subject->broken = broken;
    subject->was_read = true;
    subject->teleported = false;
}

void transforms_read(studio *self) {
    const double fraction =
        gd_to_number(gd_ask(gd_singleton("Engine"), "get_physics_interpolation_fraction"));
    for (uint32_t i = 0; i < self->body_end; ++i) {
        if (self->bodies[i].spatial) {
            read_body(self, &self->bodies[i], (float)fraction);
        }
    }
}

// ---- Writing ----

static void write_body(const studio *self, body *host) {
    orb_node_def def;
    orb_node_get_def(self->world, host->node, &def);
    const orb_pose local = {def.transform.position, def.transform.rotation};
    const bool moved = !SAME(local.position, host->given.position);
    const bool turned = !SAME(local.rotation, host->given.rotation);
    // Writing what is there already would keep the editor redrawing.
    if (!(moved || turned) || (!host->touched && SAME(local, host->written))) {
        return;
    }
    host->touched = false;
    host->written = host->given = local;
    gd_object node = gd.object_get_instance_from_id(host->id);
    orb_pose pose = local, parent;
    if (host->depth > 0 && read_parent(self, host, &parent)) {
        pose = (orb_pose){
            orb_vec3_add(parent.position, orb_quat_rotate(parent.rotation, local.position)),
            orb_quat_mul(parent.rotation, local.rotation)};
    }
    if (self->flat) {
        set_pose_2d(node, pose, moved, turned);
        return;
    }
    gd_transform_3d transform = transform_of_pose(pose, host->scale);
    if (!host->placed) {
        // What was read is where it is drawn, which may be between two ticks.
        gd_transform_3d present;
        gd.object_method_bind_ptrcall(gd.get_transform_3d, node, NULL, &present);
        transform.origin = present.origin;
    }
    gd.object_method_bind_ptrcall(gd.set_transform_3d, node, (const void *[]){&transform}, NULL);
}

void transforms_write(studio *self) {
    for (uint32_t depth = 0; depth <= self->max_depth; ++depth) {
        for (uint32_t i = 0; i < self->body_end; ++i) {
            body *host = &self->bodies[i];
            if ((host->placed || host->aimed) && host->depth == depth) {
                write_body(self, host);
            }
        }
    }
}
