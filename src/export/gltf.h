// gltf_keys.c turns frames into keys, and gltf.c writes them as a document.
#ifndef ORB_EXPORT_GLTF_H
#define ORB_EXPORT_GLTF_H

#include "export/writer.h"

// Floats alone, so that a track is a run of columns.
typedef struct orb_gltf_key {
    float time;
    orb_pose pose;
    float yfov, xmag, ymag;
} orb_gltf_key;

typedef struct orb_gltf_keys {
    orb_gltf_key *items;
    size_t count, capacity;
    orb_lens lens; // of the first frame
    bool has_perspective, has_orthographic;
    bool frustum_changes; // in its aspect or its clipping planes
} orb_gltf_keys;

// The state of both glTF writers is an orb_gltf_keys.
orb_status orb_gltf_add_frame(orb_export *writer, const orb_clip_frame *frame);
void orb_gltf_release_keys(orb_export *writer);

#endif
