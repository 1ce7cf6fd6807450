// What export.c and each format's file have in common.
#ifndef ORB_EXPORT_WRITER_H
#define ORB_EXPORT_WRITER_H

#include "math/axes.h"

#include "export/stream.h"

// A format sees only frames that have passed the checks. It needs no function but `frame`.
typedef struct orb_export_writer {
    size_t state_size;
    orb_status (*begin)(orb_export *writer);
    orb_status (*frame)(orb_export *writer, const orb_clip_frame *frame);
    void (*finish)(orb_export *writer);
    void (*release)(orb_export *writer);
    // Poses reach the format in these axes, each rotation in the hemisphere of the one before.
    // Null leaves them as they were given.
    orb_axes (*axes)(void);
} orb_export_writer;

struct orb_export {
    const orb_export_writer *format;
    void *state; // the format's own, zeroed at first
    orb_clip clip;
    orb_axes axes; // the format's
    orb_allocator allocator;
    size_t frame_count, frames_written;
    orb_clip_frame previous; // as the format saw it
    orb_status failure;
    bool finished;
    const char *warning;
    orb_stream out;
};

extern const orb_export_writer orb_csv_writer, orb_gltf_writer, orb_glb_writer, orb_svg_writer,
    orb_blender_writer;

static inline const char *export_title(const orb_export *writer) {
    return writer->clip.title && *writer->clip.title ? writer->clip.title : "Camera";
}

// Empty for no camera.
static inline const char *export_camera_name(const orb_export *writer, int32_t camera) {
    return camera < 0 ? "" : writer->clip.camera_names[camera];
}

// Degrees as they were typed: 30, where converting back from radians would give 30.000002.
float orb_export_degrees(float radians);

// For formats with only a field of view: an orthographic frame gets the one that shows its pivot at
// the right size.
float orb_export_fov(const orb_view *view);

#endif
