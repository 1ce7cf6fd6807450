// A shot as a clip for the writers.
//
//     orb_bake_open(shot, &def, &bake);
//     orb_export_open(format, &bake.clip, ...);
//     orb_bake_frame(&bake, index, &frame); // for each of orb_clip_frame_count(&bake.clip), in
//     turn orb_bake_close(&bake);
#ifndef ORB_SHOT_BAKE_H
#define ORB_SHOT_BAKE_H

#include "export/export.h"

#include <orbital/shot.h>

// Start from zeros.
typedef struct orb_bake_def {
    double fps; // 0 for the shot's own
    uint32_t channel;
    orb_node node; // unless it is null, the frames have this node's pose and lens
} orb_bake_def;

typedef struct orb_bake {
    orb_clip clip; // from the shot's present time to its duration. The caller may give it a title.
    orb_shot *shot;
    orb_bake_def def;
    double start;
    const char **names; // of the channel's cameras, in one allocation with `places`
    int32_t *places;    // of each node among them
    size_t node_end;
    size_t frames_without_camera;
} orb_bake;

// Refuses a stale node, and without one, a channel that has no camera. No node may be created or
// destroyed until it is closed.
orb_status orb_bake_open(orb_shot *shot, const orb_bake_def *def, orb_bake *bake);
// Refuses a node whose pose has overflowed.
orb_status orb_bake_frame(orb_bake *bake, size_t index, orb_clip_frame *frame);
// Also takes one that is all zeros.
void orb_bake_close(orb_bake *bake);

// After the frames: reports authority conflicts, skipped steps, refused keys and frames with no
// camera, as warnings.
void orb_bake_warn(const orb_bake *bake, const orb_load_def *def);

#endif
