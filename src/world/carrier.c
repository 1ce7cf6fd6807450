// Carriers. When a blend starts from a snapshot, the camera that made the view may be gone. The
// snapshot then follows that camera's carrier: its subject, or else the vehicle that it rode on.
#include "world/run.h"

static const orb_node_record *carrier_of(const orb_world *world, const orb_node_record *camera) {
    const orb_target *subject = orb_node_subject(world, camera);
    if (subject) {
        return targeted_node(world, subject);
    }
    if (node_reference(camera) && camera->parent == 0 && is_driven_by_rigs(camera) &&
        node_reference(camera)->def.carries) {
        return targeted_node(world, record_target(camera, camera->reference));
    }
    return camera->parent != 0 ? &world->nodes[camera->parent] : NULL;
}

static orb_carried_anchor find_anchor(const orb_world *world, const orb_carrier *carrier) {
    if (carrier->node <= 0) {
        return (orb_carried_anchor){0};
    }
    const orb_node_record *node = &world->nodes[carrier->node];
    const orb_vec3 point = orb_point_from_frame(node_pose(node), carrier->offset);
    return (orb_carried_anchor){point, vec3_is_finite(point), node->jumped};
}

orb_carried_anchors orb_channel_find_anchors(const orb_world *world, const orb_channel *channel) {
    return (orb_carried_anchors){find_anchor(world, &channel->live_carrier),
                                 find_anchor(world, &channel->snapshot_carrier)};
}

void orb_channel_note_carriers(const orb_world *world, orb_channel *channel) {
    const orb_director *director = &channel->director;
    if (director->blend.leg_is_new) {
        channel->snapshot_carrier = channel->live_carrier;
    }
    // If the carrier teleports and the live camera does not, stop following the carrier.
    const int32_t held = channel->snapshot_carrier.node;
    if (!director->blend.running ||
        (held > 0 && world->nodes[held].jumped && !(channel->output.events & ORB_EVENT_CUT))) {
        channel->snapshot_carrier = (orb_carrier){0};
    }
    const orb_node_record *node =
        director->live > 0 ? carrier_of(world, &world->nodes[director->live]) : NULL;
    const orb_vec3 offset =
        node ? orb_point_to_frame(node_pose(node), director->live_trail.last.position)
             : vec3_zero();
    channel->live_carrier = node && vec3_is_finite(offset)
                                ? (orb_carrier){(int32_t)(node - world->nodes), offset}
                                : (orb_carrier){0};
}

void orb_channels_forget_carrier(orb_world *world, uint32_t index) {
    for (orb_channel *channel = NULL; (channel = orb_next_channel(world, channel)) != NULL;) {
        orb_carrier *const carriers[] = {&channel->live_carrier, &channel->snapshot_carrier};
        for (size_t i = 0; i < ORB_COUNT(carriers); ++i) {
            *carriers[i] = carriers[i]->node == (int32_t)index ? (orb_carrier){0} : *carriers[i];
        }
    }
}
