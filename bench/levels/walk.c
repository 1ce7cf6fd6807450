#include "walk.h"

#include "route.h"
#include "support/random.h"

// ---- The hero ----

static const float running_speed = 5, acceleration = 20;

// Fills in the head's place in every frame.
static void script_hero(const level *map, random_state *random, moment *script, int frames) {
    const floor_plan plan = find_floor(map);
    int at = 0, frame = 0;
    for (int tries = 0; frame < frames; ++tries) {
        require(tries < frames, map->name, "has a place with no way out");
        const int goal = (int)random_below(random, (uint32_t)plan.count);
        const route path = find_route(map->mesh, &plan, at, goal);
        if (path.count > 0) {
            float gone = 0, speed = 0, pause = random_between(random, 0.2F, 1.5F);
            for (; pause > 0 && frame < frames; ++frame) {
                const float braking = sqrtf(2 * acceleration * (path.length - gone));
                speed = fminf(fminf(speed + acceleration * frame_time, running_speed), braking);
                gone = fminf(gone + speed * frame_time, path.length);
                pause -= gone == path.length ? frame_time : 0;
                script[frame].head = raised(route_point(&path, gone), head_height);
            }
            at = goal;
        }
        free(path.points);
    }
    free(plan.spots);
}

// ---- The player ----

static const float steering_rate = 2; // of the camera toward the hero's back, per second
static const float glance_time = 0.3F;

// Now and then he glances aside, and chooses another pitch.
typedef struct glance {
    float start, yaw, pitch;
} glance;

static glance next_glance(random_state *random, float after, float pitch_now) {
    glance next;
    next.start = after + random_between(random, 2, 6);
    next.yaw = orb_radians(random_between(random, -120, 120));
    next.pitch = orb_radians(random_between(random, -5, 35)) - pitch_now;
    return next;
}

static void script_player(random_state *random, moment *script, int frames) {
    float yaw = 0, pitch = 0;
    glance look = next_glance(random, 0, pitch);
    for (int frame = 1; frame < frames; ++frame) {
        moment *now = &script[frame];
        const orb_vec3 moved = vec3_sub(now->head, script[frame - 1].head);
        const float pace = hypotf(moved.x, moved.z) / (running_speed * frame_time);
        const float behind = orb_atan2(-moved.x, -moved.z);
        now->yaw_delta = orb_angle_delta(yaw, behind) * steering_rate * pace * frame_time;

        const float time = (float)frame * frame_time, end = look.start + glance_time;
        const float share =
            float_ramp(time, look.start, end) - float_ramp(time - frame_time, look.start, end);
        now->yaw_delta += look.yaw * share;
        now->pitch_delta = look.pitch * share;
        yaw += now->yaw_delta;
        pitch += now->pitch_delta;
        if (time >= end) {
            look = next_glance(random, end, pitch);
        }
    }
}

moment *script_walk(const level *map, int frames, uint64_t seed) {
    moment *script = zeroed((size_t)frames, sizeof *script);
    random_state random = {seed};
    script_hero(map, &random, script, frames);
    script_player(&random, script, frames);
    return script;
}
