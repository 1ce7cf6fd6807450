// What loading, saving and playing a shot need of a world, beyond the public calls.
//
// Handles must be valid, unless a call says otherwise.
#ifndef ORB_WORLD_SHOT_ACCESS_H
#define ORB_WORLD_SHOT_ACCESS_H

#include <orbital/collision.h>
#include <orbital/world.h>

// ---- Nodes and links (shot_access.c) ----

// Makes room for `count` more nodes.
orb_status orb_nodes_reserve(orb_world *world, uint32_t count);
// The null handle for an index, or a director's id, that names no living node.
orb_node orb_node_at(const orb_world *world, int64_t index);
// Its pose, its pivot, and its camera's lens or else the default one. Refuses what
// orb_node_get_pose does.
orb_status orb_node_get_view(const orb_world *world, orb_node node, orb_view *view);
// Refuses a box that is not finite, or whose min is above its max.
orb_status orb_box_check(orb_box box);
// The node's up: its reference frame's, or else the axes'.
orb_vec3 orb_node_up(const orb_world *world, orb_node node);
// The point to focus on: the middle of the node's bounds. False if the node is gone.
bool orb_node_focus_point(const orb_world *world, orb_node node, orb_vec3 *point);
// Widens a camera's picture by that factor, on top of its settings.
void orb_node_widen(orb_world *world, orb_node node, float factor);
orb_caster orb_world_caster(const orb_world *world);
// The up of a channel's view.
orb_vec3 orb_channel_up(const orb_world *world, uint32_t channel);
// Whether the type places or aims its node, and so needs authority over it.
bool orb_type_writes_transform(const orb_component_type *type);

// False if it needs a target, and neither it nor its camera has one.
bool orb_component_has_work(const orb_world *world, orb_component component);

// How many extra targets the field holds in the settings `def`.
uint32_t orb_field_target_count(const orb_field *field, const void *def);
// What item `index` of a field is tied to. `def` is the component's settings.
orb_target orb_component_link(const orb_world *world, orb_component component, const void *def,
                              const orb_field *field, uint32_t index);
// Ties it, or the component's own target if `field` is null, even to a node that is gone or that
// closes a cycle. Call orb_world_break_cycle before the next step.
void orb_component_force_link(orb_world *world, orb_component component, const void *def,
                              const orb_field *field, uint32_t index, orb_target target);
// Finds a node that depends on itself, and cuts all its links. `by_way_of` is the next node on the
// cycle, or null if that takes too long to find. False when there is no cycle.
bool orb_world_break_cycle(orb_world *world, orb_node *node, orb_node *by_way_of);

// Lists the rules; false past the last. The null handle means any camera.
bool orb_world_rule_at(const orb_world *world, uint32_t index, orb_node *from, orb_node *to,
                       orb_rule *rule);
// Seconds until the last running blend ends, or 0.
double orb_world_blend_time_left(const orb_world *world);
// Whether it has been stepped, and not changed since.
bool orb_world_is_current(const orb_world *world);

// ---- Shifts (shift.c) ----

// Something outside the world, such as a shot, that holds positions which a shift must move too.
typedef struct orb_world_owner {
    void *self;
    // Returns whether they all can be shifted, and shifts them if `moves`.
    bool (*shift)(void *self, orb_vec3 by, bool moves);
} orb_world_owner;

void orb_world_set_owner(orb_world *world, orb_world_owner owner);
// Whether its tracks, rooms or volumes, if it has any, are relative to a reference frame.
bool orb_component_scenery_rides(const orb_world *world, orb_component component);

// ---- Running state (state.c) ----

// What a save must keep of something, beyond what the public calls give, to resume bit for bit.
// `value` is null for a node that is gone, a node that is no camera, and a channel never used.
typedef struct orb_state {
    const orb_table *table;
    void *value;
} orb_state;

orb_state orb_world_state(const orb_world *world);
orb_state orb_node_state(const orb_world *world, orb_node node);
orb_state orb_camera_state(const orb_world *world, orb_node node);
// A type that keeps no state has a table with no rows.
orb_state orb_component_state(const orb_world *world, orb_component component);
orb_state orb_channel_state(const orb_world *world, uint32_t channel);

// A world with one camera, on channel 0, whose state is what a loader starts from. A save leaves
// out whatever is the same as there.
orb_status orb_world_create_blank(const orb_world_def *def, orb_world **world, orb_node *camera);

// Saved state is written between these two calls, into a world that has just been built.
void orb_world_begin_restoring(orb_world *world);
void orb_world_end_restoring(orb_world *world);
// Makes the channel if it is not there. One outlives its cameras, and holds their last view.
orb_status orb_world_restore_channel(orb_world *world, uint32_t channel);

// What a save of an earlier release says of a channel, beyond the rows that are still there.
typedef struct orb_earlier_channel {
    orb_view previous;   // one step before the picture
    orb_view history[3]; // the director's last views, latest first
    bool has_history;
    orb_vec3 velocity;        // of the live camera's subject
    orb_clearance first_line; // at the start of the blend, with `start` measured from the pivot
    orb_vec3 first_aim;       // from the pivot too
    float first_aim_weight;
    bool avoids; // collision was acting on the blended view
} orb_earlier_channel;

// Carries on from such a save. The view eases from the saved picture to wherever this release puts
// it, in what is left of a running blend, or else in half a second.
void orb_world_resume_picture(orb_world *world, uint32_t number, const orb_earlier_channel *saved);

// ---- Playing (step.c) ----

// Starts a frame of one or more steps, over which the channels gather their events. Refuses what
// orb_world_step does.
orb_status orb_world_begin_frame(orb_world *world, float dt);
// Gives the coming step that share of the player's turns.
void orb_world_spend_turns(orb_world *world, float share);
// Runs one of those steps. Both times must be valid; `dt` is game time.
void orb_world_step_on(orb_world *world, float dt, float real_dt);
// A step with a dt of 0, for keys that jump. If the picture moves, it reports a cut.
void orb_world_step_jump(orb_world *world);

// For baking one node. A watched camera gets its own collision and shake, whether or not it is on
// screen. The null handle stops the watch.
void orb_world_watch(orb_world *world, orb_node node);
// Whether it teleported, or went along with a teleport, in any step of the last frame.
bool orb_world_watched_node_jumped(const orb_world *world);

#endif
