// Each camera's share of a channel's view, through blends and their interruptions.
#include "world/run.h"

bool orb_finish_has_share(const orb_finish *finish, int32_t camera) {
    for (uint32_t i = 0; i < finish->share_count; ++i) {
        if (finish->shares[i].camera == camera) {
            return true;
        }
    }
    return false;
}

// The camera's last shake offset is kept, and fades out as its share would have.
static void drop_share(orb_finish *finish, uint32_t index) {
    const orb_share share = finish->shares[index];
    orb_share *gone = &finish->gone;
    const float total = float_min(gone->now + share.now, 1);
    if (share.now > 0) {
        gone->shake =
            offset_add_scaled(offset_add_scaled((orb_offset){0}, gone->shake, gone->now / total),
                              share.shake, share.now / total);
        gone->first = float_min(gone->first + share.first, 1);
        gone->now = total;
        finish->cameras_changed = true;
    }
    finish->shares[index] = finish->shares[--finish->share_count];
}

void orb_finish_drop_camera(orb_finish *finish, int32_t camera) {
    for (uint32_t i = finish->share_count; i-- > 0;) {
        if (finish->shares[i].camera == camera) {
            drop_share(finish, i);
        }
    }
}

static void add_share(orb_finish *finish, int32_t camera) {
    uint32_t smallest = 0;
    for (uint32_t i = 0; i < finish->share_count; ++i) {
        smallest = finish->shares[i].now < finish->shares[smallest].now ? i : smallest;
    }
    if (finish->share_count == orb_most_shares) {
        drop_share(finish, smallest);
    }
    finish->shares[finish->share_count++] = (orb_share){.camera = camera};
}

static void update_share(orb_share *share, const orb_running_blend *blend, bool is_live) {
    share->first = blend->leg_is_new ? share->now : share->first;
    share->now = float_lerp(share->first, is_live ? 1.0F : 0.0F, blend->weight);
}

void orb_channel_update_shares(const orb_world *world, orb_channel *channel) {
    orb_finish *finish = &channel->finish;
    const int32_t live = channel->output.live;
    if (!channel->output.blending) {
        finish->shares[0] = (orb_share){.camera = live, .first = 1, .now = 1};
        finish->share_count = 1;
        finish->gone = (orb_share){0};
        finish->cameras_changed = false;
        return;
    }
    for (uint32_t i = finish->share_count; i-- > 0;) {
        const orb_node_record *node =
            world_node(world, world_node_handle(world, finish->shares[i].camera));
        if (!node || !node->active || !node->camera) {
            drop_share(finish, i);
        }
    }
    if (!orb_finish_has_share(finish, live)) {
        finish->cameras_changed |= finish->share_count > 1;
        add_share(finish, live);
    }
    for (uint32_t i = 0; i < finish->share_count; ++i) {
        update_share(&finish->shares[i], &channel->director.blend,
                     finish->shares[i].camera == live);
    }
    update_share(&finish->gone, &channel->director.blend, false);
}
