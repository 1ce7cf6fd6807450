// A channel's look: the yaw and pitch that all its third-person cameras share.
//
// Each rig holds a copy, and the live camera's is the master: only that camera locks on and
// recentres, and the others copy its angles after it has stepped. While another kind of camera is
// live, they all face the way that it does.
#include "world/run.h"

#include "rigs/third_person.h"

orb_third_person *orb_node_third_person(const orb_world *world, int64_t index) {
    const orb_node_record *node = world_node(world, world_node_handle(world, index));
    orb_component_record *record = node && world->third_person_count != 0 ? node->components : NULL;
    while (record && record->role != orb_role_third_person) {
        record = record->next;
    }
    return record ? (orb_third_person *)record->rig : NULL;
}

// Iterates over the channel's third-person cameras. Start it as zeros.
typedef struct look_cursor {
    uint32_t slot;
    int32_t camera;
    orb_third_person *rig;
} look_cursor;

static bool next_look(const orb_world *world, const orb_channel *channel, look_cursor *at) {
    const orb_slot_table *cameras = &channel->director.cameras;
    at->rig = NULL;
    while (!at->rig && at->slot < cameras->count && world->third_person_count != 0) {
        at->camera = camera_id(orb_slots_at(cameras, at->slot++));
        at->rig = orb_node_third_person(world, at->camera);
    }
    return at->rig != NULL;
}

static int32_t coming_camera(const orb_channel *channel) {
    return channel->change_is_due ? channel->change.to : channel->director.live;
}

// Gives the look of one camera to the others.
static void share_look(const orb_world *world, const orb_channel *channel, int32_t camera) {
    const orb_third_person *from = orb_node_third_person(world, camera);
    const orb_quat frame = orb_node_frame_rotation(&world->nodes[camera]);
    for (look_cursor at = {0}; next_look(world, channel, &at);) {
        const orb_quat own = orb_node_frame_rotation(&world->nodes[at.camera]);
        if (at.camera != camera && (uint32_t)at.camera != world->watched_node) {
            orb_look_copy(at.rig, from,
                          quat_equal(own, frame) ? quat_identity()
                                                 : orb_quat_mul(quat_inverse(own), frame));
        }
    }
}

// ---- The player's turn ----

orb_status orb_world_turn(orb_world *world, uint32_t channel, float yaw_delta, float pitch_delta) {
    orb_status status = orb_world_check_channel(world, channel);
    if (status != ORB_OK) {
        return orb_world_refuse(world, status, "channel",
                                status == ORB_ERROR_NOT_FOUND ? "has never had a camera" : NULL);
    }
    orb_look *look = &world->channels[channel]->look;
    orb_vec2 *turn = world->advancing ? &look->turn : &look->unspent_turn;
    const orb_vec2 sum = {turn->x + yaw_delta, turn->y + pitch_delta};
    if (!float_is_finite(sum.x) || !float_is_finite(sum.y)) {
        return orb_world_refuse(world, ORB_ERROR_NOT_FINITE, "turn", "must be by a finite amount");
    }
    *turn = sum;
    return ORB_OK;
}

void orb_world_spend_turns(orb_world *world, float share) {
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        orb_look *look = &channel->look;
        const orb_vec2 part = {look->unspent_turn.x * share, look->unspent_turn.y * share};
        look->turn = part;
        look->unspent_turn =
            (orb_vec2){look->unspent_turn.x - part.x, look->unspent_turn.y - part.y};
    }
}

// ---- The step ----

void orb_look_begin_step(const orb_world *world, orb_channel *channel) {
    orb_look *look = &channel->look;
    const orb_camera_slot *slot = director_camera(&channel->director, channel->director.live);
    const bool is_whole = look->is_live && camera_is_running(slot);
    look->view = is_whole ? slot->view : channel->director.shown.view;
    // With no pivot, the next camera takes only the direction.
    look->view.pivot.valid = look->view.pivot.valid && look->is_live;
    for (look_cursor at = {0}; next_look(world, channel, &at);) {
        if (at.rig->look_is_new) {
            at.rig->look_is_new = false;
            share_look(world, channel, at.camera);
        }
    }
}

void orb_look_give_turn(const orb_world *world, orb_channel *channel) {
    orb_look *look = &channel->look;
    const bool is_heard = look->is_live || !channel->director.has_view;
    const float room = look->is_live ? orb_channel_room(world, channel) : 0;
    for (look_cursor at = {0}; next_look(world, channel, &at);) {
        if (is_heard) {
            orb_third_person_turn(at.rig, look->turn.x, look->turn.y);
        }
        at.rig->turned = (orb_vec2){0, 0};
        at.rig->room = room;
    }
}

const orb_view *orb_look_to_take_over(const orb_world *world, const orb_channel *channel,
                                      uint32_t index) {
    const orb_third_person *rig = orb_node_third_person(world, index);
    const bool takes_over = rig && (int32_t)index == coming_camera(channel) &&
                            (channel->change_is_due || !rig->has_look);
    return takes_over && channel->director.has_view && world->stepped && !rig->look_was_set
               ? &channel->look.view
               : NULL;
}

bool orb_look_is_elsewhere(const orb_world *world, const orb_channel *channel, uint32_t index) {
    const int32_t coming = coming_camera(channel);
    return (int32_t)index != coming && index != world->watched_node &&
           (!orb_finish_has_share(&channel->finish, (int32_t)index) ||
            orb_node_third_person(world, coming));
}

static void look_along_view(const orb_world *world, const orb_channel *channel) {
    for (look_cursor at = {0}; next_look(world, channel, &at);) {
        if (!at.rig->look_was_set && orb_look_is_elsewhere(world, channel, (uint32_t)at.camera)) {
            const orb_quat frame = orb_node_frame_rotation(&world->nodes[at.camera]);
            orb_look_face(at.rig, orb_quat_mul(quat_inverse(frame),
                                               channel->director.shown.view.pose.rotation));
        }
    }
}

float orb_look_end_wishes(const orb_world *world, orb_channel *channel) {
    orb_look *look = &channel->look;
    const int32_t camera = coming_camera(channel);
    const orb_third_person *rig = orb_node_third_person(world, camera);
    const bool was_live = look->is_live;
    const float asked = rig ? float_min(fabsf(look->turn.x) + fabsf(look->turn.y), ORB_PI) : 0;
    look->is_live = rig != NULL;
    look->turn = (orb_vec2){0, 0};
    if (!rig) {
        if (channel->director.has_view) {
            look_along_view(world, channel);
        }
        return 0;
    }
    share_look(world, channel, camera);
    // The outgoing camera has just taken the new look too, so blend from a snapshot instead.
    orb_camera_slot *outgoing = director_camera(&channel->director, channel->director.live);
    if (channel->change_is_due && was_live && outgoing) {
        outgoing->restarted = true;
    }
    if (!vec2_equal(rig->turned, (orb_vec2){0, 0}) && float_is_finite(rig->turned.x)) {
        orb_director_turn(&channel->director, rig->turned);
    }
    return asked;
}
