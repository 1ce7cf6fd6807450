// The inside of a world.
#ifndef ORB_WORLD_WORLD_H
#define ORB_WORLD_WORLD_H

#include "math/affine.h"
#include "math/box.h"
#include "reflect/path.h"

#include "world/backstage.h"

#include <orbital/reference.h>

// Nodes and components are known inside by their index. Index 0 is never used, and means none.

// What a component is to the world.
typedef enum orb_role {
    orb_role_rig,
    orb_role_camera,
    orb_role_output,
    orb_role_reference
} orb_role;

// A link, in the list of those that lead to one node. Component 0 ends the list.
typedef struct orb_follower {
    uint32_t component, link;
} orb_follower;

// One allocation: this header, the rig, the extra targets, their followers, and the lists that the
// settings point to. Lists of points have room for a spare copy, on which a shift is tried.
typedef struct orb_component_record {
    const orb_component_type *type;
    struct orb_component_record *next; // on the same node, in the order they run
    orb_target target;
    orb_follower follower; // of its own target
    uint32_t size;
    uint32_t index, host;
    uint32_t extra_count;
    uint32_t skipped_steps;
    uint8_t role; // an orb_role
    bool in_conflict, conflict_unread;
    bool has_scenery; // points in its settings that are no targets
    _Alignas(max_align_t) unsigned char rig[];
} orb_component_record;

typedef struct orb_component_entry {
    orb_component_record *record; // null while the entry is free
    uint32_t generation, next_free;
} orb_component_entry;

typedef struct orb_node_record {
    orb_transform local; // as its owner left it: without corrections and shake
    orb_box bounds;

    // Where `local` would be with its teleports since the last step, but none of its other moves.
    orb_pose unmoved;

    // In the world, as of the last step, with corrections and shake.
    orb_affine matrix;
    orb_quat rotation;
    orb_pose previous; // one step before that
    orb_pose landed;   // just after its jump, if it `jumped`; made in the same step, so not saved
    orb_pivot pivot;
    orb_pivot aim; // the point that it faces
    float radius;
    orb_box extent;
    orb_clearance clearance; // made anew in each step before it is read, so not saved

    orb_component_record *components;
    orb_component_record *camera; // the one among them that is a camera, if any
    char *name;
    uint32_t next_named; // in its bucket of names
    uint32_t parent, first_child, previous_sibling;
    uint32_t next_sibling; // or, once it is destroyed, the next free node
    uint32_t generation;
    uint32_t retargeted; // since the last step: see retarget_bit
    orb_authority authority;

    bool alive, enabled;
    bool active;          // it and all its ancestors are enabled
    bool placed;          // a step has given it a pose in the world
    bool edited;          // its transform or parent has changed since then
    bool moved;           // steadily, so that `unmoved` differs from `local`
    bool has_idler;       // one of its components lacked a target in the last step
    bool steered;         // the player turns it, as of this step
    bool teleported;      // by a jump
    bool jumped;          // in the last step, because it or what it follows teleported
    bool is_output;       // its components work on a channel, not on itself
    bool was_depended_on; // at any time; without that, no new link of its own can close a cycle
    // Unless `frames_stale`: it is the target of a reference, or a rig that has a reference follows
    // it or one of its descendants.
    bool is_frame;
    bool named_in_rules;
    bool asleep;
    bool has_bounds;
} orb_node_record;

// Goes through what a node depends on: its parent, and then its components' targets.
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

// How far a node has got in a frame: see schedule.c.
typedef struct orb_progress {
    double time; // if that is later than the last whole step
    orb_follower first_follower;
    uint32_t next_waiting;
    float radius;    // from before it was `tried`
    orb_box extent;  // likewise
    uint8_t reasons; // for which the next stop needs it
    bool waiting;    // for those to be passed on
    bool feeds;      // it has a component, or something that depends on it has
    bool tried;      // its pose is that of a step on trial
    bool jumped;
    bool pushed_in; // by collision, at a stop that no director has seen
} orb_progress;

typedef struct orb_frame {
    orb_glide *glide;
    void *context;
    double time; // of the last whole step
    uint32_t first_waiting;
    bool surveyed, has_stepped;
} orb_frame;

// What a channel's view aims at, measured from its pivot, and how far it aims at all: 0 to 1.
typedef struct orb_shown_aim {
    orb_vec3 offset;
    float weight;
} orb_shown_aim;

// Keeps a channel's blends out of walls. Its lines start at an offset from the view's pivot.
typedef struct orb_guard {
    orb_collision rig;
    orb_clearance from, shown; // as the blend began, and in the last step
    orb_shown_aim aim_from, aim_shown;
    bool running;
    bool waiting; // for a clear line, before it takes hold
    // Its line would start inside a wall, so it starts where the live or the outgoing camera's
    // does.
    bool buried, leans_on_outgoing;
} orb_guard;

typedef struct orb_channel {
    orb_director director;      // its cameras' ids are node indices
    orb_director_output output; // with the output node's corrections and shake
    orb_view previous;          // the view one step before
    orb_camera_change change;   // the one that this step makes, if `change_is_due`
    orb_guard guard;
    orb_vec3 pivot_carried; // by the frame of the view, in this step
    float pushed_in; // in this step, a collision came in at once by more than this; otherwise 0
    bool change_is_due, inheriting;
    bool has_sleepers; // in this step
    bool swayed;       // a choice has changed a camera's priority in this step
    bool changing;     // a change of camera was due when the frame began, and still is
    uint32_t events;   // since the last step, advance or frame began
    uint32_t output_node;
} orb_channel;

struct orb_world {
    orb_world_def def;
    orb_caster caster;
    // What each node's step starts from.
    orb_step blank_step;
    orb_step_result blank_result;

    // Five arrays of `node_capacity` items, in one allocation that starts at `nodes`.
    orb_node_record *nodes;
    orb_visit *visits;
    orb_progress *progress; // empty unless `has_stops`
    uint32_t *order;
    uint32_t *name_buckets;
    uint32_t node_capacity, node_end, first_free_node;
    uint32_t order_count, walk;
    bool order_stale, frames_stale, has_stops;
    bool edited; // some node is, or some component has changed, since the last step
    orb_frame frame;

    orb_component_entry *components;
    size_t component_capacity;
    uint32_t component_end, first_free_component;
    uint32_t first_unread_conflict; // no component before this index has one; 0 when none has

    const orb_component_type **types;
    size_t type_count, type_capacity;
    void *scratch; // room for two of any type's settings, or for a record with its rig
    size_t scratch_size;
    uint64_t replaceable_types; // a bit for each of Orbital's that gives way to a user's
    orb_refusal refusal;

    orb_channel *channels[ORB_MAX_CHANNELS];
    uint32_t channel_end;
    orb_slot_table rules; // shared by the channels' directors

    double unspent_time; // of orb_world_advance
    float drawn_at;      // where views lie between the last two steps, 0 to 1
    bool stepped;

    orb_world_owner owner;
    double shifted[3]; // the sum of all shifts
};

static inline void *second_scratch(const orb_world *world) {
    return (char *)world->scratch + world->scratch_size / 2;
}

// ---- world.c ----

// The parts of a whole step that come before and after the nodes' own.
void orb_world_begin_step(orb_world *world);
void orb_world_end_step(orb_world *world, float dt);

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

// Where the motion of its last step began.
static inline orb_pose node_start(const orb_node_record *node) {
    return node->jumped ? node->landed : node->previous;
}

// ---- node_store.c ----

// After orb_nodes_reserve: a blank node, which takes over `name` (null for none).
uint32_t orb_nodes_take(orb_world *world, char *name);
void orb_nodes_give_back(orb_world *world, uint32_t index);
uint32_t orb_nodes_named(const orb_world *world, const char *name);
void orb_nodes_release(orb_world *world);

// ---- order.c ----

// The next node that it depends on, or 0.
uint32_t orb_next_dependency(const orb_world *world, orb_link_cursor *cursor);
// Empties the order. Each walk then appends a node to it, after all that it depends on, leaving out
// those that are there already. It returns a node on a cycle, or 0.
void orb_walk_begin(orb_world *world);
uint32_t orb_walk_from(orb_world *world, uint32_t root);
// Whether `node` would depend on itself if it came to depend on `dependency`.
bool orb_world_would_cycle(orb_world *world, uint32_t node, uint32_t dependency);
// Sorts the nodes so that each follows its dependencies. Returns a node on a cycle, or 0.
uint32_t orb_world_find_cycle(orb_world *world);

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

// The stages are numbered in the order that they run, but for the first.
static inline int stage_rank(orb_stage stage) { return stage == ORB_STAGE_FIRST ? -1 : (int)stage; }

static inline bool runs_by(const orb_component_record *record, orb_stage stage) {
    return record && stage_rank(record->type->stage) <= stage_rank(stage);
}

// Whether it places or aims its node, and so needs the authority to.
static inline bool writes_transform(const orb_component_type *type) {
    return type->apply && type->stage <= ORB_STAGE_AIM;
}

// Says that a component of this stage has a new target: its own, or one in a field. Those after the
// corrections follow nothing, and have no bit.
static inline uint32_t retarget_bit(orb_stage stage, uint32_t link) {
    return stage <= ORB_STAGE_CORRECT ? 1U << (2 * (unsigned)stage + (link != 0)) : 0;
}

// Link 0 is the component's target, and links 1 to `extra_count` are its extra targets.
orb_target *orb_record_link(const orb_component_record *record, uint32_t link);
// Room for the extra targets as a step resolves them.
orb_step_target *orb_record_resolved(const orb_component_record *record);
// The next link that leads to the same node.
orb_follower *orb_record_follower(const orb_component_record *record, uint32_t link);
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
// Whether it is one of Orbital's that a user's type of the same name could replace.
bool orb_type_is_replaceable(const orb_world *world, const orb_component_type *type);

// ---- apply.c ----

// Whether a step would apply it: it is on an active node, not idle and not in conflict.
bool orb_record_is_running(const orb_world *world, const orb_component_record *record);

// ---- step.c ----

// Runs one node's components, and leaves its pose in the world and its camera's view up to date.
// A step on trial leaves the components and the director as they were.
void orb_node_step(orb_world *world, uint32_t index, float dt, bool on_trial);
// For a camera that has slept through its step, and turns out to be needed.
void orb_node_finish_step(orb_world *world, uint32_t index, float dt);
// Lays the output node's corrections, the guard and the output node's shake on the channel's view.
void orb_output_step(orb_world *world, orb_channel *channel, float dt);

// ---- frame.c ----

// The reference of the node, if it has one with a target.
static inline orb_component_record *node_reference(const orb_node_record *node) {
    orb_component_record *record = node->components;
    while (runs_by(record, ORB_STAGE_FIRST) && record->role != orb_role_reference) {
        record = record->next;
    }
    return record && record->role == orb_role_reference && record->target.kind != ORB_TARGET_NOTHING
               ? record
               : NULL;
}

// The reference in whose frame the component works, or null if it works in the world.
const orb_reference *orb_record_reference(const orb_world *world,
                                          const orb_component_record *record);

// For a reference that comes, goes or changes: the node's rigs land, and its camera travels there.
void orb_framed_restart(orb_world *world, orb_component_record *reference);
// Sets a rig that works in the frame and has extra targets. It overwrites `current`.
orb_status orb_framed_set(const orb_reference *reference, orb_component_record *record,
                          void *current, const void *next);
// Before the director's step: takes the guard's lines along with the cameras' frames.
// Returns how far they take the view's pivot.
orb_vec3 orb_framed_carry_guard(orb_channel *channel);

// ---- ridden.c ----

// Brings each node's `is_frame` up to date.
void orb_framed_mark_targets(orb_world *world);

// ---- sleep.c ----

static inline bool runs_in_sleep(const orb_component_record *record) {
    return record->type->stage == ORB_STAGE_CHOICE && record->type->ignores_view;
}

// Puts a node to sleep or wakes it, at the start of its step. `channel` is its camera's, or null.
// Returns whether it woke.
bool orb_sleep_update(orb_world *world, uint32_t index, const orb_channel *channel);
// After the nodes' step: wakes the camera that the director is about to choose.
void orb_sleep_wake_chosen(orb_world *world, orb_channel *channel, float dt);

// ---- guard.c ----

// Finds what the director's view aims at, once in each step. Returns how far it aims at all.
float orb_guard_aim(const orb_world *world, orb_channel *channel, orb_pivot *aim);
// `result` is the director's view after the output node's corrections.
void orb_guard_step(const orb_world *world, orb_channel *channel, float dt,
                    orb_step_result *result);
const orb_table *orb_clearance_table(void);
const orb_table *orb_guard_state_table(void);

// ---- camera.c ----

extern const orb_component_type orb_camera_component;
extern const orb_component_type orb_output_component;

// The node must have a camera.
static inline const orb_camera_def *node_camera_def(const orb_node_record *node) {
    return (const orb_camera_def *)node->camera->rig;
}

// The lens of the node's camera, or the default one.
orb_lens orb_node_lens(const orb_node_record *node);
// Focuses that lens on the camera's `focus`, from where the node is, if it has no distance of its
// own.
void orb_node_focus(const orb_world *world, const orb_node_record *node, orb_lens *lens);

// ---- channel.c ----

// The channel of a "camera" or "output" record, or null for any other.
orb_channel *orb_record_channel(const orb_world *world, const orb_component_record *record);

// The channel, made if need be. Null when memory runs out.
orb_channel *orb_channels_open(orb_world *world, uint32_t number);

// What attaching `record`, in place of `replaced` if that is not null, needs of the channels. Only
// the first can fail, and each ignores types that have no channel.
orb_status orb_channels_reserve(orb_world *world, const orb_component_record *record,
                                const orb_component_record *replaced);
void orb_channels_add(orb_world *world, orb_component_record *record);
void orb_channels_remove(orb_world *world, const orb_component_record *record);
// Tells the director of a camera node's priority, and whether it is active.
void orb_channels_update(orb_world *world, uint32_t node);
// If the node is a camera on screen, the output travels to wherever it is next.
void orb_channels_travel(orb_world *world, uint32_t node);
// For a node that is being destroyed, whose index may soon name another.
void orb_channels_forget(orb_world *world, uint32_t node);
void orb_channels_release(orb_world *world);
const orb_table *orb_node_handle_table(void);

#endif
