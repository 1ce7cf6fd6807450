// A node's step within the frame of its reference.
#ifndef ORB_WORLD_FRAME_H
#define ORB_WORLD_FRAME_H

#include "world/world.h"

#include "math/frame.h"

typedef struct orb_framed_run {
    orb_world *world;
    orb_component_record *record;
    orb_reference rig; // a copy of the record's, which a step on trial does not keep
    orb_framed_scene scene;
    orb_caster caster;
    orb_pose inner, outer; // one pose, in the frame and in the world
    orb_pose start;        // the frame where its motion in this step began: after any jump
    bool jumped;           // the frame teleported

    // While a component is inside: what it was given, as the world has it.
    orb_step step;
    orb_step_result result;
} orb_framed_run;

// Starts from the reference as it stands.
void orb_framed_open(orb_framed_run *run, orb_world *world, orb_component_record *record);
// Moves the frame on. `view` is the channel's, for an output node, and otherwise null.
// With `jump_only`, it stops where its motion begins.
void orb_framed_move(orb_framed_run *run, const orb_view *view, bool jump_only);
// For a camera with no reference of its own, whose blends need a frame all the same: that of the
// nearest ancestor which has a reference, or whose `is_frame` is set. False if there is none. Only
// the frame's motion is filled in.
bool orb_framed_find_ridden(orb_framed_run *run, orb_world *world, const orb_node_record *node);
// Takes a root node along with the frame. Returns whether it changed `pose`.
bool orb_framed_carry(orb_framed_run *run, orb_pose *pose);
// Takes along a point that the node remembers from its last step.
orb_pivot orb_framed_carry_pivot(const orb_framed_run *run, orb_pivot pivot);
// Keeps the frame, and the node's `pose` in it, for the next step.
void orb_framed_keep(orb_framed_run *run, orb_pose pose);

// Turns all that a component is about to be given into the frame's terms. False, with nothing
// changed, for a component that works in the world.
bool orb_framed_enter(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result);
// False, with `result` as it was given, if it does not fit in the world's floats.
bool orb_framed_leave(orb_framed_run *run, orb_component_record *record, orb_step *step,
                      orb_step_result *result);

// Once the node has had its step: keeps the numbers within the frame small.
void orb_framed_tidy(orb_framed_run *run);

#endif
