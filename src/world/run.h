// What the files of the step share. step.c calls them in order.
#ifndef ORB_WORLD_RUN_H
#define ORB_WORLD_RUN_H

#include "world/world.h"

#include <orbital/confiner.h>

#include "rigs/collision.h"

#include <orbital/third_person.h>

// ---- frame.c ----

// A node's components at work in the frame of its reference.
typedef struct orb_framed_run {
    orb_world *world;
    orb_reference *rig;    // null for a node that has none
    orb_pose inner, outer; // one pose, in the frame and in the world

    // While a component is inside: its caster, and what it was given, as the world has it.
    orb_framed_scene scene;
    orb_caster caster;
    orb_step step;
    orb_step_result result;
    orb_drawn_frame drawn; // the step's, in the frame
} orb_framed_run;

// Moves the node's frame on. `view` is the channel's, for an output node, and otherwise null.
void orb_framed_move(orb_world *world, orb_node_record *node, const orb_view *view);
// Keeps the numbers within a rolling frame small.
void orb_framed_recenter(const orb_node_record *node);
// Takes along a point that a node remembers from its last step. `rig` may be null.
orb_pivot orb_framed_carry_pivot(const orb_reference *rig, orb_pivot pivot);

void orb_framed_open(orb_framed_run *run, orb_world *world, orb_reference *rig);
// Takes a root node along with the frame. Returns whether it changed `pose`.
bool orb_framed_carry(orb_framed_run *run, orb_pose *pose);
// Keeps the node's `pose` in the frame, for the next step.
void orb_framed_keep(orb_framed_run *run, orb_pose pose);
// Turns all that a component is about to be given into the frame's terms. False, with nothing
// changed, for a component that works in the world.
bool orb_framed_enter(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result);
// False, with `result` as it was given, if it does not fit in the world's floats.
bool orb_framed_leave(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result);

// ---- apply.c ----

// Where a target's motion in this step begins and ends.
typedef struct orb_target_motion {
    orb_pose before, now;
} orb_target_motion;

// False if it is not there.
bool orb_target_find(const orb_world *world, const orb_target *target, orb_target_motion *motion);

// A pose as it passes through one node's components.
typedef struct orb_run {
    orb_world *world;
    orb_node_record *node;
    orb_step step;
    orb_step_result result;
    orb_framed_run frame;
    const orb_axes *level;        // what a correction keeps the picture level with
    float aim_weight;             // of the turn that keeps the aim
    const orb_channel *inherited; // the channel whose view its rigs start from, if any
    const orb_view *look;         // the view that its third-person rig takes over from, if any
    orb_component_record *done;   // one that has run before its stage
    int64_t influence;            // of its choices together
    bool skipped;                 // a component had no usable result
    bool lost_subject;            // a rig's target has been destroyed
    bool changed_foe;             // see take_new_targets
} orb_run;

// It starts from the node as it stands, with its pivot, its aim and its camera's lens.
void orb_run_begin(orb_run *run, orb_world *world, uint32_t index, orb_step_time time);
bool orb_run_component(orb_run *run, orb_component_record *record);
// Applies the components of those stages. Returns whether any gave a result.
bool orb_run_stages(orb_run *run, orb_stage first, orb_stage last);
// Moves the result, and turns it so that what it aims at keeps its place in the picture.
void orb_run_move_to(orb_run *run, orb_vec3 position);

// ---- rectangle.c ----

// The first, or null.
orb_component_record *orb_node_record_with_role(const orb_node_record *node, orb_role role);
// The step's `unit_height`, for a camera's node.
float orb_node_unit_height(const orb_world *world, const orb_node_record *node);
// Before a wish's first component.
void orb_run_begin_picture(orb_run *run);
// Runs the node's framing now, if a position composer is to come.
void orb_run_size_before_slide(orb_run *run);
// The point that a pixel snap keeps still: the view's pivot, or the first member of a group there.
orb_pivot orb_channel_snapped_subject(const orb_world *world, const orb_channel *channel,
                                      orb_pivot pivot);
// Null unless it keeps the node in a polygon of the world.
const orb_confiner *orb_node_polygon_confiner(const orb_world *world, const orb_node_record *node);
// A view between two places in a polygon may cut a corner. This moves it as all its cameras agree.
void orb_channel_keep_in_polygon(const orb_world *world, const orb_channel *channel,
                                 orb_view *view);

// ---- node_step.c ----

// Puts the node where its transform says, and moves its frame on.
void orb_node_place(orb_world *world, uint32_t index);
// Once in each step, before the node's components.
void orb_node_prepare(orb_world *world, uint32_t index, orb_step_time time);
// Runs its rigs, and gives its camera's view to the director.
void orb_node_wish(orb_world *world, uint32_t index, orb_step_time time);
// Finishes the node's own pose. Collision is left out unless it `casts`.
void orb_node_finish(orb_world *world, uint32_t index, orb_step_time time, bool casts);
// Sets its pose in the world, and leaves its transform alone.
void orb_node_show_at(orb_world *world, uint32_t index, orb_pose pose);

// Whether it is finished along with a channel, and not as soon as it has its wish.
static inline bool finishes_with_channel(const orb_world *world, uint32_t index) {
    return world->nodes[index].camera && index != world->watched_node;
}

// ---- teleport.c ----

// Takes all that follows a node along with its teleport, before any time passes.
void orb_world_carry_teleports(orb_world *world);

// ---- choose.c ----

// Runs the node's zones and clear shots, and tells the director what they add to its priority.
void orb_node_choose(orb_world *world, uint32_t index, orb_step_time time);
// The live camera does not keep its target by a margin once he is inside the next zone.
void orb_channel_end_margins(orb_world *world, const orb_channel *channel);
// Puts a node to sleep or wakes it. Returns whether it woke.
bool orb_node_update_sleep(orb_world *world, uint32_t index);

// ---- look.c ----

// The rig of the node with that index or director's id, or null.
orb_third_person *orb_node_third_person(const orb_world *world, int64_t index);
// A channel's step calls these three: before the teleports, after them, and before the blend. The
// last returns how far the player asked the view to turn.
void orb_look_begin_step(const orb_world *world, orb_channel *channel);
void orb_look_give_turn(const orb_world *world, orb_channel *channel);
float orb_look_end_wishes(const orb_world *world, orb_channel *channel);
// Null unless that camera takes the look over in this step.
const orb_view *orb_look_to_take_over(const orb_world *world, const orb_channel *channel,
                                      uint32_t index);
// Whether that camera is off screen, or follows another's look.
bool orb_look_is_elsewhere(const orb_world *world, const orb_channel *channel, uint32_t index);

// ---- inherit.c ----

// For a change that is due, by a rule with `inherit`. Between two of the player's cameras, the view
// keeps its direction. Otherwise an orbit lands on the view's side of its target.
bool orb_change_keeps_direction(const orb_world *world, const orb_channel *channel);
// Hands the rig the view that it starts from, if it has one in this step. `frame` is null for a rig
// that works in the world.
void orb_run_inherit(const orb_run *run, orb_component_record *record, const orb_reference *frame);

// ---- carrier.c ----

// Before the director's step, and after it.
orb_carried_anchors orb_channel_find_anchors(const orb_world *world, const orb_channel *channel);
void orb_channel_note_carriers(const orb_world *world, orb_channel *channel);

// ---- avoid.c ----

// The node's collision, or null.
orb_collision *orb_node_collision(const orb_node_record *node);
// Whether it has a rig that takes the player's turn, or hangs from an aim that does.
bool orb_node_can_be_turned(const orb_world *world, const orb_node_record *node);
// Moves the result so as to keep clear the line that it asks for, if any.
void orb_run_avoid(orb_run *run, orb_collision *rig);

// Sets the anchor and the aim of `channel->now`, for the director's new view. The other two are
// where that view and the live camera's anchor were one step ago.
void orb_channel_follow_aim(const orb_world *world, orb_channel *channel, const orb_view *last_wish,
                            orb_pose last_live_anchor);
// For a change of camera that is due. No blend can go round a wall between two subjects and keep
// either in sight, so it has the director cut.
void orb_channel_cut_through_walls(orb_world *world, orb_channel *channel);
// The room that collision kept round the view in the last step, unless its lens needed more.
float orb_channel_room(const orb_world *world, const orb_channel *channel);
// Keeps the view in `run` clear. Its clearance is what the node `asker` has asked for. Returns how
// far a wall at the shoulder has moved the line of sight.
orb_vec3 orb_channel_avoid(orb_world *world, orb_channel *channel, orb_run *run, uint32_t asker);

// ---- shares.c ----

void orb_channel_update_shares(const orb_world *world, orb_channel *channel);
bool orb_finish_has_share(const orb_finish *finish, int32_t camera);

// ---- leftover.c ----

// From now on, a view that belongs at `own` is at `shown`, and eases back.
void orb_channel_ease_from(orb_channel *channel, const orb_view *own, const orb_view *shown);
void orb_leftover_fade(orb_leftover *leftover, float dt);
void orb_leftover_apply(const orb_leftover *leftover, orb_view *view);

// ---- resume.c ----

// Before the first frame after a save of an earlier release.
void orb_world_resume_pictures(orb_world *world);

// ---- finish.c ----

// Confines, avoids, shakes and snaps the director's new view.
void orb_channel_finish(orb_world *world, orb_channel *channel, const orb_view *last_wish,
                        orb_pose last_live_anchor, orb_step_time time);
// Sets the view to draw, at `t` of the way from the last step but one to the last.
void orb_channel_draw_between(orb_world *world, orb_channel *channel, float t);

#endif
