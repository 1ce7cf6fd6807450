/// \file
/// How a rig becomes a component of a world. Orbital's own rigs are described the same way.
#ifndef ORBITAL_COMPONENT_H
#define ORBITAL_COMPONENT_H

#include "area.h"
#include "collision.h"
#include "pixel_snap.h"
#include "shake.h"
#include "view.h"

ORB_BEGIN_DECLS

/// In the order that they run. Within a stage, components run in the order they were attached.
typedef enum orb_stage {
    ORB_STAGE_FIRST = -2, ///< prepares for the others, and cannot move the node
    ORB_STAGE_CHOICE,     ///< adds to its camera's priority, and cannot move the node

    // These work out the node's pose and lens before any correction.
    ORB_STAGE_PLACE, ///< writes the position, and may write the rotation. This one is 0.
    ORB_STAGE_AIM,   ///< writes the rotation
    ORB_STAGE_SLIDE, ///< writes the position, knowing the rotation
    ORB_STAGE_ZOOM,  ///< changes the lens or the distance, but not the node's transform

    // These correct the result. For a camera that is on screen, they work on the blended view. They
    // may run several times in a step, and only one of those runs has a `dt` above 0.
    ORB_STAGE_CONFINE, ///< keeps the position within bounds
    ORB_STAGE_CORRECT, ///< any other correction. Collision follows it.
    ORB_STAGE_SHAKE,   ///< adds noise
    ORB_STAGE_LAST     ///< adjusts the final view that is drawn, between fixed steps too
} orb_stage;
ORB_CHECK_ENUM(orb_stage);

typedef enum orb_presence {
    ORB_PRESENCE_UNSET = 0, ///< there is no target
    ORB_PRESENCE_THERE = 1, ///< the target exists, and its pose is finite
    ORB_PRESENCE_LOST = 2   ///< it was a node that has been destroyed
} orb_presence;
ORB_CHECK_ENUM(orb_presence);

/// A target as it stands at the end of the step.
typedef struct orb_step_target {
    orb_presence presence;
    orb_pose pose;  ///< in world space; a point target has the identity rotation
    float radius;   ///< about its position, if it is a group or a node with bounds; otherwise 0
    orb_box bounds; ///< a node's, scaled, in the local space of `pose`; all zero if it has none
    orb_box extent; ///< likewise, the box that a group's members fill
    bool disabled;  ///< it is a node that is disabled, or lies under one
    bool regroups;  ///< it is a group, moving because a member has left or come back
} orb_step_target;

/// What a component is given.
typedef struct orb_step {
    float dt; ///< game time, after the time scale
    const orb_axes *axes;
    orb_step_target target;
    /// One for each ORB_FLAG_TARGET point in the settings, in the table's order, with a list's
    /// items in theirs. Where one is unset, use the point in the settings.
    const orb_step_target *extra_targets;
    uint32_t extra_target_count;
    orb_pivot pivot;          ///< of the node: its rig's target, else its aim's, else its camera's
    const orb_caster *caster; ///< the world's; its `cast` is null if there is none
    float real_dt;            ///< `dt` without the world's time scale, for what the player steers
    bool standby;  ///< its camera is off screen, or another third-person camera is in control
    bool is_aimed; ///< a component of its node turns it to face a target
    /// If the node has a position composer, which runs after framing: how that will slide it.
    orb_slide slide;
    float unit_height; ///< with a pixel snap's `screen_height`: the `ortho_height` at a zoom of 1
    /// In ORB_STAGE_LAST, for a view that is on screen: the previous frame. Otherwise null.
    const orb_drawn_frame *drawn;
} orb_step;

/// What a component changes. It starts out holding the results of the earlier stages.
typedef struct orb_step_result {
    orb_pose pose; ///< in world space
    orb_lens lens; ///< the node's camera's, or the default; a change lasts for this step
    float radius;  ///< of the node's bounds, for whatever targets it
    /// A correction sets this to ask the world's collision to keep a line clear.
    orb_clearance clearance;
    /// What a choice component adds to its camera's priority, from this step on. It starts as 0.
    int32_t influence;
    /// An aim sets this to the point that it faces. If a correction then moves the node without
    /// turning it, the world turns it so that this point keeps its place in the picture.
    orb_pivot aim;
    bool slides; ///< a correction sets this to move the node with no such turn
    /// An orbiting rig sets this to its centre, so that a damped aim keeps up with the orbit.
    orb_pivot center;
    /// True if the player aims the camera. Collision then pulls it in along its line of sight. It
    /// starts as true if a component such as a pan-tilt turns the node's parent. An aim stage that
    /// sets `aim` clears it.
    bool has_crosshair;
    /// The box that goes with `radius`, in the local space of `pose`; all zero for none.
    orb_box extent;
    orb_pivot pivot; ///< a rig may set the node's pivot, such as to a head above its target
    orb_area area;   ///< framing sets this to what must stay in the picture
} orb_step_result;

/// Says that `setting` does nothing while the setting `when` equals `value`, so that a shot file
/// which gives it gets a warning. Each name is a path, such as "spring.frequency", or else
/// "target", whose value is 1 if the component has a target.
typedef struct orb_unused_setting {
    const char *setting;
    const char *why;  ///< completes the warning "it does nothing, since ..."
    const char *when; ///< null for always
    double value;
    bool differs; ///< it does nothing while `when` is anything but `value`
} orb_unused_setting;

/// Write one with designated initialisers. It and its tables must outlive every world that has it.
///
/// Each component owns `size` bytes, called `rig` below. If `init` is null, they are just the
/// settings, and `size`, `get_def` and `set` are not used. Only `name` and `settings` are required.
/// While one of these functions runs, any call that would change the world fails. Lists that the
/// settings point to belong to the world and outlive the rig.
typedef struct orb_component_type {
    const char *name; ///< its `type` in a shot file
    const char *help; ///< one line
    orb_stage stage;
    bool needs_target; ///< with none of its own it uses its camera's, and with neither it is idle
    const orb_table *(*settings)(void);
    /// The members of `rig` that a save must keep, beyond the settings, to resume exactly.
    const orb_table *(*state)(void);
    size_t size;

    /// `def` has already been validated.
    orb_status (*init)(void *rig, const void *def);
    void (*get_def)(const void *rig, void *def);
    /// `def` has been validated, and only live fields differ. If `steady`, they should change
    /// steadily through the next step; otherwise they jump at its start.
    orb_status (*set)(void *rig, const void *def, bool steady);

    /// One step. Returning false, or a result that is not finite, leaves the node alone, and counts
    /// a skipped step.
    bool (*apply)(void *rig, const orb_step *step, orb_step_result *result);
    /// The next step must snap to its goal.
    void (*reset)(void *rig);
    /// The target teleported: move with it, and keep the lag. For a correction or shake with no
    /// target of its own, this is called when its node teleports.
    void (*warp)(void *rig, orb_pose from, orb_pose to);
    /// The camera is going live by a rule with `inherit`: take the angles from `view`. The next
    /// `apply` follows at once. `step->target` is as it stood when that view was made.
    void (*inherit)(void *rig, const orb_step *step, const orb_view *view);
    bool (*at_rest)(const void *rig);

    // The player's input, for orb_component_turn, _dolly and _add_impulse. Each may be null.
    orb_status (*turn)(void *rig, float yaw_delta, float pitch_delta);
    orb_status (*dolly)(void *rig, float delta);
    orb_status (*add_impulse)(void *rig, const orb_impulse *impulse);

    /// An array that ends with a null `setting`. Keep one setting's items together. May be null.
    const orb_unused_setting *unused;
    /// Set this for a type in the choice stage that reads neither the pose nor the pivot, and casts
    /// nothing. It then runs while its camera sleeps (see orb_camera_def). Any other type in that
    /// stage keeps its camera awake.
    bool ignores_view;
    /// The node has gained, changed or lost a reference frame, and the rig has been reset. `turn`
    /// converts a direction from the old one to the new. Use it to keep the player's angles.
    void (*reframe)(void *rig, orb_quat turn);
} orb_component_type;

ORB_END_DECLS
#endif
