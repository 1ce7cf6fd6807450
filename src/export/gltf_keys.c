#include "export/gltf.h"

#include "export/number.h"
#include "math/memory.h"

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
    const orb_lens *lens = &frame->view.lens;
    const float ymag = float_max(lens->ortho_height / 2, FLT_MIN);
    // An orthographic near plane may be behind its camera, but not in glTF.
    const float znear = float_clamp(lens->near_clip, FLT_MIN, FLT_MAX / 2);
    const float zfar = orb_export_far_clip(lens);
    return (orb_gltf_key){.time = fabsf((float)frame->time),
                          .pose = frame->view.pose,
                          .yfov = orb_export_fov(&frame->view),
                          .aspect = lens->aspect,
                          .xmag = float_clamp(ymag * lens->aspect, FLT_MIN, FLT_MAX),
                          .ymag = ymag,
                          .znear = znear,
                          .zfar = zfar > znear ? zfar : FLT_MAX};
}

// Times must rise strictly as floats. Millions of frames in, two can round to the same time. The
// later key then replaces the earlier, so that no key is shifted.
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
    const orb_cut_times cut = orb_export_cut_times(from, to);
    orb_gltf_key before = keys->items[keys->count - 1];
    before.time = (float)cut.before;
    push_key(keys, before);
    const float soonest = float_neighbour(keys->items[keys->count - 1].time, 1);
    after.time = float_clamp((float)cut.after, soonest, FLT_MAX);
    push_key(keys, after);
}

orb_status orb_gltf_add_frame(orb_export *writer, const orb_clip_frame *frame) {
    orb_gltf_keys *keys = writer->state;
    const orb_lens *lens = &frame->view.lens;
    if (!reserve_keys(writer, (frame->cut ? 3U : 1U) + writer->clip.loop)) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    keys->has_perspective |= lens->projection != ORB_PROJECTION_ORTHOGRAPHIC;
    keys->has_far_plane |= float_is_finite(lens->far_clip);
    const orb_gltf_key key = key_of(frame);
    if (frame->cut) {
        push_cut(keys, key, writer->previous.time, frame->time);
    }
    push_key(keys, key);
    return ORB_OK;
}

void orb_gltf_close_loop(orb_export *writer) {
    orb_gltf_keys *keys = writer->state;
    if (writer->clip.loop) {
        orb_gltf_key first = keys->items[0];
        first.time = (float)writer->clip.duration;
        push_key(keys, first);
    }
}
