// A scene as plain data: who moves where, the cameras, and a script of what the game does when.
// Lengths are in metres and angles in degrees.
#ifndef TESTS_PICTURE_SCENE_H
#define TESTS_PICTURE_SCENE_H

#include "eye.h"
#include "support/random.h"

#include <orbital/rule.h>

enum { most_cameras = 4, most_cues = 6, most_steps = 2048 };

typedef enum actor { hero, foe, vehicle, actor_count } actor;

typedef enum gait { gait_still, gait_walks, gait_turns, gait_falls, gait_count } gait;

typedef struct stance {
    triple at;
    double heading;
} stance;

typedef struct walk {
    gait gait;
    stance start;
    double speed, turn_rate;
} walk;

typedef enum camera_kind {
    camera_orbit,
    camera_chase,
    camera_first_person,
    // The kinds above remember nothing when they are rigid, so they can sleep or be made late.
    forgetful_cameras,
    camera_free_look = forgetful_cameras,
    camera_shoulder,
    camera_top_down,
    camera_isometric,
    camera_on_wall,
    camera_locked_off,
    everyday_cameras,
    camera_leading = everyday_cameras,
    camera_on_track,
    camera_sliding,
    camera_side_on,
    camera_racing,
    one_subject_cameras,
    camera_on_group = one_subject_cameras,
    camera_lock_on,
    camera_kind_count
} camera_kind;

typedef enum frame_kind { frame_of_world, frame_of_subject_up, frame_of_subject } frame_kind;

// Each kind reads the settings that its rigs have.
typedef struct camera_plan {
    camera_kind kind;
    actor subject;
    frame_kind frame;
    double yaw, pitch, distance, fov;
    triple offset; // from its subject, or from the origin if nothing places it
    double halflife, aim_halflife, turn_halflife;
    double screen_right, screen_up, dead_zone, look_ahead;
    double shake, shake_angle;
    bool has_room, snaps, sleeps;
    bool is_late; // a cue makes it, or retunes another camera into it
} camera_plan;

typedef enum cue_kind {
    // These start a blend to `camera`.
    cue_order,
    cue_raise,      // its priority
    cue_leave_zone, // the hero walks out of the first camera's zone
    cue_create,
    cue_disable, // the live camera
    cue_destroy,
    cue_retune,
    blending_cues,
    cue_cut_to = blending_cues, // `camera`, by a rule that takes no time
    cue_cut,                    // ends a blend
    cue_drop,                   // destroys `camera`, which a blend is leaving
    // These move `actor`.
    cue_teleport,
    cue_respawn, // a teleport and a reset
    cue_jump,    // unannounced
    cue_kind_count
} cue_kind;

// It is given just before its step, which runs from step - 1 to step times the step's length.
typedef struct cue {
    cue_kind kind;
    int step;
    int camera;
    actor actor;
    stance by;
} cue;

typedef struct box {
    triple low, high;
} box;

typedef struct scene {
    orb_axes_preset axes;
    double step_rate;
    double frame_rate; // of orb_world_advance, or 0 to use orb_world_step
    int step_count;
    orb_rule rule;
    bool is_reviewed;

    bool has_foe;
    // Everything else then rides in the vehicle, and is given and judged in its frame.
    bool has_vehicle;
    double pitch_rate, roll_rate; // of the vehicle
    walk walks[actor_count];

    bool has_wall; // and then every camera has collision
    box wall, room;

    camera_plan cameras[most_cameras]; // the first starts live
    int camera_count;
    cue cues[most_cues]; // in order of time
    int cue_count;

    stance paths[actor_count][most_steps]; // at the end of each step
} scene;

static const double pixel = 1.0 / 64;
static const double wall_clearance = 0.15, wall_halflife = 0.2;
static const triple shoulder_offset = {0.8, 0.25, -2.6};

static inline bool moves_an_actor(const cue *c) { return c->kind >= cue_teleport; }

static inline bool breaks_the_picture(const cue *c) {
    return moves_an_actor(c) || c->kind == cue_cut || c->kind == cue_cut_to;
}

// A hero who stands at the origin, the default rule, 60 steps a second, and no camera.
void begin_scene(scene *s, orb_axes_preset axes);
// `variety` is 0 for the kind's usual settings, up to 1 for any.
camera_plan plan_camera(camera_kind kind, double yaw, double variety, random_state *random);
int add_camera(scene *s, camera_plan plan);
void add_cue(scene *s, cue added);
// Sets the scene's length, and plots its paths.
void end_scene(scene *s);

bool has_shake(const scene *s);
// Null if the script has none.
const cue *find_cue(const scene *s, cue_kind kind);

typedef enum rule_family { rules_default, rules_glide, rules_any, rule_family_count } rule_family;

// A random scene. A seed gives the same one on every machine.
void draw_scene(scene *s, uint64_t seed, rule_family family);

#endif
