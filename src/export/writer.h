// What export.c and each format's file have in common.
#ifndef ORB_EXPORT_WRITER_H
#define ORB_EXPORT_WRITER_H

#include "math/axes.h"

#include "export/stream.h"
#include "view/lens.h"

#include <string.h>

// Bits for what a frame's lens has, and a format may lack.
enum { orb_has_orthographic = 1, orb_has_shift = 2, orb_has_blur = 4 };

// A format sees only frames that have passed the checks. It needs no function but `frame`.
typedef struct orb_export_writer {
    size_t state_size;
    orb_status (*begin)(orb_export *writer);
    orb_status (*frame)(orb_export *writer, const orb_clip_frame *frame);
    void (*finish)(orb_export *writer);
    void (*release)(orb_export *writer);
    // Poses are converted to these axes, and each quaternion takes the sign nearer to the one
    // before. Null leaves them as they were given.
    orb_axes (*axes)(const orb_clip *clip);
    bool in_metres; // lengths are converted to metres; needs `axes`
    unsigned lacks; // a clip that has one of these gets a warning
} orb_export_writer;

struct orb_export {
    const orb_export_writer *format;
    void *state; // the format's own, zeroed at first
    orb_clip clip;
    orb_axes axes;    // the format's
    double origin[3]; // the clip's, in the format's axes and unit
    orb_allocator allocator;
    size_t frame_count, frames_written;
    orb_clip_frame previous; // as the format saw it
    unsigned lens_has;       // in any frame so far
    orb_status failure;
    bool finished;
    const char *warning;
    orb_stream out;
};

extern const orb_export_writer orb_csv_writer, orb_gltf_writer, orb_glb_writer, orb_svg_writer,
    orb_blender_writer, orb_usd_writer, orb_chan_writer, orb_full_csv_writer, orb_nerfstudio_writer,
    orb_transforms_writer, orb_colmap_cameras_writer, orb_colmap_images_writer,
    orb_colmap_points_writer;

static inline const char *export_title(const orb_export *writer) {
    return writer->clip.title && *writer->clip.title ? writer->clip.title : "Camera";
}

// Empty for no camera.
static inline const char *export_camera_name(const orb_export *writer, int32_t camera) {
    return camera < 0 ? "" : writer->clip.camera_names[camera];
}

static inline bool export_has_origin(const orb_export *writer) {
    return writer->origin[0] != 0 || writer->origin[1] != 0 || writer->origin[2] != 0;
}

static inline bool export_has_blur(const orb_lens *lens) {
    return lens->f_stop > 0 && lens->focus_distance > 0;
}

static inline float export_float(double number) {
    return (float)double_clamp(number, -(double)FLT_MAX, (double)FLT_MAX);
}

// ---- convert.c ----

orb_axes orb_export_gltf_axes(const orb_clip *clip);
orb_axes orb_export_blender_axes(const orb_clip *clip);
// The clip's own world if it is right-handed with Y or Z up, and otherwise glTF's or Blender's,
// whichever has the nearer up. The camera looks down its -Z.
orb_axes orb_export_scene_axes(const orb_clip *clip);

// Sets the writer's origin from its clip's.
void orb_export_convert_origin(orb_export *writer);
// One coordinate of a frame's position, with the origin added.
double orb_export_coordinate(const orb_export *writer, orb_vec3 position, size_t axis);
void orb_export_put_coordinate(orb_export *writer, orb_vec3 position, size_t axis);
// All three, with `joint` between them.
void orb_export_put_position(orb_export *writer, orb_vec3 position, const char *joint);

// Degrees as they were typed: 30, where converting back from radians would give 30.000002.
float orb_export_degrees(float radians);

// For formats with only a field of view: an orthographic frame gets the one that shows its pivot at
// the right size.
float orb_export_fov(const orb_view *view);
// In mm, for that field of view.
float orb_export_focal_length(const orb_view *view);
// For formats with no infinite far plane.
float orb_export_far_clip(const orb_lens *lens);

// For formats that interpolate: a cut between frames at these times is two keys close together.
typedef struct orb_cut_times {
    double before, after;
} orb_cut_times;

orb_cut_times orb_export_cut_times(double from, double to);

typedef struct orb_export_matrix {
    double rows[3][3];
} orb_export_matrix;

orb_export_matrix orb_export_rotation(orb_quat q);

// The focal length and the principal point, in pixels from the picture's top left corner.
typedef struct orb_pinhole {
    double focal, x, y;
} orb_pinhole;

orb_pinhole orb_export_pinhole(const orb_export *writer, const orb_view *view);
// Since the frame before.
bool orb_export_pinhole_changes(const orb_export *writer, const orb_clip_frame *frame);
// Writes the name that Blender gives a render of the frame being written: "0012.png".
void orb_export_image_name(orb_export *writer);

#endif
