#include "shot/read/reader.h"

#include "math/memory.h"
#include "shot/play/bake.h"

#include <stdio.h>

static const size_t bytes_a_node = sizeof(const char *) + sizeof(int32_t);

orb_status orb_bake_open(orb_shot *shot, const orb_bake_def *def, orb_bake *bake) {
    const orb_world *world = shot->world;
    if (!node_is_null(def->node) && !world_node(world, def->node)) {
        return ORB_ERROR_STALE_HANDLE;
    }
    if (def->channel >= ORB_MAX_CHANNELS) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    const orb_channel *channel = world->channels[def->channel];
    if (node_is_null(def->node) && (!channel || channel->director.cameras.count == 0)) {
        return ORB_ERROR_NO_CAMERA;
    }
    const char **names = orb_allocate(&shot->allocator, world->node_end, bytes_a_node);
    if (!names) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    *bake = (orb_bake){.clip = {.axes = world->def.axes,
                                .fps = def->fps != 0 ? def->fps : shot->timing.fps,
                                .duration = double_max(shot->timing.duration - shot->time, 0),
                                .camera_names = names,
                                .obstacles = shot->obstacles->items,
                                .obstacle_count = shot->obstacles->scene.count},
                       .shot = shot,
                       .def = *def,
                       .start = shot->time,
                       .names = names,
                       .places = (int32_t *)(names + world->node_end),
                       .node_end = world->node_end};
    for (uint32_t i = 0; i < world->node_end; ++i) {
        const orb_node_record *node = &world->nodes[i];
        bake->places[i] = -1;
        if (node->alive && node->camera && camera_channel(node) == def->channel) {
            bake->places[i] = (int32_t)bake->clip.camera_count;
            names[bake->clip.camera_count++] = node->name ? node->name : "camera";
        }
    }
    shot->watched = def->node.index;
    return ORB_OK;
}

void orb_bake_close(orb_bake *bake) {
    if (bake->shot) {
        bake->shot->watched = 0;
        orb_release(&bake->shot->allocator, bake->names, bake->node_end, bytes_a_node);
    }
}

orb_status orb_bake_frame(orb_bake *bake, size_t index, orb_clip_frame *frame) {
    orb_shot *shot = bake->shot;
    const orb_world *world = shot->world;
    const double time = orb_clip_frame_time(&bake->clip, index);
    shot->watched_jumped = false;
    // A shot that has just been loaded is at its first frame already.
    if (index > 0 || !world->stepped || world->edited) {
        const orb_status status = orb_shot_advance_to(shot, bake->start + time);
        if (status != ORB_OK) {
            return status;
        }
    }
    orb_channel_output output;
    const bool has_camera = orb_world_get_output(world, bake->def.channel, &output) == ORB_OK;
    *frame = (orb_clip_frame){time, output.view, bake->places[output.live.index],
                              (output.events & ORB_EVENT_CUT) != 0, output.blending};
    const orb_node_record *node = world_node(world, bake->def.node);
    if (!node) {
        bake->frames_without_camera += !has_camera;
        return ORB_OK;
    }
    frame->view = (orb_view){.lens = orb_node_lens(node), .pivot = node->pivot};
    frame->cut = shot->watched_jumped;
    frame->blending = false;
    return orb_node_get_pose(world, bake->def.node, &frame->view.pose);
}

static void warn_about(const orb_load_def *def, const orb_world *world, uint32_t node,
                       const orb_component_record *record, const char *cause) {
    orb_reader reader = {.def = def,
                         .node = node != 0 ? world->nodes[node].name : NULL,
                         .component = record ? record->type->name : NULL};
    orb_warn(&reader, cause);
}

void orb_bake_warn(const orb_bake *bake, const orb_load_def *def) {
    orb_world *world = bake->shot->world;
    char cause[256];
    for (orb_component component; orb_world_next_conflict(world, &component);) {
        const orb_component_record *record = world_component(world, component);
        warn_about(def, world, record->host, record,
                   "it left the node alone while its authority was not \"constraint\"");
    }
    for (uint32_t i = 0; i < world->component_end; ++i) {
        const orb_component_record *record = world->components[i].record;
        if (record && record->skipped_steps != 0) {
            snprintf(cause, sizeof cause,
                     "skipped steps: %lu. A target was not finite or had no weight, or a parent "
                     "had a scale of 0",
                     (unsigned long)record->skipped_steps);
            warn_about(def, world, record->host, record, cause);
        }
    }
    const orb_refused_key *refused = &bake->shot->refused;
    if (refused->track) {
        snprintf(cause, sizeof cause, "its keys were passed over at %s s: %s",
                 orb_number_for_people(refused->time).text, orb_status_text(refused->status));
        warn_about(def, world, refused->track->node.index,
                   world_component(world, refused->track->component), cause);
    }
    if (bake->frames_without_camera != 0) {
        snprintf(cause, sizeof cause, "frames with no enabled camera: %lu. They hold the last view",
                 (unsigned long)bake->frames_without_camera);
        warn_about(def, world, 0, NULL, cause);
    }
}
