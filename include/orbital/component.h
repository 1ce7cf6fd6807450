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

/// In the order that they run. Within a stage, components run as they were attached.
typedef enum orb_stage {
    ORB_STAGE_FIRST = -2, ///< prepares for the others, and cannot move the node
    ORB_STAGE_CHOICE,     ///< adds to its camera's priority, and cannot move the node

    // These make the wish: where the node would like to be.
    ORB_STAGE_PLACE, ///< writes the position, and may write the rotation. This one is 0.
    ORB_STAGE_AIM,   ///< writes the rotation
    ORB_STAGE_SLIDE, ///< writes the position, knowing the rotation
    ORB_STAGE_ZOOM,  ///< changes the lens or the distance, but not the node's transform

    // These finish it. On a camera that is on screen they work on the view that is shown. They may
    // run several times in a step, all but once with a `dt` of 0.
    ORB_STAGE_CONFINE, ///< keeps the position within bounds
    ORB_STAGE_CORRECT, ///< any other correction. Collision follows it.
    ORB_STAGE_SHAKE,   ///< lays noise on top
    ORB_STAGE_LAST     ///< adjusts the very view that is drawn, between fixed steps too
} orb_stage;
ORB_CHECK_ENUM(orb_stage);

typedef enum orb_presence {
    ORB_PRESENCE_UNSET = 0, ///< there is no target
    ORB_PRESENCE_THERE = 1, ///< the pose is there, and finite
    ORB_PRESENCE_LOST = 2   ///< it was a node that has been destroyed
} orb_presence;
ORB_CHECK_ENUM(orb_presence);

/// A target as it stands at the end of the step.
typedef struct orb_step_target {
    orb_presence presence;
    orb_pose pose;  ///< in the world; a point is not rotated
    float radius;   ///< about its position, if it is a group or a node with bounds; otherwise 0
    orb_box bounds; ///< a node's, scaled, in the frame of `pose`; all zero if it has none
    orb_box extent; ///< likewise, the box that a group's members fill
    bool disabled;  ///< it is a node that is disabled, or lies under one
    bool regroups;  ///< it is a group that is moving because a member has left or come back
} orb_step_target;

/// What a component is given.
typedef struct orb_step {
    float dt; ///< the game's time
    const orb_axes *axes;
    orb_step_target target;
    /// One for each point in the settings that is flagged ORB_FLAG_TARGET, in the table's order and
    /// then a list's. While one is unset, use the point in the settings.
    const orb_step_target *extra_targets;
    uint32_t extra_target_count;
    orb_pivot pivot;          ///< of the node: its rig's target, else its aim's, else its camera's
    const orb_caster *caster; ///< the world's; its `cast` is null if there is none
    float real_dt;            ///< `dt` without the world's time scale, for what the player steers
    bool standby;  ///< its camera is off screen, or another camera has the channel's look
    bool is_aimed; ///< a component of its node turns it to face a target
    /// With a position composer on the node, framing runs first. This is what that will do.
    orb_slide slide;
    float unit_height; ///< if a pixel snap holds the zoom to whole pixels, the height at 1 to 1
    /// In the last stage of a view that is shown: the frame that was drawn before. Otherwise null.
    const orb_drawn_frame *drawn;
} orb_step;

/// What a component changes. It arrives as the stages before it left it.
typedef struct orb_step_result {
    orb_pose pose; ///< in the world
    orb_lens lens; ///< the node's camera's, or the default; a change lasts for this step
    float radius;  ///< of the node's bounds, for whatever targets it
    /// A correction asks here for a line to be kept clear, and the world then does that.
    orb_clearance clearance;
    /// What a choice adds to its camera's priority, from this step on. It arrives as 0.
    int32_t influence;
    /// An aim says here which point it faces. When a correction then moves the node and does not
    /// turn it, the world turns it so that this point keeps its place in the picture.
    orb_pivot aim;
    bool slides; ///< a correction sets this to move the node with no such turn
    /// A rig that orbits gives its centre here, so that a damped aim keeps up with the orbit.
    orb_pivot center;
    /// True if the player aims the camera. Collision then brings it in along its own line of sight.
    /// It arrives true if a component such as a pan-tilt turns the node's parent. An aim stage that
    /// names an `aim` clears it.
    bool has_crosshair;
    orb_box extent;  ///< the box that goes with `radius`, in the frame of `pose`; all zero for none
    orb_pivot pivot; ///< a rig may name the node's pivot here, such as a head above its target
    orb_area area;   ///< framing says here what must stay in the picture
} orb_step_result;

/// Says that `setting` does nothing while the setting `when` equals `value`, so that a shot file
/// which gives it gets a warning. Each name is a path, such as "spring.frequency", or else
/// "target", whose value is 1 if the component has a target.
typedef struct orb_unused_setting {
    const char *setting;
    const char *why;  ///< follows "it does nothing, since"
    const char *when; ///< null for always
    double value;
    bool differs; ///< it does nothing while `when` is anything but `value`
} orb_unused_setting;

/// Write one with designated initialisers. It and its tables must outlive every world that has it.
///
/// Each component owns `size` bytes, called `rig` below. If `init` is null, they are just the
/// settings, and `size`, `get_def` and `set` are not used. Only `name` and `settings` are required.
/// While a function runs, the world refuses any change. Lists that the settings point to belong to
/// the world and outlive the rig.
typedef struct orb_component_type {
    const char *name; ///< its `type` in a shot file
    const char *help; ///< one line
    orb_stage stage;
    bool needs_target; ///< if so, it uses its camera's when it has none, and is idle without either
    const orb_table *(*settings)(void);
    /// The members of `rig` that a save must keep, beyond the settings, to resume exactly.
    const orb_table *(*state)(void);
    size_t size;

    /// `def` has passed its table's check.
    orb_status (*init)(void *rig, const void *def);
    void (*get_def)(const void *rig, void *def);
    /// `def` has passed too, and only live fields will have changed. They should move through the
    /// next step if `steady`, or else jump at its start.
    orb_status (*set)(void *rig, const void *def, bool steady);

    /// One step. Returning false, or a result that is not finite, leaves the node alone, and counts
    /// a skipped step.
    bool (*apply)(void *rig, const orb_step *step, orb_step_result *result);
    /// The next step must land on the goal.
    void (*reset)(void *rig);
    /// The target teleported: go along, and keep the lag. A correction or shake with no target of
    /// its own is told of its node's teleports.
    void (*warp)(void *rig, orb_pose from, orb_pose to);
    /// The camera is going live by a rule with `inherit`: take the angles from `view`. The next
    /// `apply` follows at once. `step->target` is as it stood when that view was made.
    void (*inherit)(void *rig, const orb_step *step, const orb_view *view);
    bool (*at_rest)(const void *rig);

    // The player's input, for orb_component_turn, _dolly and _add_impulse. Null where the type
    // takes none.
    orb_status (*turn)(void *rig, float yaw_delta, float pitch_delta);
    orb_status (*dolly)(void *rig, float delta);
    orb_status (*add_impulse)(void *rig, const orb_impulse *impulse);

    /// An array that ends with a null `setting`. Keep one setting's items together. May be null.
    const orb_unused_setting *unused;
    /// Set this for a type in the choice stage that reads neither the pose nor the pivot, and casts
    /// nothing. It then runs while its camera sleeps. Any other type in that stage keeps its camera
    /// awake.
    bool ignores_view;
    /// Its node has gained, changed or lost a reference, and the rig has been reset. `turn` takes a
    /// direction from the old frame to the new one. Use it to keep the player's angles.
    void (*reframe)(void *rig, orb_quat turn);
} orb_component_type;

ORB_END_DECLS
#endif
