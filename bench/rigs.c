// A step of each rig, beside the camera that a programmer would write with libm. The rivals check
// no input, cannot warp or rest, and their paths depend on the frame rate.
#include "timing.h"

#include <math.h>
#include <orbital/composer.h>
#include <orbital/dynamic_orbit.h>
#include <orbital/follow.h>
#include <orbital/leading_follow.h>
#include <orbital/look_at.h>
#include <orbital/pan_tilt.h>
#include <orbital/track.h>
#include <stdio.h>

enum { frames = 256, rounds = 100, few_points = 16, many_points = 16384 };
static volatile float frame_time = 1.0F / 60;
static volatile orb_pose shown;

// One lap of a circle at 5 m/s, seen from outside it.
static orb_pose targets[frames];
static orb_vec3 points[many_points];
static const orb_pose eye = {{0, 3, 12}, {0, 0, 0, 1}};
static const float stick = 0.02F;

static struct {
    orb_follow follow, chase;
    orb_look_at look_at, rigid_look_at;
    orb_dynamic_orbit orbit;
    orb_leading_follow leading;
    orb_pan_tilt pan_tilt;
    orb_composer composer;
    orb_track short_track, long_track, dolly;
    orb_lens lens;
    double progress;
} ours;

static struct {
    orb_vec3 position;
    float goal_yaw, yaw, pitch, distance, along;
} plain = {.position = {0, 2, 5}, .distance = 5};

static float plain_alpha(float halflife) { return 1 - exp2f(-frame_time / halflife); }

static void plain_approach(orb_vec3 goal, float alpha) {
    plain.position.x += (goal.x - plain.position.x) * alpha;
    plain.position.y += (goal.y - plain.position.y) * alpha;
    plain.position.z += (goal.z - plain.position.z) * alpha;
}

static orb_quat plain_rotation(void) {
    const orb_vec2 pan = {sinf(plain.yaw / 2), cosf(plain.yaw / 2)};
    const orb_vec2 tilt = {sinf(plain.pitch / 2), cosf(plain.pitch / 2)};
    return (orb_quat){-pan.y * tilt.x, pan.x * tilt.y, pan.x * tilt.x, pan.y * tilt.y};
}

static orb_vec2 plain_angles_off(orb_vec3 target) {
    const float x = eye.position.x - target.x;
    const float z = eye.position.z - target.z;
    return (orb_vec2){remainderf(atan2f(x, z) - plain.yaw, 2 * ORB_PI),
                      atan2f(eye.position.y - target.y, sqrtf(x * x + z * z)) - plain.pitch};
}

static void plain_follow(orb_pose target, orb_pose *out) {
    plain_approach((orb_vec3){target.position.x, target.position.y + 2, target.position.z + 5},
                   plain_alpha(0.2F));
    out->position = plain.position;
}

static void plain_look_at(orb_pose target, orb_pose *out) {
    const orb_vec2 off = plain_angles_off(target.position);
    const float alpha = plain_alpha(0.1F);
    plain.yaw += off.x * alpha;
    plain.pitch += off.y * alpha;
    out->rotation = plain_rotation();
}

static void plain_rigid_look_at(orb_pose target, orb_pose *out) {
    const float x = eye.position.x - target.position.x;
    const float z = eye.position.z - target.position.z;
    plain.yaw = atan2f(x, z);
    plain.pitch = atan2f(eye.position.y - target.position.y, sqrtf(x * x + z * z));
    out->rotation = plain_rotation();
}

static void plain_orbit(orb_pose target, orb_pose *out) {
    const float alpha = plain_alpha(0.1F);
    plain.goal_yaw = plain.yaw + stick * 9;
    plain.yaw = remainderf(plain.yaw + (plain.goal_yaw - plain.yaw) * alpha, 2 * ORB_PI);
    plain.pitch += (0.3F - plain.pitch) * alpha;
    plain.distance += (5 - plain.distance) * alpha;
    plain_approach(target.position, plain_alpha(0.1F));
    const float across = plain.distance * cosf(plain.pitch);
    out->position = (orb_vec3){plain.position.x + across * sinf(plain.yaw),
                               plain.position.y + plain.distance * sinf(plain.pitch),
                               plain.position.z + across * cosf(plain.yaw)};
}

static void plain_leading(orb_pose target, orb_pose *out) {
    const orb_vec3 at = target.position;
    const float x = plain.position.x - at.x;
    const float z = plain.position.z - at.z;
    const float radius = sqrtf(x * x + z * z);
    const float scale = fminf(fmaxf(radius, 2), 5) / radius;
    plain_approach((orb_vec3){at.x + x * scale, at.y + 1.6F, at.z + z * scale}, plain_alpha(0.2F));
    out->position = plain.position;
}

static void plain_pan_tilt(orb_pose target, orb_pose *out) {
    plain.yaw += stick * target.position.x;
    plain.pitch = fminf(fmaxf(plain.pitch + stick * target.position.z, -1.57F), 1.57F);
    out->rotation = plain_rotation();
}

// Zones as angles, which is right only near the picture's centre.
static float plain_zone_turn(float off, float slope, float alpha) {
    const float soft = fmaxf(fabsf(off) - atanf(0.1F * slope), 0) * alpha;
    return copysignf(fmaxf(soft, fabsf(off) - atanf(0.8F * slope)), off);
}

static void plain_composer(orb_pose target, orb_pose *out) {
    const orb_vec2 off = plain_angles_off(target.position);
    const float slope = tanf(ours.lens.fov / 2);
    const float alpha = plain_alpha(0.2F);
    plain.yaw += plain_zone_turn(off.x, slope * ours.lens.aspect, alpha);
    plain.pitch += plain_zone_turn(off.y, slope, alpha);
    out->rotation = plain_rotation();
}

static float plain_spline(float a, float b, float c, float d, float t) {
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

// A uniform Catmull-Rom by index, so its speed is not even.
static void plain_track(orb_pose target, orb_pose *out) {
    (void)target;
    plain.along = fmodf(plain.along + frame_time, few_points - 3);
    const orb_vec3 *p = &points[(int)plain.along];
    const float t = plain.along - floorf(plain.along);
    out->position = (orb_vec3){plain_spline(p[0].x, p[1].x, p[2].x, p[3].x, t),
                               plain_spline(p[0].y, p[1].y, p[2].y, p[3].y, t),
                               plain_spline(p[0].z, p[1].z, p[2].z, p[3].z, t)};
}

// Behind the target's heading, which is damped too.
static void plain_chase(orb_pose target, orb_pose *out) {
    const float heading = 2 * atan2f(target.rotation.y, target.rotation.w);
    plain.yaw += remainderf(heading - plain.yaw, 2 * ORB_PI) * plain_alpha(0.3F);
    plain_approach(target.position, plain_alpha(0.2F));
    out->position = (orb_vec3){plain.position.x + 5 * sinf(plain.yaw), plain.position.y + 2,
                               plain.position.z + 5 * cosf(plain.yaw)};
}

// Toward the nearest of the points, in a straight line.
static void plain_dolly(orb_pose target, orb_pose *out) {
    const orb_vec3 *nearest = points;
    float least = INFINITY;
    for (const orb_vec3 *p = points; p < points + few_points; ++p) {
        const orb_vec3 d = {p->x - target.position.x, p->y - target.position.y,
                            p->z - target.position.z};
        const float squared = d.x * d.x + d.y * d.y + d.z * d.z;
        nearest = squared < least ? p : nearest;
        least = fminf(least, squared);
    }
    plain_approach(*nearest, plain_alpha(0.2F));
    out->position = plain.position;
}

static void our_chase(orb_pose target, orb_pose *out) {
    orb_follow_step(&ours.chase, target, frame_time, &out->position);
}

static void our_dolly(orb_pose target, orb_pose *out) {
    orb_track_step(&ours.dolly, target.position, frame_time, &out->position);
}

static void our_follow(orb_pose target, orb_pose *out) {
    orb_follow_step(&ours.follow, target, frame_time, &out->position);
}

// No two frames in a row are equally long.
static void our_uneven_follow(orb_pose target, orb_pose *out) {
    orb_follow_step(&ours.follow, target, frame_time + target.position.x * 1e-4F, &out->position);
}

static void our_look_at(orb_pose target, orb_pose *out) {
    orb_look_at_step(&ours.look_at, eye, target, frame_time, &out->rotation);
}

static void our_rigid_look_at(orb_pose target, orb_pose *out) {
    orb_look_at_step(&ours.rigid_look_at, eye, target, frame_time, &out->rotation);
}

static void our_orbit(orb_pose target, orb_pose *out) {
    orb_dynamic_orbit_turn(&ours.orbit, stick, 0);
    orb_dynamic_orbit_step(&ours.orbit, target, frame_time, &out->position);
}

static void our_leading(orb_pose target, orb_pose *out) {
    orb_leading_follow_step(&ours.leading, target, frame_time, &out->position);
}

static void our_pan_tilt(orb_pose target, orb_pose *out) {
    orb_pan_tilt_turn(&ours.pan_tilt, stick * target.position.x, stick * target.position.z);
    out->rotation = orb_pan_tilt_rotation(&ours.pan_tilt);
}

static void our_composer(orb_pose target, orb_pose *out) {
    orb_composer_step(&ours.composer, eye, target, &ours.lens, frame_time, &out->rotation);
}

static void ride(orb_track *track, orb_pose *out) {
    ours.progress += 5 * frame_time / orb_track_length(track);
    orb_track_set_progress(track, ours.progress);
    orb_track_place(track, &out->position);
}

static void our_short_track(orb_pose target, orb_pose *out) {
    (void)target;
    ride(&ours.short_track, out);
}

static void our_long_track(orb_pose target, orb_pose *out) {
    (void)target;
    ride(&ours.long_track, out);
}

typedef void (*camera_step)(orb_pose target, orb_pose *out);

static void run_lap(void *context) {
    const camera_step step = *(camera_step *)context;
    orb_pose out = eye;
    for (int i = 0; i < frames; ++i) {
        step(targets[i], &out);
    }
    shown = out;
}

static bool set_up(void) {
    for (int i = 0; i < frames; ++i) {
        const float angle = 2 * ORB_PI * (float)i / (float)frames;
        targets[i] = (orb_pose){{3.4F * cosf(angle), 0, -3.4F * sinf(angle)},
                                orb_quat_from_axis_angle((orb_vec3){0, 1, 0}, angle)};
    }
    for (int i = 0; i < many_points; ++i) {
        points[i] = (orb_vec3){40 * cosf((float)i / 8), sinf((float)i), 40 * sinf((float)i / 8)};
    }
    orb_follow_def follow = orb_follow_defaults();
    follow.offset = (orb_vec3){0, 2, 5};
    follow.halflife = 0.2F;
    orb_follow_def chase = follow;
    chase.frame = ORB_FOLLOW_HEADING;
    chase.turn_halflife = 0.3F;
    chase.max_lag = 2;
    const orb_look_at_def rigid_look_at = orb_look_at_defaults();
    orb_look_at_def look_at = rigid_look_at;
    look_at.halflife = 0.1F;
    orb_dynamic_orbit_def orbit = orb_dynamic_orbit_defaults();
    orbit.orbit.pitch = 0.3F;
    orbit.orbit.distance = 5;
    const orb_leading_follow_def leading = orb_leading_follow_defaults();
    const orb_pan_tilt_def pan_tilt = orb_pan_tilt_defaults();
    orb_composer_def composer = orb_composer_defaults();
    composer.dead_zone = (orb_vec2){0.1F, 0.1F};
    ours.lens = orb_lens_defaults();
    return orb_follow_init(&ours.follow, &follow) == ORB_OK &&
           orb_follow_init(&ours.chase, &chase) == ORB_OK &&
           orb_track_init(&ours.dolly, &(orb_track_def){points, few_points, true, 0, 0.2F}) ==
               ORB_OK &&
           orb_look_at_init(&ours.look_at, &look_at) == ORB_OK &&
           orb_look_at_init(&ours.rigid_look_at, &rigid_look_at) == ORB_OK &&
           orb_dynamic_orbit_init(&ours.orbit, &orbit) == ORB_OK &&
           orb_leading_follow_init(&ours.leading, &leading) == ORB_OK &&
           orb_pan_tilt_init(&ours.pan_tilt, &pan_tilt) == ORB_OK &&
           orb_composer_init(&ours.composer, &composer) == ORB_OK &&
           orb_track_init(&ours.short_track, &(orb_track_def){points, few_points, true}) ==
               ORB_OK &&
           orb_track_init(&ours.long_track, &(orb_track_def){points, many_points, true}) == ORB_OK;
}

int main(void) {
    struct {
        const char *name;
        camera_step ours, plain;
    } rows[] = {
        {"follow-rig", our_follow, plain_follow},
        {"follow-rig, uneven frames", our_uneven_follow, plain_follow},
        {"follow-rig, heading", our_chase, plain_chase},
        {"look-at", our_look_at, plain_look_at},
        {"look-at, rigid", our_rigid_look_at, plain_rigid_look_at},
        {"dynamic-orbit", our_orbit, plain_orbit},
        {"leading-follow", our_leading, plain_leading},
        {"pan-tilt", our_pan_tilt, plain_pan_tilt},
        {"composer", our_composer, plain_composer},
        {"track-rig, 16 points", our_short_track, plain_track},
        {"track-rig, 16384 points", our_long_track, plain_track},
        {"track-rig, damped", our_dolly, plain_dolly},
    };
    if (!set_up()) {
        return 1;
    }
    printf("%-26s %10s %12s %8s\n", "ns a step", "Orbital", "plain libm", "speed");
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; ++i) {
        contender pair[] = {{"ours", run_lap, &rows[i].ours}, {"plain", run_lap, &rows[i].plain}};
        race(pair, 2, rounds);
        printf("%-26s %10.1f %12.1f %7.2fx\n", rows[i].name, pair[0].seconds * 1e9 / (double)frames,
               pair[1].seconds * 1e9 / (double)frames, pair[1].seconds / pair[0].seconds);
    }
    return 0;
}
