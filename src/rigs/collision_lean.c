#include "rigs/collision_lean.h"

static const float spare_lean = 3 * ORB_PI / 180; // beyond the least that should clear a wall

// The lean toward the point at that distance along the last step's line.
static orb_vec2 lean_to_last_line(const orb_collision *rig, const orb_arm *arm, float distance) {
    const float length = orb_vec3_length(rig->last_offset);
    const orb_vec3 point = vec3_add_scaled(rig->last_start, orb_vec3_normalize(rig->last_offset),
                                           float_clamp(distance, length / 10, length));
    return orb_arm_lean_toward(arm, vec3_sub(point, arm->start));
}

// Whether the camera can move there from its last position, and see its subject. A ray is enough
// for the sight test, so a door frame that grazes the arm causes no pop.
static bool can_stand_at(const orb_collision *rig, orb_arm *arm, orb_vec2 lean, float share) {
    const orb_vec3 eye = eye_at(arm, lean, share);
    const bool sees = arm->casts_rays ? orb_arm_room(arm, arm->start, lean) >= share
                                      : orb_arm_cast(arm, arm->start, eye, 0) == 1;
    if (!sees) {
        return false;
    }
    // If something such as a moving door touches the last position, only the new one must be clear.
    const float clear = orb_arm_cast(arm, collision_last_eye(rig), eye, arm->radius);
    return clear == 1 || (clear == 0 && orb_arm_can_cast(arm, 1 + 1) &&
                          orb_arm_cast(arm, eye, collision_last_eye(rig), arm->radius) > 0);
}

// The share for this step, pulling in fast enough to reach `room` before the lean reaches `most`.
static float hurried_share(const orb_arm *arm, const orb_collision *last, float room, orb_vec2 lean,
                           float most, float dt) {
    const float growth = float_max(lean_used(arm, lean) - lean_used(arm, last->lean), 0);
    const float left = most - lean_used(arm, lean);
    const float part = left > 0.02F * most ? growth / (growth + 0.7F * left) : 1;
    return last->share - float_min(part * (last->share - room), hurried_speed_in * dt);
}

static bool try_lean(orb_collision *rig, orb_arm *arm, orb_vec2 lean, float share) {
    if (!orb_arm_can_cast(arm, 2 + 1)) {
        return false;
    }
    rig->pressed = vec2_equal(lean, (orb_vec2){0, 0}) ? 0 : 1;
    rig->lean = lean;
    share = float_min(share, rig->share);
    const bool can_stand = can_stand_at(rig, arm, lean, share);
    rig->share = can_stand ? share : rig->share;
    return can_stand;
}

// The lean that takes the camera's sphere past a wall at that share of the arm.
static float lean_to_pass(const orb_arm *arm, float room) {
    return arm->radius > 0 ? arm->radius / (room * arm->length + arm->radius) : 0;
}

// The arm has hardly moved, so if it is blocked, the obstacle moved. Try staying put, then leaning
// further the same way, then the other way.
static bool stay_or_dodge(orb_collision *rig, const orb_collision *last, orb_arm *arm, float room,
                          float most, float dt) {
    const float dodge = float_max(usual_lean_rate * dt, spare_lean);
    const float turns[] = {0, dodge, dodge + lean_to_pass(arm, room), -dodge};
    for (size_t i = 0; i < (dt > 0 ? ORB_COUNT(turns) : 1); ++i) {
        const float yaw = last->lean.x + (last->lean.x < 0 ? -turns[i] : turns[i]);
        const orb_vec2 lean = lean_within(arm, (orb_vec2){yaw, last->lean.y}, most);
        if (try_lean(rig, arm, lean, hurried_share(arm, last, room, lean, most, dt))) {
            return true;
        }
    }
    rig->lean = last->lean;
    return false;
}

// The last step's line was clear, so leaning toward it at the wall's distance usually clears too.
// Try a gentle lean that way, then the full one, then a wider one if the camera itself is passing
// the wall.
bool orb_lean_off_wall(orb_collision *rig, const orb_collision *last, orb_arm *arm, float room,
                       float most, float dt) {
    const float wall = room * arm->length + arm->radius;
    orb_vec2 hold = lean_to_last_line(rig, arm, wall);
    if (fabsf(hold.x - rig->lean.x) > fabsf(hold.y - rig->lean.y) + snapping_gap) {
        hold.y = last->lean.y; // walls are mostly upright
    }
    const float apart = lean_between(last->lean, hold);
    if (apart <= snapping_gap || dt == 0) {
        return stay_or_dodge(rig, last, arm, room, most, dt);
    }
    const orb_vec2 gentle =
        lean_within(arm, lean_toward(last->lean, hold, usual_lean_rate * dt), most);
    const orb_vec2 whole =
        lean_within(arm, vec2_lerp(last->lean, hold, 1 + spare_lean / 2 / apart), most);
    const orb_vec2 wide =
        lean_within(arm, vec2_lerp(last->lean, hold, 1 + lean_to_pass(arm, room) / apart), most);
    const bool is_passing =
        (last->share - hurried_speed_in * dt) * arm->length < wall + 2 * arm->radius;
    return try_lean(rig, arm, gentle,
                    hurried_share(arm, last, room, lean_within(arm, hold, most), most, dt)) ||
           try_lean(rig, arm, whole, hurried_share(arm, last, room, whole, most, dt)) ||
           (is_passing && try_lean(rig, arm, wide, hurried_share(arm, last, room, wide, most, dt)));
}

float orb_room_past_graze(const orb_collision *rig, orb_arm *arm, float room) {
    if (arm->casts_rays || room >= rig->share || !orb_arm_can_cast(arm, 2 + 2)) {
        return room;
    }
    const float middle = (room + rig->share) / 2;
    const orb_vec3 from = eye_at(arm, rig->lean, middle);
    const float clear =
        orb_arm_cast(arm, arm->start, from, 0) == 1
            ? orb_arm_cast(arm, from, eye_at(arm, rig->lean, rig->share), arm->radius)
            : 0;
    return clear > 0 ? float_lerp(middle, rig->share, clear) : room;
}

// A flick of the stick can carry the camera right through a pillar, and a pop can cut its corner.
// If so, pull in along the last step's line, to in front of the pillar.
bool orb_keep_from_crossing(orb_collision *rig, orb_arm *arm, float most) {
    const orb_vec3 from = collision_last_eye(rig);
    const orb_vec3 to = eye_at(arm, rig->lean, rig->share);
    const float clear = orb_arm_can_cast(arm, 2) ? orb_arm_cast(arm, from, to, 0) : 1;
    if (clear == 0 || clear == 1) {
        return true; // at 0, something has moved onto its last place
    }
    const float distance =
        float_clamp(orb_vec3_distance(orb_vec3_lerp(from, to, clear), arm->start) - 2 * arm->radius,
                    0, rig->share * arm->length);
    const orb_vec2 back = lean_to_last_line(rig, arm, distance);
    const float apart = float_max(lean_between(rig->lean, back), snapping_gap);
    rig->lean = lean_within(arm, vec2_lerp(rig->lean, back, 1 + spare_lean / apart), most);
    rig->share = float_min(distance / arm->length, orb_arm_room(arm, arm->start, rig->lean));
    return orb_arm_can_cast(arm, 1) &&
           orb_arm_cast(arm, from, eye_at(arm, rig->lean, rig->share), 0) == 1;
}
