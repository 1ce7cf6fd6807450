// Lock-on: turns the look so that the picture holds both the hero and his foe.
//
// The hero is in the picture wherever the camera stands on its arm. A frustum is convex, so a foe
// who is in the picture from just behind the hero's head is also in it from further back. So the
// look is chosen for that position, and shows both however far a wall pulls the camera in.
#include "rigs/third_person.h"

static const float fastest_lock_turn = 320 * ORB_PI / 180;          // per second
static const float hardest_lock_acceleration = 3000 * ORB_PI / 180; // per second squared
// How far behind the pivot that place is, as a share of the distance.
static const float nearest_lock_place = 0.1F;

typedef struct lock_goal {
    float yaw, pitch;
    float pull; // the weight of `yaw`: 0 for a foe right over the hero, who has no bearing
} lock_goal;

static lock_goal lock_goal_for(const orb_third_person_def *def, orb_vec3 sight, float slope) {
    const float height = vec3_dot(sight, def->axes.up);
    const float level = orb_vec3_length(orb_vec3_reject(sight, def->axes.up));
    const float behind = nearest_lock_place * def->distance;
    const float leeway = 0.65F * orb_atan2(slope, 1);
    const float to_foe = -orb_atan2(height, level + behind);
    // The preferred pitch looks over the hero's head, or in first person straight at the foe.
    const float calm =
        def->distance > 0 ? def->lock_pitch - orb_atan2(height, level + def->distance / 2) : to_foe;
    lock_goal goal = {.pitch = float_clamp(float_clamp(calm, to_foe - leeway, to_foe + leeway),
                                           def->min_pitch, def->max_pitch),
                      .pull = level < behind ? float_ramp(level, 0, behind) : 1};
    goal.pull = level > 0 ? goal.pull : 0;
    orb_sight_angles(sight, &def->axes, &goal.yaw, NULL);
    return goal;
}

static orb_vec2 lock_limit(orb_vec2 v, float most) {
    const float length = vec2_length(v);
    return length > most ? (orb_vec2){v.x * (most / length), v.y * (most / length)} : v;
}

static orb_vec2 lock_way_left(orb_orbit_angles look, lock_goal goal) {
    return (orb_vec2){(float)orb_angle_wrap_double((double)goal.yaw - look.yaw) * goal.pull,
                      goal.pitch - look.pitch};
}

// Matches the goal's rate of turn, so as not to trail a foe who dashes past, and closes the rest by
// the half-life. The rate is smoothed, but quickly enough not to overshoot.
static void lock_turn(orb_third_person *rig, lock_goal from, lock_goal to, float dt) {
    const float halflife = float_max(rig->def.lock_halflife, 2 * dt);
    const float gain = (float)ORB_LN2_DOUBLE / halflife;
    const orb_orbit_angles look = look_as_stepped(rig);
    const orb_vec2 left = lock_way_left(look, from);
    const float carried = orb_angle_delta(from.yaw, to.yaw) * float_min(from.pull, to.pull);
    float tilt = (to.pitch - from.pitch) / dt + gain * left.y;
    // Do not level out until the camera has come round, or a foe who leapt over the hero is lost.
    tilt *=
        tilt * look.pitch < 0 ? float_ramp(fabsf(left.x), orb_radians(110), orb_radians(30)) : 1;
    const orb_vec2 wanted =
        lock_limit((orb_vec2){carried / dt + gain * left.x, tilt}, fastest_lock_turn);
    const float alpha = orb_decay_over(halflife / 6, dt).alpha;
    const orb_vec2 rate = rig->lock_rate;
    const orb_vec2 change =
        lock_limit((orb_vec2){(wanted.x - rate.x) * alpha, (wanted.y - rate.y) * alpha},
                   hardest_lock_acceleration * dt);
    rig->lock_rate = (orb_vec2){rate.x + change.x, rate.y + change.y};
    orb_look_move_to(rig, (orb_orbit_angles){look.yaw + (double)(rig->lock_rate.x * dt),
                                             look.pitch + rig->lock_rate.y * dt});
}

static void lock_snap_to_goal(orb_third_person *rig, lock_goal goal) {
    const float turn = goal.pull > 0 ? lock_way_left(look_as_stepped(rig), goal).x / goal.pull : 0;
    orb_look_move_to(rig, (orb_orbit_angles){rig->last_yaw + (double)turn, goal.pitch});
    rig->lock_rate = (orb_vec2){0, 0};
}

bool orb_lock_follow(orb_third_person *rig, orb_vec3 sight, float slope, float dt) {
    const float longest_piece = 1.0F / 240;
    const float longest_step = 0.25F; // time beyond this is dropped
    const float arrived = 1e-4F;
    const orb_third_person_def *def = &rig->def;
    if (!vec3_is_finite(vec3_sub(sight, rig->last_sight))) {
        return true;
    }
    lock_goal goal = lock_goal_for(def, sight, slope);
    const orb_vec2 left = lock_way_left(look_as_stepped(rig), goal);
    const bool is_there = fabsf(left.x) + fabsf(left.y) < arrived &&
                          fabsf(rig->lock_rate.x) + fabsf(rig->lock_rate.y) < 10 * arrived;
    if (!rig->started && !rig->keeps_look) {
        lock_snap_to_goal(rig, goal);
        return true;
    }
    if (is_there) {
        rig->lock_rate = (orb_vec2){0, 0};
        return true;
    }
    const float time = float_min(dt, longest_step);
    const int32_t pieces = time > 1e-6F ? 1 + (int32_t)(0.999F * time / longest_piece) : 0;
    goal = lock_goal_for(def, rig->last_sight, slope);
    for (int32_t piece = 1; piece <= pieces; ++piece) {
        const lock_goal next = lock_goal_for(
            def, orb_vec3_lerp(rig->last_sight, sight, (float)piece / (float)pieces), slope);
        lock_turn(rig, goal, next, time / (float)pieces);
        goal = next;
    }
    return false;
}

// Looking up from behind the hero would put the camera on the floor. So it rises, and the hero goes
// down the picture, by up to half of the way to its edge.
float orb_lock_lift(const orb_third_person_def *def, float pitch, float distance, float slope) {
    const double most = (double)(0.5F * slope * distance - float_max(def->shoulder.y, 0));
    const double wanted = (double)(float_max(def->lock_pitch - pitch, 0) * distance);
    return most > 0 ? (float)lag_soft_limit(wanted, 0, most) : 0;
}
