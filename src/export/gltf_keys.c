#include "export/gltf.h"

#include "export/number.h"
#include "math/memory.h"

// Blender's importer and its motion blur keep a cut only as two keys this close, in seconds.
static const double gltf_cut_gap = 1e-4;

void orb_gltf_release_keys(orb_export *writer) {
    const orb_gltf_keys *keys = writer->state;
    orb_release(&writer->allocator, keys->items, keys->capacity, sizeof *keys->items);
}

static bool reserve_keys(orb_export *writer, size_t more) {
    orb_gltf_keys *keys = writer->state;
    if (keys->count + more <= keys->capacity) {
        return true;
    }
    // The first block has room for every frame and some cuts, so that a long clip is seldom copied.
    const size_t needed = keys->count + more + (writer->frame_count - writer->frames_written);
    const size_t capacity = needed + needed / 8;
    orb_gltf_key *items = orb_allocate(&writer->allocator, capacity, sizeof *items);
    if (!items) {
        return false;
    }
    if (keys->count > 0) {
        memcpy(items, keys->items, keys->count * sizeof *items);
    }
    orb_gltf_release_keys(writer);
    keys->items = items;
    keys->capacity = capacity;
    return true;
}

static orb_gltf_key key_of(const orb_clip_frame *frame) {
    const float ymag = float_max(frame->view.lens.ortho_height / 2, FLT_MIN);
    return (orb_gltf_key){fabsf((float)frame->time), frame->view.pose, orb_export_fov(&frame->view),
                          float_clamp(ymag * frame->view.lens.aspect, FLT_MIN, FLT_MAX), ymag};
}

// Times must rise strictly as floats. Millions of frames in, two can round to the same one: then
// the later stands for both, which keeps every key on time.
static void push_key(orb_gltf_keys *keys, orb_gltf_key key) {
    if (keys->count > 0 && key.time <= keys->items[keys->count - 1].time) {
        key.time = keys->items[--keys->count].time;
    }
    if (keys->count > 0 &&
        quat_dot(key.pose.rotation, keys->items[keys->count - 1].pose.rotation) < 0) {
        key.pose.rotation = quat_negate(key.pose.rotation);
    }
    keys->items[keys->count++] = key;
}

// Each shot holds until midway between the frames.
static void push_cut(orb_gltf_keys *keys, orb_gltf_key after, double from, double to) {
    const double middle = (from + to) / 2;
    const double gap = double_min(gltf_cut_gap, (to - from) / 4);
    orb_gltf_key before = keys->items[keys->count - 1];
    before.time = (float)(middle - gap / 2);
    push_key(keys, before);
    const float soonest = float_neighbour(keys->items[keys->count - 1].time, 1);
    after.time = float_clamp((float)(middle + gap / 2), soonest, FLT_MAX);
    push_key(keys, after);
}

orb_status orb_gltf_add_frame(orb_export *writer, const orb_clip_frame *frame) {
    orb_gltf_keys *keys = writer->state;
    const orb_lens *lens = &frame->view.lens;
    if (!reserve_keys(writer, frame->cut ? 3 : 1)) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    if (keys->count == 0) {
        keys->lens = *lens;
    }
    keys->has_orthographic |= lens->projection == ORB_PROJECTION_ORTHOGRAPHIC;
    keys->has_perspective |= lens->projection != ORB_PROJECTION_ORTHOGRAPHIC;
    keys->frustum_changes |= lens->aspect != keys->lens.aspect ||
                             lens->near_clip != keys->lens.near_clip ||
                             lens->far_clip != keys->lens.far_clip;
    const orb_gltf_key key = key_of(frame);
    if (frame->cut) {
        push_cut(keys, key, writer->previous.time, frame->time);
    }
    push_key(keys, key);
    return ORB_OK;
}
