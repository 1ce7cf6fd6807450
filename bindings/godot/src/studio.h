// A studio is Orbital's world for one World3D or World2D, and keeps the two in step.
//
// Once a frame it hands the parts' edits over, reads the nodes that they depend on, steps, and
// writes back what the rigs moved. The first director to be processed does this for all of them.
#ifndef ORBITAL_GODOT_STUDIO_H
#define ORBITAL_GODOT_STUDIO_H

#include "part.h"

#include <orbital/shot.h>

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
    orb_node parent;    // the nearest ancestor that components move
    uint32_t depth;
    bool has_children;

    gd_transform_3d transform; // as last read
    orb_quat rotation;         // of that
    orb_vec3 scale;
    orb_pose given, written; // to Orbital, and to Godot
    orb_pose seen, before_tick;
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
    uint32_t events; // that are yet to be signalled
    orb_view shown;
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
    part *shaped; // those that have collision shapes, as of the last survey
    body *bodies; // by the index of their nodes
    uint32_t body_end, max_depth;
    bool stale, needs_survey, rules_stale;
    orb_node (*rules)[2]; // the pairs that have one
    size_t rule_count;

    int64_t frame, tick; // the last ones that it saw
    double tick_time;    // that has passed since the last step
    float time_scale;    // on top of the engine's
    int64_t stepped_at;  // by the wall clock, in microseconds
    bool stepping;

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
// At the end of each physics tick.
void studio_tick(studio *self, double dt);
// Steps, unless it has done so in this frame.
void studio_frame(studio *self, double dt);
void studio_step(studio *self, double dt);
part *studio_director(const studio *self, uint32_t channel);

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
// Visits what the host's components follow, and what that follows in turn.
void bodies_visit_targets(studio *self, const body *host, body_visitor *visit, void *context);

// ---- transforms.c ----

void transforms_read(studio *self);
void transforms_write(studio *self);
// Notes where the body is at the end of a physics tick.
void transforms_sample(studio *self, body *subject);
gd_transform_3d transform_of_pose(const orb_pose *pose, orb_vec3 scale);
void set_pose_2d(gd_object node, orb_pose pose, bool position, bool rotation);
// For a node that moves in every frame, which Godot must not smooth between physics ticks.
void stop_interpolating(gd_object node);

// ---- physics.c ----

void physics_open(studio *self);
void physics_close(studio *self);
void physics_begin_frame(studio *self);

// ---- director.c, rules.c, shot.c and review.c ----

orb_vec2 project_window_size(void);
void director_notify(part *self, int32_t what);
void director_prepare(part *self, float dt);
void director_show(part *self, float dt);
// Last of all, since a script may do anything in answer, even free the director.
void director_emit(gd_id id);
void director_leave(part *self);

void rule_prepare(part *self);
void rules_apply(studio *self);
// The rule in a director's or a rule's settings.
orb_rule rule_of(const part *self);

void shots_add_methods(part_class *of);
void shot_advance(part *self, float dt);
void shot_stop(part *self);

void review_add_property(part_class *of);
void review_frame(part *self, float dt);
void review_finish(part *self);

// Godot's, and one that a director sends itself once its scene is ready.
enum {
    notification_postinitialize = 0,
    notification_enter_tree = 10,
    notification_exit_tree = 11,
    notification_parented = 18,
    notification_internal_process = 25,
    notification_internal_physics_process = 26,
    notification_draw = 30,
    notification_first_picture = 7301
};

#endif
