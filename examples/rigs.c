// The few lines that each rig needs, as the manual quotes them. Each function runs one rig for four
// seconds behind a walking hero, and says whether the camera ended where geometry puts it.
#include <math.h>
#include <orbital/orbital.h>
#include <stdio.h>

static const float dt = 1.0F / 60;
static const float speed = 2;
static const orb_vec2 stick = {0.25F, 0}; // the player's input, in radians a second

static orb_pose hero;
static orb_view view;
static int frame;

// The hero walks forward, from the origin to z = -8.
static bool next_frame(void) {
    if (frame == 240) {
        return false;
    }
    ++frame;
    hero.position.z = -speed * dt * (float)frame;
    return true;
}

static bool is_about(float value, float expected) { return fabsf(value - expected) < 0.02F; }

// How far a half-life trails the walking hero.
static float lag_of(float halflife) { return speed * halflife / logf(2); }

static orb_vec2 hero_on_screen(void) {
    orb_vec2 screen = {9, 9};
    orb_view_to_screen(&view, hero.position, NULL, &screen, NULL);
    return screen;
}

static bool damping(void) {
    orb_smooth_vec3 state = {.goal = hero.position};
    orb_vec3 smoothed = hero.position;
    while (next_frame()) {
        orb_damp_vec3(&state, hero.position, 0.25F, dt, &smoothed); // a half-life of 0.25 s
    }
    return is_about(smoothed.z - hero.position.z, lag_of(0.25F));
}

static bool follow(void) {
    orb_follow_def def = orb_follow_defaults();
    def.offset = (orb_vec3){0, 2, 5};
    def.frame = ORB_FOLLOW_HEADING; // stay behind when the hero turns
    def.halflife = 0.15F;
    def.turn_halflife = 0.3F;
    orb_follow rig;
    orb_follow_init(&rig, &def);
    while (next_frame()) {
        orb_follow_step(&rig, hero, dt, &view.pose.position);
    }
    return is_about(view.pose.position.z - hero.position.z, 5 + lag_of(0.15F));
}

static bool dynamic_orbit(void) {
    orb_dynamic_orbit_def def = orb_dynamic_orbit_defaults();
    def.rings[0] = (orb_ring){.height = 0.3F, .radius = 2};
    def.rings[1] = (orb_ring){.height = 2, .radius = 5};
    def.rings[2] = (orb_ring){.height = 5, .radius = 2.5F};
    def.ring_count = 3;
    orb_dynamic_orbit rig;
    orb_dynamic_orbit_init(&rig, &def);
    while (next_frame()) {
        orb_dynamic_orbit_turn(&rig, stick.x * dt, stick.y * dt);
        orb_dynamic_orbit_step(&rig, hero, dt, &view.pose.position);
    }
    const orb_vec3 arm = orb_vec3_sub(view.pose.position, orb_dynamic_orbit_center(&rig));
    return is_about(arm.y, 2) && is_about(hypotf(arm.x, arm.z), 5); // on the middle ring
}

static bool leading_follow(void) {
    orb_leading_follow_def def = orb_leading_follow_defaults();
    def.inner_radius = 2;
    def.outer_radius = 4;
    orb_leading_follow rig;
    orb_leading_follow_init(&rig, &def);
    while (next_frame()) {
        orb_leading_follow_step(&rig, hero, dt, &view.pose.position);
    }
    return is_about(view.pose.position.z - hero.position.z, 4 + lag_of(def.halflife));
}

static bool track(void) {
    static const orb_vec3 rail[] = {{4, 2, 0}, {4, 2, -6}, {4, 2, -12}, {0, 3, -18}};
    orb_track_def def = orb_track_defaults();
    def.points = rail;
    def.point_count = 4;
    def.halflife = 0.3F;
    orb_track rig;
    orb_track_init(&rig, &def);
    while (next_frame()) {
        orb_track_step(&rig, hero.position, dt, &view.pose.position); // keep beside the hero
    }
    return fabsf(view.pose.position.z - hero.position.z - lag_of(0.3F)) < 0.5F; // the rail bends
}

static bool look_at(void) {
    orb_look_at_def def = orb_look_at_defaults();
    def.halflife = 0.1F;
    orb_look_at aim;
    orb_look_at_init(&aim, &def);
    while (next_frame()) {
        orb_look_at_step(&aim, view.pose, hero, dt, &view.pose.rotation);
    }
    return fabsf(hero_on_screen().x) < 0.05F;
}

static bool pan_tilt(void) {
    orb_pan_tilt_def def = orb_pan_tilt_defaults();
    def.min_pitch = orb_radians(-60);
    def.max_pitch = orb_radians(80);
    orb_pan_tilt aim;
    orb_pan_tilt_init(&aim, &def);
    while (next_frame()) {
        orb_pan_tilt_turn(&aim, -stick.x * dt, stick.y * dt);
        view.pose.rotation = orb_pan_tilt_rotation(&aim);
    }
    return is_about(orb_rotation_yaw(view.pose.rotation, NULL), -4 * stick.x);
}

static bool composer(void) {
    orb_composer_def def = orb_composer_defaults();
    def.screen = (orb_vec2){-0.3F, -0.1F}; // left of centre, and a little low
    def.dead_zone = (orb_vec2){0.15F, 0.2F};
    def.hard_zone = (orb_vec2){0.55F, 0.7F};
    orb_composer aim;
    orb_composer_init(&aim, &def);
    while (next_frame()) {
        orb_composer_step(&aim, view.pose, hero, &view.lens, dt, &view.pose.rotation);
    }
    // The hero walks to the picture's right, and ends just past that edge of the dead zone.
    return hero_on_screen().x > -0.15F && hero_on_screen().x < -0.05F;
}

static bool clear_shot(void) {
    const orb_volume pillar = {.min = {2, 0, -1}, .max = {3, 3, 1}};
    const orb_volume_list obstacles = {&pillar, 1};
    const orb_caster caster = orb_volume_caster(&obstacles);

    const orb_clear_shot_def def = orb_clear_shot_defaults();
    orb_clear_shot shot;
    orb_clear_shot_init(&shot, &def);
    int32_t influence = 0;
    while (next_frame()) {
        orb_look_rotation(view.pose.position, hero.position, NULL, &view.pose.rotation);
        orb_clear_shot_step(&shot, &view, hero.position, &caster, dt, &influence);
    }
    return influence == def.priority; // he began behind the pillar, and has come out
}

int main(void) {
    static const struct {
        const char *name;
        bool (*run)(void);
    } rigs[] = {{"damping", damping},
                {"follow", follow},
                {"dynamic orbit", dynamic_orbit},
                {"leading follow", leading_follow},
                {"track", track},
                {"look-at", look_at},
                {"pan-tilt", pan_tilt},
                {"composer", composer},
                {"clear shot", clear_shot}};
    int failures = 0;
    for (size_t i = 0; i < sizeof rigs / sizeof *rigs; ++i) {
        frame = 0;
        hero = (orb_pose){{0, 0, 0}, orb_quat_identity()};
        view = orb_view_defaults();
        view.pose.position = (orb_vec3){5, 2, 0};
        const bool right = rigs[i].run();
        printf("%s: %s\n", rigs[i].name, right ? "as expected" : "wrong");
        failures += !right;
    }
    return failures;
}
