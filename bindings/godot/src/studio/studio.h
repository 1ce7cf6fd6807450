// A studio is Orbital's world for one World3D or World2D, and keeps the two in step.
//
// Once a frame it hands the parts' edits over, reads the nodes that they depend on, steps, and
// writes back what the rigs moved. The first director to be processed does this for all of them.
#ifndef ORBITAL_GODOT_STUDIO_H
#define ORBITAL_GODOT_STUDIO_H

#include "part/part.h"

#include <orbital/shot.h>

typedef struct studio studio;

// A node of Godot's that has one in Orbital: a target, or what carries components.
typedef struct body {
    gd_id id;
    gd_object object; // may have been freed: see node_of in transforms.c
    orb_node node;
    uint32_t users;
    bool spatial; // a director is not

    // Found by a survey.
    part *parts;
    part *camera;
    bool placed, aimed; // by its components
    bool lacks_subject; // it has collision, with nothing to keep in sight
    bool carried;       // by a reference
    orb_node parent;    // the nearest ancestor that components move
    uint32_t depth;
    bool has_children;

    gd_transform_3d transform; // as last read
    orb_quat rotation;         // of that
    orb_vec3 scale;
    orb_pose given, written; // to Orbital, and to Godot
    gd_transform_3d left_at; // its local transform, as last written, if it is carried
    orb_pose seen, before_tick;
    gd_id watcher; // its child that hears of teleports
    int64_t sampled_tick;
    bool was_read, touched, moved_in_tick, teleported;
    bool broken, absent; // not finite; not in the tree
} body;

typedef struct director {
    uint32_t channel;
    part *next;    // in the studio
    orb_vec2 size; // of the viewport
    orb_node live_node;
    gd_id live, previous;
    uint32_t events;                      // that are yet to be signalled
    variant at_frame_start, at_frame_end; // Callables
    variant tween;                        // which calls the second
    struct dress *dress;                  // see attributes.c
    gd_id zones;                          // the overlay, while it is shown
    bool shows_zones;
    orb_review *review; // null while it is off
    bool reviewing;

    orb_shot *shot; // null while none plays
    orb_node shot_camera;
    float shot_blend_time;
    bool shot_ended;
} director;

struct studio {
    studio *next;
    gd_id godot_world;
    bool flat;
    uint32_t users;
    orb_world *world;

    part *parts, *last_part, *directors;
    part *watched; // those that may have shapes, a path or a preset, as of the last survey
    body *bodies;  // by the index of their nodes
    uint32_t body_end, max_depth;
    bool stale, needs_survey, rules_stale;
    orb_node (*rules)[2]; // the pairs that have one
    size_t rule_count;

    int64_t frame, tick; // the last ones that it saw
    double tick_time;    // that has passed since the last step
    float time_scale;    // on top of the engine's
    bool stepping;
    double frame_time, unscaled_frame_time;
    uint32_t late_moves, late_steps; // frames in a row with such a move; frames left to step late
    bool ticked, frame_is_open, step_is_due;
    bool in_ticks; // physics has its own thread, so it can be asked only in a tick
    uint32_t
        landing_ticks; // in which the cameras land on their goals, as they cannot yet see all walls
    bool interpolates; // the project has physics interpolation on

    struct queries *queries;
    orb_node reviewed_camera; // what the casts of a review are for
};

// ---- studio.c ----

// The id of the World3D or World2D that a node in the tree is in.
gd_id godot_world_of(gd_object node, bool flat);
void studio_join(part *self, gd_id godot_world, bool flat);
void studio_leave(part *self);
// Hands the parts' edits over.
void studio_settle(studio *self);
// The studio may be gone after it, since scripts answer the directors' signals.
void studio_step(studio *self, double dt);
part *studio_director(const studio *self, uint32_t channel);
uint32_t part_channel(const part *camera_or_director);
// The node jumped, with all that is below it.
void studios_note_teleport(gd_object node);
// The same for that node alone, when Godot resets its interpolation.
void studios_note_reset(gd_object node);

// ---- clock.c: each of these acts once, however many directors call it ----

// At the end of each physics tick.
void clock_tick(studio *self, double dt);
// After a frame's ticks, at the directors' turn, and after its timers and tweens.
void clock_begin_frame(studio *self);
void clock_frame(studio *self, double dt);
void clock_end_frame(studio *self);
// Whether any that the live cameras depend on has, since this was last asked.
bool clock_subjects_moved(studio *self);
// Gives a step's time in the game and in reality, and sets the world's time scale.
void clock_measure(studio *self, double dt, float *game, float *real);

// ---- link.c and problems.c ----

// Also says what is wrong, if anything is.
void part_link(part *self);
void part_unlink(part *self);
// Why its parent will not do; null if it will.
const char *part_misplacement(const part *self);
extern const char *const no_subject;
// Why it cannot work; null if it can.
const char *part_problem(const part *self, char buffer[message_size]);

// ---- geometry.c, shapes.c and outlines.c ----

// The shapes or the path that a part was given, as they stand in the world.
typedef struct geometry {
    orb_volume *volumes;
    orb_vec3 *points; // of all its polygons in turn, or of its path
    uint32_t volume_count, volume_room, point_count, point_room;
    uint32_t layout;   // changes with any count
    bool is_given;     // something was named, even if it is all disabled
    const char *cause; // of what is wrong with it; null if nothing is
    int64_t curve_hash;
    gd_transform_3d placement; // of the path
    struct geometry *spare;    // to read into
} geometry;

void geometry_add_point(geometry *to, orb_vec3 point);
// A polygon takes the last `point_count` points.
void geometry_add_volume(geometry *to, orb_volume volume);
// Reads it afresh, and marks the part as edited if it has changed.
void geometry_watch(part *self);
void geometry_free(geometry *self);
void shapes_read(const part *self, geometry *into);
// The ends of the lines that show the part in the editor, as a PackedVector3Array.
variant outline_of(part *self);
// What the camera will show.
orb_view picture_of(const part *camera);

// ---- bodies.c ----

// Null for a node that has none. The pointer lasts until the next body_acquire.
body *body_of(const studio *self, orb_node node);
body *body_find(const studio *self, gd_id id);
orb_node body_acquire(studio *self, gd_object object);
void body_release(studio *self, orb_node node);
// Destroys the body of a node that was freed.
void body_forget(studio *self, body *gone);
// Works out who moves whom.
void bodies_survey(studio *self);
typedef void body_visitor(studio *self, body *subject, void *context);
// A component's own target, or else its camera's. Null if it has neither.
const body *body_followed_by(const studio *self, const part *component);
// Visits what the host's components follow, and what that follows in turn.
void bodies_visit_targets(studio *self, const body *host, body_visitor *visit, void *context);

// ---- transforms.c ----

void transforms_read(studio *self);
void transforms_write(studio *self);
// Notes where the body is at the end of a physics tick.
void transforms_sample(studio *self, body *subject);
// Notes where it is now. True if it has moved since that was last noted.
bool transforms_check(studio *self, body *subject);
gd_transform_3d transform_of_pose(const orb_pose *pose, orb_vec3 scale);
void set_pose_2d(gd_object node, orb_pose pose, bool position, bool rotation);
// For a node that moves in every frame, which Godot must not smooth between physics ticks.
void stop_interpolating(gd_object node);

// ---- watcher.c ----

void watcher_register(void);
gd_id watcher_add(gd_object node);

// ---- physics.c ----

void physics_open(studio *self);
void physics_close(studio *self);
void physics_begin_frame(studio *self);
// An array of the node and its descendants that are physics bodies. The node may be null.
variant physics_bodies_under(gd_object node);

// ---- channel.c, real_camera.c and attributes.c ----

orb_vec2 project_window_size(void);
// The size of the picture that a camera, or a component of one, makes.
orb_vec2 picture_size(const part *self);
orb_channel_output director_output(const part *self);
void director_prepare(part *self, float dt);
void director_show(part *self, float dt);
// Last of all, since a script may do anything in answer, even free the director.
void director_emit(gd_id id);
void director_leave(part *self);

typedef struct director_signal {
    uint32_t event;
    const char *name, *help;
} director_signal;
extern const director_signal director_signals[4];

void real_camera_take_over(const part *director_part);
// Advice on the first setting that the director clears or cannot honour; null if there is none.
const char *real_camera_problem(const part *director_part);
void real_camera_show(part *director_part, const orb_channel_output *output);

// Gives the real camera the live one's attributes, environment and cull mask.
void attributes_show(part *director_part, const orb_channel_output *output);
void attributes_restore(part *director_part);

// ---- rules.c, shot.c and review.c ----

void rules_apply(studio *self);
// The rule in a director's or a rule's settings.
orb_rule rule_of(const part *self);

void shots_add_methods(part_class *of);
void shot_advance(part *self, float dt);
void shot_stop(part *self);

void review_add_property(part_class *of);
void review_frame(part *self, float dt);
void review_finish(part *self);

#endif
