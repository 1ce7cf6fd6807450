/// \file
/// A small scene graph that runs rigs and directors for you, in the right order.
///
/// A world allocates when you build it, and never in a step. Every call returns
/// ORB_ERROR_STALE_HANDLE for a null or stale handle, and one that allocates may return
/// ORB_ERROR_OUT_OF_MEMORY. A handle means nothing to another world.
///
/// A caster or a component may read the world that calls it, but not change it: such a call returns
/// ORB_ERROR_BUSY, or does nothing if it returns no status.
#ifndef ORBITAL_WORLD_H
#define ORBITAL_WORLD_H

#include "component.h"
#include "director.h"

ORB_BEGIN_DECLS

typedef struct orb_world orb_world;

/// A handle. All zero is the null one.
typedef struct orb_node {
    uint32_t index, generation;
} orb_node;

/// A handle. All zero is the null one.
typedef struct orb_component {
    uint32_t index, generation;
} orb_component;

/// A channel is one output view, such as a player's half of a split screen. Each has its own
/// director.
enum { ORB_MAX_CHANNELS = 64 };

// ---- The world ----

typedef struct orb_world_def {
    orb_axes axes;
    orb_allocator allocator;
    float fixed_step;   ///< for orb_world_advance; default 1/60 s
    uint32_t max_steps; ///< in one orb_world_advance, which drops any time beyond them; default 16
} orb_world_def;

ORB_API orb_world_def orb_world_defaults(void);
/// The table leaves out `allocator`.
ORB_API const orb_table *orb_world_table(void);

/// A null `def` means the defaults. Fails on bad axes, or a `fixed_step` or `max_steps` that is not
/// above 0.
ORB_API orb_status orb_world_create(const orb_world_def *def, orb_world **world);
/// Ignores null.
ORB_API void orb_world_destroy(orb_world *world);
ORB_API orb_world_def orb_world_get_def(const orb_world *world);

/// The scene for collision and other components to cast against. The caster is copied; null means
/// an empty scene. It is called only during a step or an advance.
ORB_API void orb_world_set_caster(orb_world *world, const orb_caster *caster);
/// Call this from your caster to learn which node a cast is for, so as to ignore that subject's own
/// body. For a channel's view it is the live camera. Null outside a step.
ORB_API orb_node orb_world_casting_node(const orb_world *world);

/// For a respawn: in the next step, even one of `dt` 0, every component snaps to its goal and every
/// channel cuts to its live camera.
ORB_API void orb_world_reset(orb_world *world);

/// Moves the origin: adds `by` to every position that the world stores. That covers root nodes,
/// point targets, tracks, rooms, volumes, impulses, running blends, and the keys and obstacles of a
/// shot that owns it. The picture does not change. Move any pointer targets, and your caster's
/// scene, yourself. Fails on a shift that is not finite, would overflow, or would round a track's
/// points into one; orb_world_fault says which.
ORB_API orb_status orb_world_shift(orb_world *world, orb_vec3 by);

/// Chooses each live camera, runs the rigs, blends, and then applies corrections such as collision
/// and shake. Fails if `dt` is negative or not finite.
ORB_API orb_status orb_world_step(orb_world *world, float dt);

/// For slow motion, or with 0 a pause; default 1. Keep passing real time as `dt`: game time is that
/// times `scale`. The player's look, collision, and blends whose rule has `real_time` run on real
/// time, and all else on game time. Fails on a scale that is negative or not finite.
ORB_API orb_status orb_world_set_time_scale(orb_world *world, float scale);
ORB_API float orb_world_time_scale(const orb_world *world);

/// Your callback to move targets on by one fixed step; `dt` is in game time. It may change the
/// world, but must not destroy it, and a step or an advance from within it fails.
typedef void (*orb_before_step)(void *context, orb_world *world, float dt);

/// Adds `dt` to the clock and runs each fixed step that is due, calling `before_step` (which may be
/// null) ahead of each. Views and drawn poses are interpolated between the last two steps, one step
/// behind the clock, so that nothing jitters at any frame rate. Fails if `dt` is negative or not
/// finite.
ORB_API orb_status orb_world_advance(orb_world *world, float dt, orb_before_step before_step,
                                     void *context);

/// Whether further steps would change nothing: every running component has settled, no blend is
/// running or due, and nothing was changed since the last step. It cannot see a change to a pointer
/// target, or one made through orb_component_rig to a rig that does not damp.
ORB_API bool orb_world_at_rest(const orb_world *world);

// ---- Nodes ----

/// Who writes a node's transform. Placing and aiming components do so only under `auto` and
/// `constraint`.
typedef enum orb_authority {
    ORB_AUTHORITY_MANUAL = 0,
    ORB_AUTHORITY_ANIMATION = 1,
    ORB_AUTHORITY_KINEMATIC = 2,
    ORB_AUTHORITY_PHYSICS = 3,
    ORB_AUTHORITY_BLENDED = 4,
    ORB_AUTHORITY_CONSTRAINT = 5,
    ORB_AUTHORITY_NETWORK = 6,
    ORB_AUTHORITY_AUTO = 7 ///< its rigs, if it has any
} orb_authority;
ORB_CHECK_ENUM(orb_authority);

ORB_API const orb_enum *orb_authority_enum(void);

typedef struct orb_node_def {
    const char *name;        ///< UTF-8, copied; null or empty for none
    orb_node parent;         ///< null for none
    orb_transform transform; ///< relative to the parent; the rotation is normalised
    bool enabled;            ///< default true. A node runs only if its ancestors are enabled too.
    orb_authority authority; ///< default auto
    orb_box bounds;          ///< of its model, in local space; all zero, the default, for none
} orb_node_def;

ORB_API orb_node_def orb_node_defaults(void);

/// The null handle.
ORB_API orb_node orb_node_null(void);
ORB_API bool orb_node_equal(orb_node a, orb_node b);
/// False for a null or stale handle.
ORB_API bool orb_node_exists(const orb_world *world, orb_node node);

/// A null `def` means the defaults. Fails on a name that is taken or is "any", or a transform that
/// is not finite or whose rotation is zero.
ORB_API orb_status orb_node_create(orb_world *world, const orb_node_def *def, orb_node *node);
/// Destroys its components and its descendants too. Components that target them go idle, and rules
/// that name them are removed. If one is the live camera, the blend away from it still uses its
/// rule to the next camera, or to any camera.
ORB_API orb_status orb_node_destroy(orb_world *world, orb_node node);
/// Fails if no node has that name.
ORB_API orb_status orb_node_find(const orb_world *world, const char *name, orb_node *node);
/// Iterates over the nodes. Pass the null handle to get the first; returns it after the last.
ORB_API orb_node orb_node_next(const orb_world *world, orb_node after);

/// Empty for a node with no name, and for a null or stale handle. It lives as long as the node.
ORB_API const char *orb_node_name(const orb_world *world, orb_node node);
/// The node as it stands. The name is orb_node_name's.
ORB_API orb_status orb_node_get_def(const orb_world *world, orb_node node, orb_node_def *def);
/// The transform stays relative to the parent, which may be null. Fails on a cycle.
ORB_API orb_status orb_node_set_parent(orb_world *world, orb_node node, orb_node parent);
/// When a node is enabled again, its components snap to their goals.
ORB_API orb_status orb_node_set_enabled(orb_world *world, orb_node node, bool enabled);
ORB_API orb_status orb_node_set_authority(orb_world *world, orb_node node, orb_authority authority);
/// Rigs that follow the node treat it as moving there steadily through the next step. Fails on a
/// transform that is not finite or whose rotation is zero.
ORB_API orb_status orb_node_set_transform(orb_world *world, orb_node node,
                                          const orb_transform *transform);
ORB_API orb_status orb_node_set_position(orb_world *world, orb_node node, orb_vec3 position);
/// As orb_node_set_transform, but a teleport: the rigs and blends that follow the node jump with
/// it. An ordinary move before or after it in the same step still counts as motion. But if you
/// teleport the node to where you have just moved it, that whole move counts as the teleport.
ORB_API orb_status orb_node_teleport(orb_world *world, orb_node node,
                                     const orb_transform *transform);

/// Used by framing, groups, reviews and SVG drawings. Fails if the box is not finite, or its `min`
/// is above its `max`, as orb_node_create does.
ORB_API orb_status orb_node_set_bounds(orb_world *world, orb_node node, orb_box bounds);
/// The corners of its bounds in world space, as of the last step. Bits 0, 1 and 2 of an index
/// choose the maximum of x, y and z. Returns ORB_ERROR_NOT_FOUND if the node has no bounds, or has
/// not been stepped yet.
ORB_API orb_status orb_node_get_corners(const orb_world *world, orb_node node,
                                        orb_vec3 corners[ORB_BOX_CORNERS]);

/// Its pose in world space, with corrections and shake. A camera that is off screen gets no
/// collision. Fails if the pose has overflowed.
ORB_API orb_status orb_node_get_pose(const orb_world *world, orb_node node, orb_pose *pose);
/// Where to draw it. After orb_world_advance, this is interpolated to match the views.
ORB_API orb_status orb_node_get_drawn_pose(const orb_world *world, orb_node node, orb_pose *pose);

// ---- Components ----

typedef enum orb_target_kind {
    ORB_TARGET_NOTHING = 0,
    ORB_TARGET_POINT = 1,
    ORB_TARGET_POINTER = 2, ///< the pointer is kept, and read in every step
    ORB_TARGET_NODE = 3
} orb_target_kind;
ORB_CHECK_ENUM(orb_target_kind);

/// Only the member that `kind` names is used.
typedef struct orb_target {
    orb_target_kind kind;
    orb_vec3 point;
    const orb_vec3 *pointer;
    orb_node node;
} orb_target;

ORB_API orb_target orb_target_nothing(void);
ORB_API orb_target orb_target_point(orb_vec3 point);
ORB_API orb_target orb_target_pointer(const orb_vec3 *pointer);
ORB_API orb_target orb_target_node(orb_node node);

typedef struct orb_component_info {
    const orb_component_type *type;
    orb_node host; ///< null while it is detached
    orb_target target;
    uint32_t skipped_steps; ///< for a target that was not finite, or a parent with no inverse
} orb_component_info;

/// Lists Orbital's own types, which every world has from the start; null past the last.
ORB_API const orb_component_type *orb_builtin_type_at(size_t index);

/// Registering the same type again does nothing. Fails if another type, built in or not, has its
/// name. Returns ORB_ERROR_WRONG_TYPE if the type lacks a required member, or has a field that is
/// named "type" or "target", lies outside its struct, has a minimum above its maximum, or is a
/// pointer list anywhere but directly in the settings.
ORB_API orb_status orb_world_register_type(orb_world *world, const orb_component_type *type);
/// Lists the types; null past the last.
ORB_API const orb_component_type *orb_world_type_at(const orb_world *world, size_t index);
/// Matches as orb_enum_parse does. Null when there is none.
ORB_API const orb_component_type *orb_world_find_type(const orb_world *world, const char *name);

/// Every type has its own settings struct, so these calls take `def` with its `sizeof`, and fail on
/// the wrong size. They also fail on invalid settings, and orb_world_fault says why. The world
/// copies any lists, and uses its own axes in place of the settings'.
///
/// A null `def` means the type's defaults. `host` may be the null handle, for a detached component,
/// and `component` may be null. Fails on an unknown type, a type that the node already has, or a
/// target that is not valid for orb_component_set_target.
ORB_API orb_status orb_component_create(orb_world *world, orb_node host, const char *type,
                                        const void *def, size_t def_size, orb_target target,
                                        orb_component *component);
/// Lists in `def` point into the world, until the component is retuned or destroyed.
ORB_API orb_status orb_component_get_def(const orb_world *world, orb_component component, void *def,
                                         size_t def_size);
/// Changes live fields, which jump at the start of the next step. Fails if any other field changes.
ORB_API orb_status orb_component_set(orb_world *world, orb_component component, const void *def,
                                     size_t def_size);
/// The same, but they move steadily through the next step. Use it to animate them.
ORB_API orb_status orb_component_steer(orb_world *world, orb_component component, const void *def,
                                       size_t def_size);
/// Restarts the rig with new settings, live or not, and keeps its targets. If the component is a
/// camera that is on screen, or places or aims one, the view blends to its new place by the rule
/// from that camera to itself. Attaching or detaching such a component does the same.
ORB_API orb_status orb_component_retune(orb_world *world, orb_component component, const void *def,
                                        size_t def_size);

ORB_API orb_status orb_component_destroy(orb_world *world, orb_component component);
/// Moves it to another node, or detaches it if `host` is the null handle. It snaps to its goal in
/// its next step. Fails on a cycle, or if the node already has a component of that type.
ORB_API orb_status orb_component_attach(orb_world *world, orb_component component, orb_node host);
/// Fails if the node has no component of that type.
ORB_API orb_status orb_component_find(const orb_world *world, orb_node host, const char *type,
                                      orb_component *component);
/// Iterates over a node's components in the order that they run. Pass the null handle to get the
/// first. Returns the null handle after the last, or if `after` is stale or on another node.
ORB_API orb_component orb_component_next(const orb_world *world, orb_node host,
                                         orb_component after);
ORB_API orb_status orb_component_get_info(const orb_world *world, orb_component component,
                                          orb_component_info *info);

/// The goal jumps to the new target, and the jump does not count as speed. Replacing one point with
/// another does count as motion, unless the target was set to nothing in between. Fails on a point
/// that is not finite, a null pointer, a stale node or a cycle.
ORB_API orb_status orb_component_set_target(orb_world *world, orb_component component,
                                            orb_target target);
/// Ties a point in the settings to a target: a follow rig's "toward", or item `index` of a group's
/// "members". Also fails on a field that holds no such point, or an index past its end.
ORB_API orb_status orb_component_set_field_target(orb_world *world, orb_component component,
                                                  const char *field, uint32_t index,
                                                  orb_target target);

/// The next step snaps to its goal.
ORB_API orb_status orb_component_reset(orb_world *world, orb_component component);

/// The plain struct inside, for the calls in its own header, such as orb_orbit_turn on an
/// "orbit-rig". It stays valid until the component is retuned or destroyed. Null for a stale
/// handle, for a component that is not of `type`, and for a type that is nothing but its settings.
ORB_API void *orb_component_rig(orb_world *world, orb_component component, const char *type);

/// Takes the next component that tried to move a node whose `authority` forbids it. Each conflict
/// is reported once. False when there are no more.
ORB_API bool orb_world_next_conflict(orb_world *world, orb_component *component);

// ---- Components by name and number ----
//
// These reach every type through its table, so a binding needs no code for any one rig. Paths and
// numbers are as in <orbital/settings.h>: "rings[1].height", in C's units. To create a component,
// to change several fields at once or to change a list's length, pass the data of an orb_settings
// to the calls above.

/// Null for a stale handle.
ORB_API const orb_component_type *orb_component_get_type(const orb_world *world,
                                                         orb_component component);

/// Fails if the path names no value (ORB_ERROR_NOT_FOUND), or the field does not have `count`
/// numbers: 1, or 2 to 4 for a vector (ORB_ERROR_WRONG_TYPE).
ORB_API orb_status orb_component_get_field(const orb_world *world, orb_component component,
                                           const char *path, double *numbers, size_t count);
/// As orb_component_set, for that field alone: the others, such as the player's yaw, stay. Also
/// fails on numbers that the field cannot take, or a field that is not live.
ORB_API orb_status orb_component_set_field(orb_world *world, orb_component component,
                                           const char *path, const double *numbers, size_t count);
/// Likewise, as orb_component_steer.
ORB_API orb_status orb_component_steer_field(orb_world *world, orb_component component,
                                             const char *path, const double *numbers, size_t count);
/// Likewise, as orb_component_retune, so the field need not be live.
ORB_API orb_status orb_component_retune_field(orb_world *world, orb_component component,
                                              const char *path, const double *numbers,
                                              size_t count);
/// How many items a list has. Fails on a path that names no list.
ORB_API orb_status orb_component_get_length(const orb_world *world, orb_component component,
                                            const char *path, uint32_t *length);
/// Makes the component's "target", or a point such as "toward" or "members[1]", follow a node. The
/// null handle unties it. Fails on a path that names no such point, a stale node or a cycle.
ORB_API orb_status orb_component_tie(orb_world *world, orb_component component, const char *path,
                                     orb_node node);
/// What that path is tied to. A node may have been destroyed since.
ORB_API orb_status orb_component_get_tie(const orb_world *world, orb_component component,
                                         const char *path, orb_target *target);

/// The player's input, as in orb_orbit_turn, orb_orbit_dolly and orb_shake_add_impulse. Each
/// returns ORB_ERROR_WRONG_TYPE for a type that takes no such input.
ORB_API orb_status orb_component_turn(orb_world *world, orb_component component, float yaw_delta,
                                      float pitch_delta);
ORB_API orb_status orb_component_dolly(orb_world *world, orb_component component, float delta);
ORB_API orb_status orb_component_add_impulse(orb_world *world, orb_component component,
                                             const orb_impulse *impulse);

/// Which field, if any, made the last failed call fail, and why. It covers the calls in this
/// section, orb_component_create, _set, _steer and _retune, and orb_world_shift. The strings are
/// valid until the next failure, and empty before the first.
ORB_API orb_fault orb_world_fault(const orb_world *world);

// ---- Cameras ----

/// The settings of the "camera" component, which makes its node one of a channel's cameras. Its
/// target is its subject, and the default target of the node's other components.
typedef struct orb_camera_def {
    int32_t priority;
    uint32_t channel;
    orb_lens lens;
    float focal_length; ///< in mm, on the lens's sensor. Unless 0, the default, it replaces `fov`.
    /// The least time that it stays live, unless it is disabled or orb_world_order picks another.
    /// Default 0.
    float min_time;
    /// The point to keep in focus, if the lens has an `f_stop` and a `focus_distance` of 0. It is
    /// in world space, and may be tied to a node. Default the origin.
    orb_vec3 focus;
    /// Saves time by not stepping its rigs while it is off screen. They snap to their goals when it
    /// is next needed. A "clear-shot" component keeps it awake. Default false.
    bool sleep;
} orb_camera_def;

ORB_API orb_camera_def orb_camera_defaults(void);

/// The settings of the "output" component. The correcting and shaking components on its node work
/// on the channel's view, whichever camera is live. Each runs after the cameras' own components of
/// the same stage, and a "collision" there replaces the cameras'. A channel has at most one.
typedef struct orb_output_def {
    uint32_t channel;
} orb_output_def;

ORB_API orb_output_def orb_output_defaults(void);

/// As orb_director_output, with nodes for cameras. A handle is null where there is no camera.
typedef struct orb_channel_output {
    orb_view view;
    orb_node live, previous;
    uint32_t events; ///< in the last orb_world_step, or in all the steps of the last advance
    bool blending;
    float progress;
    uint32_t skipped_views;
    /// Where the crosshair points, without shake or collision's lean. The ray starts beside the
    /// pivot, so that it misses whatever is between the camera and the hero.
    orb_ray aim;
} orb_channel_output;

ORB_API const orb_table *orb_channel_output_table(void);

/// What the channel shows. With no enabled camera it returns ORB_ERROR_NO_CAMERA and still fills in
/// `output`, as orb_director_step does. Fails if `channel` is ORB_MAX_CHANNELS or more.
ORB_API orb_status orb_world_get_output(const orb_world *world, uint32_t channel,
                                        orb_channel_output *output);

/// Turns the yaw and pitch that the channel's "third-person" cameras share. The signs are those of
/// orb_orbit_turn. It does nothing while the live camera is of another kind, or is locked on. Fails
/// on deltas that are not finite, or a channel that has never had a camera.
ORB_API orb_status orb_world_turn(orb_world *world, uint32_t channel, float yaw_delta,
                                  float pitch_delta);

/// As orb_director_set_rule, for all channels at once. The null handle means any camera.
ORB_API orb_status orb_world_set_rule(orb_world *world, orb_node from, orb_node to,
                                      const orb_rule *rule);

/// The rule that a change between the two would use. The null handle means any camera.
ORB_API orb_status orb_world_find_rule(const orb_world *world, orb_node from, orb_node to,
                                       orb_rule *rule);
/// Fails if no rule was set for exactly this pair.
ORB_API orb_status orb_world_remove_rule(orb_world *world, orb_node from, orb_node to);

// These do what the director's calls of the same names do. They fail on a node that is not a
// camera, or a channel that has never had one.

ORB_API orb_status orb_world_set_influence(orb_world *world, orb_node camera, uint32_t source,
                                           int32_t amount);
/// The null handle goes back to the priorities. Fails on a camera of another channel.
ORB_API orb_status orb_world_order(orb_world *world, uint32_t channel, orb_node camera,
                                   const orb_rule *rule);
ORB_API orb_status orb_world_travel(orb_world *world, orb_node camera, const orb_rule *rule);
ORB_API orb_status orb_world_cut(orb_world *world, uint32_t channel);

ORB_END_DECLS
#endif
