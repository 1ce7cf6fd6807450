// What a node's step (step.c) shares with those of its components (apply.c).
#ifndef ORB_WORLD_RUN_H
#define ORB_WORLD_RUN_H

#include "world/frame.h"

// A pose as it passes through a node's components.
typedef struct node_run {
    orb_world *world;
    orb_node_record *node;
    const orb_camera_change *inherited; // the change whose view its rigs start from, if any
    const orb_node_record *warped;      // the target that teleported and took it along, if any
    float aim_fade;     // of the turn that keeps the aim, in a blend with no aim at one end
    bool lost_subject;  // a rig's target has been destroyed
    bool can_write;     // its parent's matrix has an inverse
    bool undecided;     // a choice skipped its step, so the camera's priority stays as it was
    bool target_jumped; // any of its components' so far
    bool has_new_foe;   // see land_on_new_foe
    bool has_idler;
    bool on_trial;
    bool at_start; // its targets are taken as they were when their motion in this step began
    bool is_late;  // it slept through the first part of this step
    orb_framed_run *frame;     // of its reference, if it has one
    int64_t influence;         // of its choices together
    const orb_axes *view_axes; // for an output node: tipped to the up of the channel's view
    // These two come last: see begin_run.
    orb_step step;
    orb_step_result result;
} node_run;

// Turns `after`, which a correction has moved, so that what it aimed at keeps its place.
void orb_run_keep_aim(const node_run *run, const orb_axes *axes, orb_pose before,
                      orb_step_result *after);
// Each returns whether it wrote the pose in `run->result`. A trial leaves the record as it was.
bool orb_run_for_real(node_run *run, orb_component_record *record);
bool orb_run_on_trial(node_run *run, orb_component_record *record);

static inline bool run_component(node_run *run, orb_component_record *record) {
    return run->on_trial ? orb_run_on_trial(run, record) : orb_run_for_real(run, record);
}

#endif
