#include "cameras.h"

static void attach_plain(const stage *st, orb_node node, const char *type, orb_target target) {
    assert_ok(orb_component_create(st->world, node, type, NULL, 0, target, NULL));
}

orb_component component_on(const stage *st, orb_node node, const char *type) {
    orb_component found = {0};
    assert_ok(orb_component_find(st->world, node, type, &found));
    return found;
}

orb_box box_in_world(const stage *st, box b) {
    const orb_vec3 p = point_at(b.low, &st->axes), q = point_at(b.high, &st->axes);
    return (orb_box){{fminf(p.x, q.x), fminf(p.y, q.y), fminf(p.z, q.z)},
                     {fmaxf(p.x, q.x), fmaxf(p.y, q.y), fmaxf(p.z, q.z)}};
}

orb_quat facing(const stage *st, double yaw, double pitch, double roll) {
    return orb_rotation_from_angles(yaw * one_degree, degrees(pitch), degrees(roll), &st->axes);
}

orb_node add_node(const stage *st, orb_node parent, triple at, orb_quat rotation) {
    orb_node_def def = orb_node_defaults();
    def.authority = ORB_AUTHORITY_CONSTRAINT;
    def.parent = parent;
    def.transform.position = point_at(at, &st->axes);
    def.transform.rotation = rotation;
    orb_node node = {0};
    assert_ok(orb_node_create(st->world, &def, &node));
    return node;
}

orb_follow_def follow_def(const stage *st, const camera_plan *plan) {
    orb_follow_def def = orb_follow_defaults();
    def.offset = point_at(plan->offset, &st->axes);
    def.halflife = (float)plan->halflife;
    def.turn_halflife = (float)plan->turn_halflife;
    def.max_lag = plan->kind == camera_racing ? 1.5F : 0;
    def.frame = plan->kind == camera_racing      ? ORB_FOLLOW_HEADING
                : plan->kind == camera_lock_on   ? ORB_FOLLOW_TOWARD
                : plan->kind < forgetful_cameras ? ORB_FOLLOW_TARGET
                                                 : ORB_FOLLOW_WORLD;
    return def;
}

orb_orbit_def orbit_def(const camera_plan *plan) {
    orb_orbit_def def = orb_orbit_defaults();
    def.yaw = plan->yaw * one_degree;
    def.pitch = degrees(plan->pitch);
    def.distance = (float)plan->distance;
    return def;
}

static void attach_free_look(const stage *st, orb_node node, const camera_plan *plan,
                             orb_target subject) {
    orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
    def.orbit.yaw = plan->yaw * one_degree;
    def.orbit.pitch = degrees(plan->pitch);
    def.rings[0] = (orb_ring){-0.5F, 4};
    def.rings[1] = (orb_ring){1, 5};
    def.rings[2] = (orb_ring){4, 3};
    def.ring_count = 3;
    ATTACH(st, node, "dynamic-orbit", def, subject);
}

static void attach_track(const stage *st, orb_node node, orb_target subject) {
    const orb_vec3 points[] = {point_at((triple){-80, 4, -35}, &st->axes),
                               point_at((triple){0, 6, -36}, &st->axes),
                               point_at((triple){80, 4, -35}, &st->axes)};
    orb_track_def def = orb_track_defaults();
    def.points = points;
    def.point_count = 3;
    ATTACH(st, node, "track-rig", def, subject);
}

static void attach_slider(const stage *st, orb_node node, const camera_plan *plan,
                          orb_target subject) {
    orb_position_composer_def def = orb_position_composer_defaults();
    def.dead_zone = (orb_vec2){(float)plan->dead_zone, (float)plan->dead_zone};
    def.look_ahead = (orb_vec2){(float)plan->look_ahead, (float)plan->look_ahead};
    def.distance = (float)plan->distance;
    ATTACH(st, node, "position-composer", def, subject);
}

static void attach_rig(const stage *st, orb_node node, const camera_plan *plan,
                       orb_target subject) {
    const orb_orbit_def orbit = orbit_def(plan);
    orb_follow_def follow = follow_def(st, plan);
    switch (plan->kind) {
    case camera_orbit:
    case camera_on_group:
        ATTACH(st, node, "orbit-rig", orbit, subject);
        break;
    case camera_free_look:
        attach_free_look(st, node, plan, subject);
        break;
    case camera_leading:
        attach_plain(st, node, "leading-follow", subject);
        break;
    case camera_on_track:
        attach_track(st, node, subject);
        break;
    case camera_sliding:
    case camera_side_on:
        attach_slider(st, node, plan, subject);
        break;
    case camera_shoulder:
        follow.offset = vec3(0, 0, 0);
        ATTACH(st, node, "follow-rig", follow, subject);
        break;
    case camera_on_wall:
    case camera_locked_off:
        break;
    default:
        ATTACH(st, node, "follow-rig", follow, subject);
    }
    if (plan->kind == camera_lock_on) {
        assert_ok(orb_component_tie(st->world, component_on(st, node, "follow-rig"), "toward",
                                    st->actors[foe]));
    }
}

static void attach_aim(const stage *st, orb_node node, const camera_plan *plan,
                       orb_target subject) {
    orb_look_at_def look_at = orb_look_at_defaults();
    look_at.halflife = (float)plan->aim_halflife;
    orb_pan_tilt_def pan_tilt = orb_pan_tilt_defaults();
    pan_tilt.yaw = plan->yaw * one_degree;
    pan_tilt.pitch = degrees(plan->pitch);
    orb_composer_def composer = orb_composer_defaults();
    composer.screen = (orb_vec2){(float)plan->screen_right, (float)plan->screen_up};
    composer.dead_zone = (orb_vec2){0.05F, 0.05F};
    composer.hard_zone = (orb_vec2){0.5F, 0.5F};
    switch (plan->kind) {
    case camera_orbit:
    case camera_chase:
    case camera_on_wall:
    case camera_on_track:
    case camera_racing:
    case camera_on_group:
        ATTACH(st, node, "look-at", look_at, subject);
        break;
    case camera_first_person:
    case camera_shoulder:
        ATTACH(st, node, "pan-tilt", pan_tilt, orb_target_nothing());
        break;
    case camera_free_look:
    case camera_leading:
        ATTACH(st, node, "composer", composer, subject);
        break;
    case camera_lock_on:
        ATTACH(st, node, "composer", composer, orb_target_node(st->actors[foe]));
        break;
    default:
        break;
    }
}

static void attach_reference(const stage *st, orb_node node, const camera_plan *plan) {
    orb_reference_def def = orb_reference_defaults();
    def.mode = plan->frame == frame_of_subject_up ? ORB_REFERENCE_UP : ORB_REFERENCE_POSE;
    def.carries = st->scene->has_vehicle;
    if (def.carries || plan->frame != frame_of_world) {
        ATTACH(st, node, "reference", def,
               orb_target_node(st->actors[def.carries ? vehicle : plan->subject]));
    }
}

static orb_node add_shoulder(const stage *st, orb_node boom) {
    orb_axes of_boom = st->axes;
    of_boom.up = st->axes.camera_up;
    of_boom.forward = st->axes.camera_forward;
    orb_follow_def def = orb_follow_defaults();
    def.frame = ORB_FOLLOW_TARGET;
    def.offset = point_at(shoulder_offset, &of_boom);
    const orb_node node = add_node(st, boom, (triple){0}, orb_quat_identity());
    ATTACH(st, node, "follow-rig", def, orb_target_node(boom));
    return node;
}

orb_node add_bare_camera(const stage *st, const camera_plan *plan, int channel) {
    const orb_target subject =
        orb_target_node(plan->kind == camera_on_group ? st->group : st->actors[plan->subject]);
    orb_node node =
        add_node(st, orb_node_null(), plan->offset, facing(st, plan->yaw, plan->pitch, 0));
    attach_rig(st, node, plan, subject);
    attach_aim(st, node, plan, subject);
    attach_reference(st, node, plan);
    if (plan->kind == camera_on_group) {
        attach_plain(st, node, "framing", subject);
    } else if (plan->kind == camera_shoulder) {
        node = add_shoulder(st, node);
    }
    orb_camera_def def = orb_camera_defaults();
    def.channel = (uint32_t)channel;
    def.sleep = plan->sleeps;
    if (plan->kind == camera_isometric || plan->kind == camera_side_on) {
        def.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
        def.lens.ortho_height = (float)plan->fov / 5;
    } else {
        def.lens.fov = degrees(plan->fov);
    }
    ATTACH(st, node, "camera", def, orb_target_nothing());
    return node;
}

void attach_room(const stage *st, orb_node node, const camera_plan *plan) {
    const orb_box room = box_in_world(st, st->scene->room);
    orb_confiner_def def = orb_confiner_defaults();
    def.rooms = &room;
    def.room_count = 1;
    def.plane = plan->kind == camera_side_on ? ORB_CONFINE_FACING : ORB_CONFINE_GROUND;
    ATTACH(st, node, "confiner", def, orb_target_nothing());
}

void add_finished_camera(stage *st, int index) {
    const camera_plan *plan = &st->scene->cameras[index];
    const orb_node node = st->cameras[index] = add_bare_camera(st, plan, 0);
    if (plan->has_room) {
        attach_room(st, node, plan);
    }
    if (st->scene->has_wall) {
        orb_collision_def def = orb_collision_defaults();
        def.radius = (float)wall_clearance;
        def.halflife = (float)wall_halflife;
        ATTACH(st, node, "collision", def, orb_target_nothing());
    }
    if (plan->shake > 0) {
        orb_shake_def def = orb_shake_defaults();
        def.amplitude = (float)plan->shake;
        def.angle = degrees(plan->shake_angle);
        def.seed = (uint32_t)index;
        def.trauma = st->kind == stage_whole ? 1 : 0;
        ATTACH(st, node, "shake", def, orb_target_nothing());
    }
    if (plan->snaps) {
        orb_pixel_snap_def def = orb_pixel_snap_defaults();
        def.pixels_per_unit = (float)(1 / pixel);
        ATTACH(st, node, "pixel-snap", def, orb_target_nothing());
    }
}
