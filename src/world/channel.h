// A channel: a director, and the state that finishes its view with rooms, collision and shake.
#ifndef ORB_WORLD_CHANNEL_H
#define ORB_WORLD_CHANNEL_H

#include "director/director.h"
#include "world/offset.h"

#include <orbital/world.h>

// A camera's share of a blended view, which is also the weight of its finishing components.
typedef struct orb_share {
    int32_t camera;
    float first, now; // at the start of the blend's leg, and in this step
    orb_offset shake; // from its components, in the last step
} orb_share;

// It takes several quick interruptions for more cameras than this to have a share.
enum { orb_most_shares = 4 };

// The line that collision keeps clear, and the aim point that stays still in the picture when a
// correction moves the camera. The points are relative to the view's anchor.
typedef struct orb_sight_line {
    orb_vec3 start, pivot, aim;
    float radius, halflife, lean;
    float keeps_heading;         // 1 for a camera that the player turns
    float along_sight, strength; // as in orb_collision_line
    float aim_weight;            // 0 for a view that aims at nothing
} orb_sight_line;

// One step's view, before shake and pixel snap.
typedef struct orb_settled_view {
    orb_view view;
    orb_pose anchor; // at its pivot, and turned as the live camera's anchor is
    orb_sight_line line;
    orb_offset shake;
    orb_offset aim; // from the view to the origin of the output's aim ray
} orb_settled_view;

// See leftover.c.
typedef struct orb_leftover {
    orb_offset offset;
    orb_vec2 zoom; // the factors on fov and on ortho_height, minus 1
    float time, age;
} orb_leftover;

typedef struct orb_finish {
    orb_share shares[orb_most_shares];
    uint32_t share_count;
    orb_share gone;       // the total of the cameras that were removed in mid-blend
    bool cameras_changed; // one has come or gone in mid-blend, since the last step

    orb_view corrected; // the last step's view before collision
    orb_leftover leftover;

    orb_sight_line first_line; // at the start of the blend's leg; its aim is along the view's axes
    orb_collision collision;
} orb_finish;

// A node, or 0, and a camera's anchor in that node's local space. See carrier.c.
typedef struct orb_carrier {
    int32_t node;
    orb_vec3 offset;
} orb_carrier;

// See look.c.
typedef struct orb_look {
    orb_vec2 unspent_turn; // the player's input that no step has applied yet
    orb_vec2 turn;         // the part of it that the coming step applies
    bool is_live;          // the live camera is a third-person one
    orb_view view;         // in a step: the view that a third-person camera would take over from
} orb_look;

typedef struct orb_channel {
    uint32_t number, output_node;
    uint32_t order_end;       // see orb_world_sort
    orb_director director;    // its cameras' ids are node indices
    orb_camera_change change; // the one that this step makes, if `change_is_due`
    bool change_is_due;
    orb_teleport warp; // of the live camera, in this step
    orb_carrier live_carrier, snapshot_carrier;
    orb_look look;
    orb_finish finish;
    // Collision's radius if it pulled the view in at once in this step, or else 0.
    float pushed_in;
    orb_director_output output;          // of the last step, finished
    orb_settled_view before, now;        // the last two steps
    orb_view drawn;                      // what to show: the output, or a view between those two
    orb_drawn_frame frame, frame_before; // for a pixel snap
    uint32_t events;                     // since the last step, advance or frame began
    float asked_turn;                    // the player's turn since then, in radians
} orb_channel;

// Moves the share of a camera that was removed into `gone`.
void orb_finish_drop_camera(orb_finish *finish, int32_t camera);
// For a node that is being destroyed.
void orb_channels_forget_carrier(orb_world *world, uint32_t index);
bool orb_finish_at_rest(const orb_finish *finish);

#endif
