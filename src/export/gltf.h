// gltf_keys.c turns frames into keys, and gltf.c writes them as a document.
#ifndef ORB_EXPORT_GLTF_H
#define ORB_EXPORT_GLTF_H

#include "export/writer.h"

// Holds only floats, so that a track is a range of columns in the array of keys.
typedef struct orb_gltf_key {
    float time;
    orb_pose pose;
    float yfov, aspect;
    float xmag, ymag, znear, zfar;
} orb_gltf_key;

typedef struct orb_gltf_keys {
    orb_gltf_key *items;
    size_t count, capacity;
    bool has_perspective, has_far_plane;
} orb_gltf_keys;

// The state of both glTF writers is an orb_gltf_keys.
orb_status orb_gltf_add_frame(orb_export *writer, const orb_clip_frame *frame);
// Call after the last frame. Players wrap at the last key, so a loop repeats its first key there.
void orb_gltf_close_loop(orb_export *writer);
void orb_gltf_release_keys(orb_export *writer);

#endif
