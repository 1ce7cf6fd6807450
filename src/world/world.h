// A world's private structs and calls.
#ifndef ORB_WORLD_WORLD_H
#define ORB_WORLD_WORLD_H

#include "math/affine.h"
#include "math/box.h"
#include "reflect/path.h"

#include "world/channel.h"
#include "world/shot_access.h"

#include <orbital/reference.h>

// Nodes and components are known inside by their index. Index 0 is never used, and means none.

// The types that the world treats specially. All others are orb_role_rig.
typedef enum orb_role {
    orb_role_rig,
    orb_role_camera,
    orb_role_output,
    orb_role_reference,
    orb_role_collision,
    orb_role_third_person,
    orb_role_position_composer,
    orb_role_framing,
    orb_role_confiner,
    orb_role_pixel_snap,
    orb_role_group,
    orb_role_zone,
    orb_role_shake
} orb_role;

// One allocation: this header, the rig, the extra targets, and the lists that the
// settings point to. Lists of points have room for a spare copy, on which a shift is tried.
typedef struct orb_component_record {
    const orb_component_type *type;
    struct orb_component_record *next; // on the same node, in the order they run
    orb_target target;
    uint32_t size;
    uint32_t index, host;
    uint32_t extra_count;
    uint32_t skipped_steps;
    orb_role role;
    bool in_conflict, conflict_unread;
    bool has_scenery; // its settings hold a track, rooms or volumes
    _Alignas(max_align_t) unsigned char rig[];
} orb_component_record;

typedef struct orb_component_entry {
    orb_component_record *record; // null while the entry is free
    uint32_t generation, next_free;
} orb_component_entry;

typedef struct orb_node_record {
    orb_transform local; // as its owner or its rigs left it: without corrections and shake
    orb_box bounds;
    // If `moved`: `local` with only the teleports since the last step, and not the ordinary moves.
    orb_pose pose_after_teleport;

    // In the world, as of the last step, with corrections and shake.
    orb_affine matrix;
    orb_quat rotation;
    orb_pose previous; // where that step's motion began, after any teleport
    orb_pivot pivot;
    orb_pivot aim; // the point that it faces
    float radius;
    orb_box extent;
    orb_area area; // from its framing, in this step

    orb_component_record *components;         // in the order that they run
    orb_component_record *camera, *reference; // two of them, if it has those
    char *name;
    uint32_t next_named; // in its bucket of names
    uint32_t parent, first_child, previous_sibling;
    uint32_t next_sibling; // or, once it is destroyed, the next free node
    uint32_t generation;
    uint32_t new_targets; // since the last step: see new_target_bit
    orb_authority authority;

    bool alive, enabled;
    bool active; // it and all its ancestors are enabled
    bool placed; // a step has given it a pose in the world
    bool asleep;
    bool is_output; // its components work on a channel, not on itself
    bool has_bounds;
    bool named_in_rules;
    bool was_turned;      // by orb_component_turn, at any time
    bool was_depended_on; // ever; if not, a new link from it cannot close a cycle
    uint32_t frame_node;  // the ancestor that gives it a reference frame, or 0
    bool is_frame;        // see ancestor_frame.c

    // Since the last step.
    float asked_turn; // by orb_component_turn
    bool edited;      // its transform or parent has changed
    bool moved, teleported;

    float widening; // see orb_node_widen; 0 for none. Unlike the above, it outlasts a step

    // In the running step, or else the last.
    bool jumped; // it teleported, or went along with what it follows
    bool jolted; // something that it depends on jumped, such as one member of a group
    bool prepared, wished;
    bool lacked_target; // one of its components was idle for lack of a target
    bool steered;       // it has an aim that the player turns
    bool has_crosshair;
} orb_node_record;

// Iterates over what a node depends on: its parent, and then its components' targets.
typedef struct orb_link_cursor {
    const orb_component_record *record;
    uint32_t link, parent;
} orb_link_cursor;

static inline orb_link_cursor first_link(const orb_node_record *node) {
    return (orb_link_cursor){node->components, 0, node->parent};
}

// Where a walk through dependencies stands at one node.
typedef struct orb_visit {
    orb_link_cursor cursor;
    uint32_t came_from; // or UINT32_MAX, once the walk has finished with the node
    uint32_t walk;
} orb_visit;

struct orb_world {
    orb_world_def def;
    orb_caster caster;

    // Four arrays of `node_capacity` items, in one allocation that starts at `nodes`.
    orb_node_record *nodes;
    orb_visit *visits;
    uint32_t *order; // see orb_world_sort
    uint32_t *name_buckets;
    uint32_t node_capacity, node_end, first_free_node;
    uint32_t order_count, subjects_end, walk;
    bool order_stale;
    bool edited; // a node or a component has changed since the last step
    bool has_teleports;

    orb_component_entry *components;
    size_t component_capacity;
    uint32_t component_end, first_free_component;
    uint32_t third_person_count;    // of those components
    uint32_t first_unread_conflict; // no earlier component has an unread conflict; 0 if none has

    const orb_component_type **types;
    size_t type_count, type_capacity;
    void *scratch; // room for two of any type's settings or rigs
    size_t scratch_size;
    orb_refusal refusal;

    orb_channel *channels[ORB_MAX_CHANNELS];
    uint32_t channel_end;
    orb_slot_table rules; // shared by the channels' directors

    float time_scale;
    double unspent_time; // of orb_world_advance
    float drawn_at;      // where views lie between the last two steps, 0 to 1
    bool stepped;
    bool stepping, advancing;
    bool resumes_picture; // see orb_world_resume_picture
    uint32_t casting_node;
    uint32_t watched_node; // see orb_world_watch
    bool watched_node_jumped;

    orb_world_owner owner;
    double shifted[3]; // the sum of all shifts
};

static inline void *second_scratch(const orb_world *world) {
    return (char *)world->scratch + world->scratch_size / 2;
}

// The status for a call that changes the world. `found` is what its handle resolved to, or null.
static inline orb_status check_change(const orb_world *world, const void *found) {
    if (world->stepping) {
        return ORB_ERROR_BUSY;
    }
    return found ? ORB_OK : ORB_ERROR_STALE_HANDLE;
}

// ---- node.c ----

// Null for a handle that is null or stale.
static inline orb_node_record *world_node(const orb_world *world, orb_node node) {
    if (node.index >= world->node_end) {
        return NULL;
    }
    orb_node_record *record = &world->nodes[node.index];
    return record->alive && record->generation == node.generation ? record : NULL;
}

// Null unless it is a living node.
static inline orb_node_record *targeted_node(const orb_world *world, const orb_target *target) {
    return target->kind == ORB_TARGET_NODE ? world_node(world, target->node) : NULL;
}

// The node after `index` in a walk of `root` and its descendants, or 0 at its end. The walk leaves
// out the children of `index` unless it `descends`.
static inline uint32_t next_in_tree(const orb_world *world, uint32_t root, uint32_t index,
                                    bool descends) {
    if (descends && world->nodes[index].first_child != 0) {
        return world->nodes[index].first_child;
    }
    while (index != root && world->nodes[index].next_sibling == 0) {
        index = world->nodes[index].parent;
    }
    return index == root ? 0 : world->nodes[index].next_sibling;
}

static inline bool node_is_null(orb_node node) { return node.index == 0 && node.generation == 0; }

// The null handle for an index, or a director's id, that names no living node.
static inline orb_node world_node_handle(const orb_world *world, int64_t index) {
    return index > 0 && index < world->node_end && world->nodes[index].alive
               ? (orb_node){(uint32_t)index, world->nodes[index].generation}
               : (orb_node){0, 0};
}

static inline orb_pose node_pose(const orb_node_record *node) {
    return (orb_pose){node->matrix.origin, node->rotation};
}

static inline orb_pose local_pose(const orb_node_record *node) {
    return (orb_pose){node->local.position, node->local.rotation};
}

// ---- bounds.c ----

// Gives `target` the node's bounds, which it must have, and widens its radius to hold them.
void orb_node_measure(const orb_node_record *node, orb_step_target *target);

// ---- node_store.c ----

// After orb_nodes_reserve: a blank node, which takes over `name` (null for none).
uint32_t orb_nodes_take(orb_world *world, char *name);
void orb_nodes_give_back(orb_world *world, uint32_t index);
uint32_t orb_nodes_named(const orb_world *world, const char *name);
void orb_nodes_release(orb_world *world);

// ---- order.c ----

// The next node that it depends on, or 0.
uint32_t orb_next_dependency(const orb_world *world, orb_link_cursor *cursor);
// Whether `node` would depend on itself if it came to depend on `dependency`.
bool orb_world_would_cycle(orb_world *world, uint32_t node, uint32_t dependency);
// Sorts the nodes so that each follows its dependencies. First, up to `subjects_end`, come those
// that the choice of cameras needs. Then, up to each channel's `order_end`, its cameras and what
// they need. The rest may hang from a camera, and so come last. Returns a node on a cycle, or 0.
uint32_t orb_world_sort(orb_world *world);

// ---- record.c ----

static inline orb_component_record *world_component(const orb_world *world,
                                                    orb_component component) {
    return component.index < world->component_end &&
                   world->components[component.index].generation == component.generation
               ? world->components[component.index].record
               : NULL;
}

static inline orb_component world_component_handle(const orb_world *world, uint32_t index) {
    return (orb_component){index, world->components[index].generation};
}

// Whether the type places or aims its node, and so needs authority over it.
static inline bool writes_transform(const orb_component_type *type) {
    return type->apply && type->stage >= ORB_STAGE_PLACE && type->stage <= ORB_STAGE_SLIDE;
}

// Collision is solved in world space, even if its line was requested in a reference frame.
static inline bool remembers_in_world(const orb_component_record *record) {
    return record->role == orb_role_collision;
}

static inline bool is_driven_by_rigs(const orb_node_record *node) {
    return node->authority == ORB_AUTHORITY_AUTO || node->authority == ORB_AUTHORITY_CONSTRAINT;
}

// Its own target, or if it needs one and has none, its camera's subject.
static inline const orb_target *record_target(const orb_node_record *host,
                                              const orb_component_record *record) {
    const bool borrows = record->type->needs_target && record->target.kind == ORB_TARGET_NOTHING;
    return borrows && host->camera ? &host->camera->target : &record->target;
}

static inline bool node_chooses(const orb_node_record *node) {
    const orb_component_record *record = node->components;
    while (record && record->type->stage < ORB_STAGE_CHOICE) {
        record = record->next;
    }
    return record && record->type->stage == ORB_STAGE_CHOICE;
}

// Whether a component needs the camera's view to choose, as a clear shot does.
static inline bool node_judges_view(const orb_node_record *node) {
    const orb_component_record *record = node->components;
    while (record && (record->type->stage != ORB_STAGE_CHOICE || record->type->ignores_view)) {
        record = record->next;
    }
    return record != NULL;
}

// The bit of `new_targets` for a component of this stage: its own target, or one in a field.
static inline uint32_t new_target_bit(orb_stage stage, uint32_t link) {
    return 1U << (2 * (stage - ORB_STAGE_FIRST) + (link != 0));
}

// Link 0 is the component's target. Links 1 to `extra_count` are its extra targets: the fields that
// can follow a node, such as `toward` or a group's members.
orb_target *orb_record_link(const orb_component_record *record, uint32_t link);
// Room for the extra targets as a step resolves them.
orb_step_target *orb_record_resolved(const orb_component_record *record);
// The link of that item of a field, or 0 if it is not a target. `def` is the record's settings.
uint32_t orb_record_field_link(const orb_component_record *record, const void *def,
                               const orb_field *field, uint32_t index);

// A detached record with no targets. A null `def` means the defaults.
orb_status orb_record_create(orb_world *world, const orb_component_type *type, const void *def,
                             size_t def_size, orb_component_record **record, orb_fault *fault);
void orb_record_release(orb_world *world, orb_component_record *record);
void orb_record_get_def(const orb_component_record *record, void *def);
// Copies the lists of points in its settings `def` to the spare room, and points `def` at the
// copies. False if it has none.
bool orb_record_use_spare_lists(orb_component_record *record, void *def);
orb_status orb_record_change(orb_world *world, orb_component_record *record, const void *def,
                             size_t def_size, bool steady, orb_fault *fault);
void orb_record_reset(orb_component_record *record);
// Gives `to` the targets of `from`, field by field.
void orb_record_copy_targets(orb_world *world, const orb_component_record *from,
                             orb_component_record *to);

// ---- component.c ----

void orb_component_remove(orb_world *world, orb_component_record *record);

// ---- fields.c ----

// Passes on `status`, and keeps the reason for orb_world_fault. Either string may be null.
orb_status orb_world_refuse(const orb_world *world, orb_status status, const char *field,
                            const char *cause);

// ---- types.c ----

orb_status orb_world_register_builtin_types(orb_world *world);

// ---- apply.c ----

// Whether a step would apply it: it is on an active node, not idle and not in conflict.
bool orb_record_is_running(const orb_world *world, const orb_component_record *record);
// The target that gives the node its pivot, or null.
const orb_target *orb_node_subject(const orb_world *world, const orb_node_record *node);

// ---- frame.c ----

// The reference of the node, if it has one with a target.
static inline orb_reference *node_reference(const orb_node_record *node) {
    return node->reference && record_target(node, node->reference)->kind != ORB_TARGET_NOTHING
               ? (orb_reference *)node->reference->rig
               : NULL;
}

// The reference that the component works in, or null if it works in world space.
const orb_reference *orb_record_reference(const orb_world *world,
                                          const orb_component_record *record);
static inline orb_quat orb_node_frame_rotation(const orb_node_record *node) {
    return node_reference(node) ? node_reference(node)->frame.rotation : quat_identity();
}

// Call after changing a node's components or targets. `before` is its reference frame's old
// rotation. If that has changed, the rigs' angles are adjusted to keep their direction in world
// space.
void orb_node_keep_angles(orb_world *world, uint32_t index, orb_quat before);
// When a reference is added, removed or changed: the rigs snap to their goals, and the view blends.
void orb_framed_restart(orb_world *world, orb_component_record *reference);
// The `set` of a rig that has extra targets and works in a reference frame. Overwrites `current`.
orb_status orb_framed_set(const orb_reference *reference, orb_component_record *record,
                          void *current, const void *next);

// ---- ancestor_frame.c ----

// Updates each node's `is_frame` and `frame_node`.
void orb_world_mark_frames(orb_world *world);
// The reference frame in which a camera blends, now and one step ago. False if it has none.
bool orb_camera_frame(const orb_world *world, const orb_node_record *node, orb_pose *frame,
                      orb_pose *last_frame);

// ---- camera.c ----

extern const orb_component_type orb_camera_component;
extern const orb_component_type orb_output_component;

// The node must have a camera.
static inline const orb_camera_def *node_camera_def(const orb_node_record *node) {
    return (const orb_camera_def *)node->camera->rig;
}

// The lens of the node's camera, or the default one.
orb_lens orb_node_lens(const orb_node_record *node);
// Focuses the lens on the camera's `focus` as seen from `eye`, if it has an f-stop and no distance.
void orb_node_focus(const orb_world *world, const orb_node_record *node, orb_pose eye,
                    orb_lens *lens);

// ---- channel.c ----

// The channel of a "camera" or "output" record, or null for any other.
orb_channel *orb_record_channel(const orb_world *world, const orb_component_record *record);

// The status for a call that changes the channel with that number.
orb_status orb_world_check_channel(const orb_world *world, uint32_t number);
// Lists the channels in use: the first follows null, and null follows the last.
orb_channel *orb_next_channel(const orb_world *world, const orb_channel *after);
// The channel, made if need be. Null when memory runs out.
orb_channel *orb_channels_open(orb_world *world, uint32_t number);

// These keep the channels up to date as `record` is attached and detached. `replaced` is the record
// that it replaces, or else `record` itself. Only the first can fail. Types with no channel are
// ignored.
orb_status orb_channels_reserve(orb_world *world, const orb_component_record *record,
                                const orb_component_record *replaced);
void orb_channels_add(orb_world *world, orb_component_record *record);
void orb_channels_remove(orb_world *world, const orb_component_record *record);
// Tells the director of a camera node's priority, and whether it is active.
void orb_channels_update(orb_world *world, uint32_t node);
// If the node is a camera on screen, the output blends to its next view instead of jumping.
void orb_channels_travel(orb_world *world, uint32_t node);
// If the node is a camera, tells its director that its subject or reference frame may be new.
void orb_channels_change_anchor(orb_world *world, uint32_t node);
// Null unless the node is a camera.
orb_camera_slot *orb_node_slot(const orb_world *world, uint32_t node);
// For a node that is being destroyed, whose index may soon name another.
void orb_channels_forget(orb_world *world, uint32_t node);
void orb_channels_release(orb_world *world);
const orb_table *orb_node_handle_table(void);

#endif
