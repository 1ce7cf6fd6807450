// Carries poses between Godot's nodes and Orbital's.
//
// A node is given what its placing and aiming components made. Corrections and shake reach only the
// picture: read back in the next frame, they would add up.
#include "studio/studio.h"

#include <math.h>
#include <string.h>

// How far before the plane a 2D camera stands, unless a rig places it.
static const float flat_camera_distance = 10;

static const orb_vec3 into_screen = {0, 0, 1};
static const orb_vec3 unscaled = {1, 1, 1};

#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

// gcc copies a whole pose as two halves that overlap. The processor then stalls on reading it back,
// which took longer than all the calls into Godot.
static void copy_pose(orb_pose *to, const orb_pose *from) {
    to->position = from->position;
    to->rotation = from->rotation;
}

// Godot keeps a basis by rows. Going by way of orb_transform_matrix takes several times as long.
gd_transform_3d transform_of_pose(const orb_pose *pose, orb_vec3 scale) {
    const float x = pose->rotation.x, y = pose->rotation.y, z = pose->rotation.z,
                w = pose->rotation.w;
    return (gd_transform_3d){{{(1 - 2 * (y * y + z * z)) * scale.x, 2 * (x * y - z * w) * scale.y,
                               2 * (x * z + y * w) * scale.z},
                              {2 * (x * y + z * w) * scale.x, (1 - 2 * (x * x + z * z)) * scale.y,
                               2 * (y * z - x * w) * scale.z},
                              {2 * (x * z - y * w) * scale.x, 2 * (y * z + x * w) * scale.y,
                               (1 - 2 * (x * x + y * y)) * scale.z}},
                             pose->position};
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

static void read_basis(body *subject, const orb_vec3 rows[3]) {
    // Godot complains of a basis with no volume, which has no rotation either.
    const float volume = orb_vec3_dot(rows[0], orb_vec3_cross(rows[1], rows[2]));
    if (!isfinite(volume)) {
        subject->rotation.w = NAN;
        return;
    }
    if (volume != 0) {
        gd.basis_rotation((void *)rows, NULL, &subject->rotation, 0);
    } else if (isnan(subject->rotation.w)) {
        subject->rotation = orb_quat_identity();
    }
    if (subject->placed || subject->aimed) {
        gd.basis_scale((void *)rows, NULL, &subject->scale, 0);
    }
}

// Godot's own answer is a frame old for a node that does not interpolate, such as a head that the
// mouse turns, even if the body below it does.
static gd_transform_3d drawn_transform(gd_object node) {
    gd_transform_3d found;
    if (gd_test(gd.is_set_to_interpolate, node)) {
        gd.object_method_bind_ptrcall(gd.get_drawn_transform_3d, node, NULL, &found);
        return found;
    }
    gd.object_method_bind_ptrcall(gd.get_local_transform_3d, node, NULL, &found);
    gd_object parent = gd_get_node(gd.get_parent_3d, node);
    if (!parent) {
        return found;
    }
    const gd_transform_3d above = drawn_transform(parent);
    gd_transform_3d product = {.origin = gd_place(&above, found.origin)};
    for (size_t i = 0; i < 3; ++i) {
        product.rows[i] = orb_vec3_add(orb_vec3_add(orb_vec3_scale(found.rows[0], above.rows[i].x),
                                                    orb_vec3_scale(found.rows[1], above.rows[i].y)),
                                       orb_vec3_scale(found.rows[2], above.rows[i].z));
    }
    return product;
}

static inline orb_pose pose_3d(body *subject, gd_object node, bool as_drawn) {
    gd_transform_3d now;
    if (as_drawn) {
        now = drawn_transform(node);
    } else {
        gd.object_method_bind_ptrcall(gd.get_transform_3d, node, NULL, &now);
    }
    if (!subject->was_read || !SAME(now.rows, subject->transform.rows)) {
        read_basis(subject, now.rows);
    }
    subject->touched = subject->touched || !SAME(now, subject->transform);
    subject->transform = now;
    return (orb_pose){now.origin, subject->rotation};
}

static orb_pose present_pose(const studio *self, body *subject, gd_object node) {
    return self->flat ? pose_2d(subject, node) : pose_3d(subject, node, false);
}

// Null unless it can be read.
static gd_object node_of(const studio *self, const body *subject) {
    if (!subject->spatial) {
        return NULL;
    }
    // A node's parts leave the tree no later than it does, and then ask for a survey.
    if (subject->parts && !self->needs_survey) {
        return subject->object;
    }
    gd_object node = gd.object_get_instance_from_id(subject->id);
    return node && gd_test(gd.is_inside_tree, node) ? node : NULL;
}

void transforms_sample(studio *self, body *subject) {
    gd_object node = subject->placed || !subject->was_read ? NULL : node_of(self, subject);
    if (node && subject->sampled_tick != self->tick) {
        subject->sampled_tick = self->tick;
        subject->before_tick = subject->seen;
        subject->seen = present_pose(self, subject, node);
        subject->moved_in_tick = !SAME(subject->seen.position, subject->before_tick.position);
    }
}

bool transforms_check(studio *self, body *subject) {
    gd_object node = subject->placed || !subject->was_read ? NULL : node_of(self, subject);
    if (!node) {
        return false;
    }
    const orb_pose before = subject->seen;
    subject->seen = present_pose(self, subject, node);
    return !SAME(subject->seen, before);
}

static gd_transform_3d local_transform(const studio *self, gd_object node) {
    gd_transform_3d local = {0};
    gd.object_method_bind_ptrcall(
        self->flat ? gd.get_local_transform_2d : gd.get_local_transform_3d, node, NULL, &local);
    return local;
}

// Where Godot will draw it in this frame, which in 2D it cannot be asked.
static orb_pose drawn_pose_2d(body *subject, gd_object node, float fraction) {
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
    gd_object node = parent ? node_of(self, parent) : NULL;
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

static void give_pose(studio *self, body *subject, const orb_pose *pose) {
    const orb_transform transform = {pose->position, pose->rotation, unscaled};
    const bool broken = (subject->teleported ? orb_node_teleport : orb_node_set_transform)(
                            self->world, subject->node, &transform) != ORB_OK;
    if (broken && !subject->broken) {
        alert_users(self, subject);
    }
    copy_pose(&subject->given, pose);
    subject->broken = broken;
    subject->was_read = true;
    subject->teleported = subject->absent = false;
}

static void note_absence(studio *self, body *subject) {
    if (!gd.object_get_instance_from_id(subject->id)) {
        alert_users(self, subject);
        body_forget(self, subject);
    } else if (!subject->absent) {
        subject->absent = true;
        alert_users(self, subject);
    }
}

static void read_body(studio *self, body *subject, float fraction) {
    // Its rigs decide all of its pose.
    const bool is_decided = subject->placed && subject->aimed && subject->was_read && !gd.in_editor;
    if (is_decided && subject->camera && !subject->carried) {
        return;
    }
    gd_object node = node_of(self, subject);
    // Its parent in Godot may be carrying it too. Only a move by a script counts.
    if (node && is_decided && subject->carried) {
        const gd_transform_3d local = local_transform(self, node);
        if (SAME(local, subject->left_at)) {
            return;
        }
    }
    if (node && subject->carried) {
        subject->left_at = local_transform(self, node);
    }
    if (node && self->interpolates && !subject->placed && !subject->watcher) {
        subject->watcher = watcher_add(node);
    }
    orb_pose parent;
    if (!node) {
        note_absence(self, subject);
    } else if (subject->depth > 0 && read_parent(self, subject, &parent)) {
        const orb_quat inverse = orb_quat_inverse(parent.rotation);
        const orb_pose seen = subject->seen = present_pose(self, subject, node);
        give_pose(
            self, subject,
            &(orb_pose){orb_quat_rotate(inverse, orb_vec3_sub(seen.position, parent.position)),
                        orb_quat_mul(inverse, seen.rotation)});
    } else if (self->flat) {
        const orb_pose drawn = drawn_pose_2d(subject, node, fraction);
        give_pose(self, subject, &drawn);
    } else {
        const orb_pose drawn = pose_3d(subject, node, self->interpolates && !self->in_ticks);
        copy_pose(&subject->seen, &drawn);
        give_pose(self, subject, &drawn);
    }
}

void transforms_read(studio *self) {
    const double fraction = gd_get_float(gd.get_tick_fraction, gd.engine);
    self->interpolates =
        self->parts && !gd.in_editor &&
        gd_test(gd.tree_interpolates, gd_get_node(gd.get_tree, self->parts->object));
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
    orb_pose pose = {def.transform.position, def.transform.rotation}, parent;
    const bool moved = !SAME(def.transform.position, host->given.position);
    const bool turned = !SAME(def.transform.rotation, host->given.rotation);
    if (!(moved || turned) || (!host->touched && SAME(pose.position, host->written.position) &&
                               SAME(pose.rotation, host->written.rotation))) {
        return;
    }
    gd_object node = node_of(self, host);
    if (!node) {
        return;
    }
    host->touched = false;
    copy_pose(&host->given, &pose);
    copy_pose(&host->written, &pose);
    if (host->depth > 0 && read_parent(self, host, &parent)) {
        pose = (orb_pose){
            orb_vec3_add(parent.position, orb_quat_rotate(parent.rotation, pose.position)),
            orb_quat_mul(parent.rotation, pose.rotation)};
    }
    if (self->flat) {
        set_pose_2d(node, pose, moved, turned);
        return;
    }
    gd_transform_3d transform = transform_of_pose(&pose, host->scale);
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
                gd_object node = host->carried ? node_of(self, host) : NULL;
                if (node) {
                    host->left_at = local_transform(self, node);
                }
            }
        }
    }
}
