// What the files of the step share. step.c calls them in order.
#ifndef ORB_WORLD_RUN_H
#define ORB_WORLD_RUN_H

#include "world/world.h"

#include <orbital/confiner.h>

#include "rigs/collision.h"

#include <orbital/third_person.h>

// ---- frame.c ----

// The state of a run in a node's reference frame.
typedef struct orb_framed_run {
    orb_world *world;
    orb_reference *rig;    // null for a node that has none
    orb_pose inner, outer; // one pose, in the reference frame and in world space

    // Between enter and leave: the component's caster, and its inputs in world space.
    orb_framed_scene scene;
    orb_caster caster;
    orb_step step;
    orb_step_result result;
    orb_drawn_frame drawn; // the step's, in the reference frame
} orb_framed_run;

// Updates the node's reference frame. `view` is the channel's for an output node, and otherwise
// null.
void orb_framed_move(orb_world *world, orb_node_record *node, const orb_view *view);
// Moves a rolling reference frame's origin back to the subject, before floats lose precision.
void orb_framed_recenter(const orb_node_record *node);
// Moves a point from the last step along with the reference frame. `rig` may be null.
orb_pivot orb_framed_carry_pivot(const orb_reference *rig, orb_pivot pivot);

void orb_framed_open(orb_framed_run *run, orb_world *world, orb_reference *rig);
// Moves a root node along with the reference frame. Returns whether it changed `pose`.
bool orb_framed_carry(orb_framed_run *run, orb_pose *pose);
// Stores the node's `pose` relative to the reference frame, for the next step.
void orb_framed_keep(orb_framed_run *run, orb_pose pose);
// Converts a component's inputs to the reference frame. Returns false, and changes nothing, for a
// component that works in world space.
bool orb_framed_enter(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result);
// Converts the result back. On overflow, restores `result` and returns false.
bool orb_framed_leave(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result);

// ---- apply.c ----

// Where a target's motion in this step begins and ends.
typedef struct orb_target_motion {
    orb_pose before, now;
} orb_target_motion;

// False if the target is unset or destroyed.
bool orb_target_find(const orb_world *world, const orb_target *target, orb_target_motion *motion);

// A run is one pass of a pose through a node's components.
typedef struct orb_run {
    orb_world *world;
    orb_node_record *node;
    orb_step step;
    orb_step_result result;
    orb_framed_run frame;
    const orb_axes *level;        // what a correction keeps the picture level with
    float aim_weight;             // how much of the turn that keeps the aim point to apply
    const orb_channel *inherited; // the channel whose view its rigs start from, if any
    const orb_view *look;         // the view that its third-person rig takes over from, if any
    orb_component_record *done;   // already run ahead of its stage, as framing may be
    int64_t influence;            // the total from its zones and clear shots
    bool skipped;                 // a component had no usable result
    bool lost_subject;            // a rig's target has been destroyed
    bool changed_foe;             // see take_new_targets
} orb_run;

// Starts from the node's present pose, pivot, aim and lens.
void orb_run_begin(orb_run *run, orb_world *world, uint32_t index, orb_step_time time);
bool orb_run_component(orb_run *run, orb_component_record *record);
// Applies the components of those stages. Returns whether any gave a result.
bool orb_run_stages(orb_run *run, orb_stage first, orb_stage last);
// Moves the result, and turns it so that what it aims at keeps its place in the picture.
void orb_run_move_to(orb_run *run, orb_vec3 position);

// ---- rectangle.c ----

// The first, or null.
orb_component_record *orb_node_record_with_role(const orb_node_record *node, orb_role role);
// The picture's height at which one pixel of art is one on screen, or 0 for any zoom.
float orb_node_unit_height(const orb_world *world, const orb_node_record *node);
// Rounds the zoom to whole pixels, and sets `is_aimed`. Call before the node's rigs.
void orb_run_begin_picture(orb_run *run);
// Runs the node's framing now, if a position composer is to come.
void orb_run_size_before_slide(orb_run *run);
// The point that a pixel snap keeps still: the view's pivot, or the first member of a group there.
orb_pivot orb_channel_snapped_subject(const orb_world *world, const orb_channel *channel,
                                      orb_pivot pivot);
// The node's confiner, if it is at rest in a polygon in world space. Otherwise null.
const orb_confiner *orb_node_polygon_confiner(const orb_world *world, const orb_node_record *node);
// An interpolated view may cut a polygon's corner. Pushes it back as far as all its cameras agree.
void orb_channel_keep_in_polygon(const orb_world *world, const orb_channel *channel,
                                 orb_view *view);

// ---- node_step.c ----

// Computes the node's world pose from its transform, and updates its reference frame.
void orb_node_place(orb_world *world, uint32_t index);
// Once in each step, before the node's components.
void orb_node_prepare(orb_world *world, uint32_t index, orb_step_time time);
// Runs its rigs, and gives its camera's view to the director.
void orb_node_wish(orb_world *world, uint32_t index, orb_step_time time);
// Finishes the node's own pose. Collision is left out unless it `casts`.
void orb_node_finish(orb_world *world, uint32_t index, orb_step_time time, bool casts);
// Sets its pose in the world, and leaves its transform alone.
void orb_node_show_at(orb_world *world, uint32_t index, orb_pose pose);

// Whether the node is finished along with a channel, instead of right after its rigs.
static inline bool finishes_with_channel(const orb_world *world, uint32_t index) {
    return world->nodes[index].camera && index != world->watched_node;
}

// ---- teleport.c ----

// Teleports everything that follows a teleported node, before any time passes.
void orb_world_carry_teleports(orb_world *world);

// ---- choose.c ----

// Runs the node's zones and clear shots, and tells the director what they add to its priority.
void orb_node_choose(orb_world *world, uint32_t index, orb_step_time time);
// Ends the margin of the live camera's zone, if it is holding back a zone that the target has
// entered.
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
// The view whose direction that camera takes over in this step, or null.
const orb_view *orb_look_to_take_over(const orb_world *world, const orb_channel *channel,
                                      uint32_t index);
// Whether that camera is off screen, or follows another's look.
bool orb_look_is_elsewhere(const orb_world *world, const orb_channel *channel, uint32_t index);

// ---- inherit.c ----

// For a pending change whose rule has `inherit`. True between two cameras that the player turns:
// the view keeps its direction. Otherwise an orbit snaps to the view's side of its target.
bool orb_change_keeps_direction(const orb_world *world, const orb_channel *channel);
// Gives the rig the view to inherit in this step, if any. `frame` is null for a rig that works in
// world space.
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

// Sets the anchor and the aim of `channel->now` for the director's new view. `last_wish` and
// `last_live_anchor` are the director's view and the live camera's anchor one step ago.
void orb_channel_follow_aim(const orb_world *world, orb_channel *channel, const orb_view *last_wish,
                            orb_pose last_live_anchor);
// Turns a pending change into a cut if there is a wall between the two subjects, since no blend
// could go round it and keep either in sight.
void orb_channel_cut_through_walls(orb_world *world, orb_channel *channel);
// The radius that collision kept clear in the last step, allowing for the near plane and shake.
float orb_channel_room(const orb_world *world, const orb_channel *channel);
// Keeps the view in `run` out of walls, for the clearance that the node `asker` requested. Returns
// how far a wall at the shoulder has moved the line of sight.
orb_vec3 orb_channel_avoid(orb_world *world, orb_channel *channel, orb_run *run, uint32_t asker);

// ---- shares.c ----

void orb_channel_update_shares(const orb_world *world, orb_channel *channel);
bool orb_finish_has_share(const orb_finish *finish, int32_t camera);

// ---- leftover.c ----

// Starts a leftover, which moves the view from `own` to `shown` and then fades.
void orb_channel_ease_from(orb_channel *channel, const orb_view *own, const orb_view *shown);
void orb_leftover_fade(orb_leftover *leftover, float dt);
void orb_leftover_apply(const orb_leftover *leftover, orb_view *view);

// ---- resume.c ----

// Before the first frame after a save of an earlier release.
void orb_world_resume_pictures(orb_world *world);

// ---- finish.c ----

// Applies rooms, collision, shake and pixel snap to the director's new view.
void orb_channel_finish(orb_world *world, orb_channel *channel, const orb_view *last_wish,
                        orb_pose last_live_anchor, orb_step_time time);
// Sets the view to draw, at `t` of the way from the last step but one to the last.
void orb_channel_draw_between(orb_world *world, orb_channel *channel, float t);

#endif
