// Made-up clips that have what a single blend lacks: cuts, zooms, obstacles and awkward names.
#ifndef TESTS_EXPORT_CLIPS_H
#define TESTS_EXPORT_CLIPS_H

#include "export/export.h"

#include <math.h>

typedef void frame_maker(const orb_clip *clip, size_t index, orb_clip_frame *frame);

static const char *const awkward_names[] = {"=1+1",
                                            "a,\"b\"",
                                            "</text><script>",
                                            "two\nlines\\\"\"\"",
                                            "Kam\xC3\xA9ra \xF0\x9F\x8E\xA5",
                                            "bad\xFF\xED\xA0\x80\x01"};
enum { awkward_count = sizeof awkward_names / sizeof *awkward_names };

static inline orb_clip clip_of(double duration, double fps) {
    return (orb_clip){.title = "</title>\"\\\n",
                      .axes = orb_axes_gltf(),
                      .fps = fps,
                      .duration = duration,
                      .camera_names = awkward_names,
                      .camera_count = awkward_count};
}

// The same picture in any axes: an orbit camera that faces a point 1 above the origin.
static inline orb_view orbit_view(const orb_clip *clip, double yaw, double pitch, double distance) {
    const orb_axes gltf = orb_axes_gltf();
    const orb_vec3 position = {(float)(distance * cos(pitch) * sin(yaw)),
                               (float)(distance * sin(pitch) + 1),
                               (float)(distance * cos(pitch) * cos(yaw))};
    return (orb_view){{orb_axes_convert_point(position, &gltf, &clip->axes),
                       orb_rotation_from_angles(yaw, (float)pitch, 0, &clip->axes)},
                      orb_lens_defaults(),
                      {clip->axes.up, true}};
}

// Two full turns, given with the rotation's sign flipping on every frame.
static inline void turntable(const orb_clip *clip, size_t index, orb_clip_frame *frame) {
    const double share = clip->duration > 0 ? frame->time / clip->duration : 0;
    frame->view = orbit_view(clip, 4 * (double)ORB_PI * share, 0.3, 5);
    const orb_quat q = frame->view.pose.rotation;
    frame->view.pose.rotation = index % 2 ? (orb_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

// A cut to the next camera on every frame, each standing 1 further along X.
static inline void strobe(const orb_clip *clip, size_t index, orb_clip_frame *frame) {
    frame->view = orbit_view(clip, (double)index, 0, 5);
    frame->view.pose.position = (orb_vec3){(float)index, 0, 0};
    frame->camera = (int32_t)(index % clip->camera_count);
    frame->cut = true;
}

static inline void orthographic_zoom(const orb_clip *clip, size_t index, orb_clip_frame *frame) {
    turntable(clip, index, frame);
    frame->view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    frame->view.lens.ortho_height = 10 + (float)frame->time;
}

static inline void both_projections(const orb_clip *clip, size_t index, orb_clip_frame *frame) {
    (frame->time < clip->duration / 2 ? turntable : orthographic_zoom)(clip, index, frame);
    frame->view.lens.far_clip = frame->time < clip->duration / 2 ? INFINITY : 100;
}

// A wide shot; at 3 s a cut to a close one that zooms; from 6 to 8 s a blend to a high one.
static inline void film(const orb_clip *clip, size_t index, orb_clip_frame *frame) {
    const double time = frame->time;
    const double share = (1 - cos(fmin(fmax((time - 6) / 2, 0), 1) * (double)ORB_PI)) / 2;
    frame->camera = time < 3 ? 0 : time < 6 ? 1 : 2;
    frame->cut = time >= 3 && orb_clip_frame_time(clip, index - 1) < 3;
    frame->blending = time >= 6 && time < 8;
    if (time < 3) {
        frame->view = orbit_view(clip, 0.35 * time - 0.7, 0.1, 6);
        return;
    }
    frame->view =
        orbit_view(clip, 0.7 + 0.25 * time + 1.6 * share, 0.1 + 0.6 * share, 3 + 2 * share);
    frame->view.lens.fov = orb_radians((float)(42 - 4 * fmin(time, 6)));
}

static inline orb_status write_clip(orb_export_format format, const orb_clip *clip,
                                    frame_maker *make, orb_sink sink,
                                    const orb_allocator *allocator, const char **warning) {
    orb_export *writer = NULL;
    orb_status status = orb_export_open(format, clip, sink, allocator, &writer);
    const size_t count = orb_clip_frame_count(clip);
    for (size_t i = 0; i < count && status == ORB_OK; i++) {
        orb_clip_frame frame = {.time = orb_clip_frame_time(clip, i)};
        make(clip, i, &frame);
        status = orb_export_frame(writer, &frame);
    }
    if (status == ORB_OK) {
        status = orb_export_finish(writer);
        *warning = orb_export_warning(writer);
    }
    orb_export_destroy(writer);
    return status;
}

#endif
