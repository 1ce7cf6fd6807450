// The three text files of a COLMAP model. cameras.txt and images.txt must number their cameras
// alike: each starts a new one whenever the lens changes.
#include "export/writer.h"

// COLMAP's viewer and nerfstudio take -Y for up, in the world as in a camera. nerfstudio turns
// these axes into Blender's.
static orb_axes colmap_axes(const orb_clip *clip) {
    (void)clip;
    const orb_vec3 up = {0, -1, 0}, forward = {0, 0, 1};
    return (orb_axes){.right = {1, 0, 0},
                      .up = up,
                      .forward = forward,
                      .camera_up = up,
                      .camera_forward = forward};
}

// Keeps the frame's camera number in the writer's state, and returns whether it is a new one.
static bool count_camera(orb_export *writer, const orb_clip_frame *frame) {
    const bool is_new = writer->frames_written == 0 || orb_export_pinhole_changes(writer, frame);
    *(size_t *)writer->state += is_new;
    return is_new;
}

static orb_status cameras_frame(orb_export *writer, const orb_clip_frame *frame) {
    const orb_pinhole lens = orb_export_pinhole(writer, &frame->view);
    if (writer->frames_written == 0) {
        orb_stream_print(&writer->out, "# camera model width height fx fy cx cy\n");
    }
    if (count_camera(writer, frame)) {
        orb_stream_print(&writer->out, "%z PINHOLE %z %z %t %t %t %t\n", *(size_t *)writer->state,
                         (size_t)writer->clip.width, (size_t)writer->clip.height, lens.focal,
                         lens.focal, lens.x, lens.y);
    }
    return ORB_OK;
}

// COLMAP's poses are world-to-camera. An image's second line, which lists its points, is empty.
static orb_status images_frame(orb_export *writer, const orb_clip_frame *frame) {
    const orb_quat q = quat_inverse(frame->view.pose.rotation);
    const orb_vec3 p = frame->view.pose.position;
    const orb_export_matrix m = orb_export_rotation(q);
    if (writer->frames_written == 0) {
        orb_stream_print(&writer->out, "# image qw qx qy qz tx ty tz camera name\n");
    }
    orb_stream_print(&writer->out, "%z %d %d %d %d", writer->frames_written + 1, q.w, q.x, q.y,
                     q.z);
    for (size_t i = 0; i < ORB_COUNT(m.rows); i++) {
        double along = 0;
        for (size_t axis = 0; axis < ORB_COUNT(m.rows); axis++) {
            along += m.rows[i][axis] * orb_export_coordinate(writer, p, axis);
        }
        orb_stream_print(&writer->out, " %d", -along);
    }
    count_camera(writer, frame);
    orb_stream_print(&writer->out, " %z ", *(size_t *)writer->state);
    orb_export_image_name(writer);
    orb_stream_print(&writer->out, "\n\n");
    return ORB_OK;
}

// From -1 to 1. Multiples of an irrational `stride` spread evenly.
static float scattered(size_t index, double stride) {
    const double turns = (double)index * stride;
    return (float)(2 * (turns - double_floor(turns)) - 1);
}

// Gaussian splats are seeded from these points, and nerfstudio's reader fails on a model with none.
// So each frame adds some grey points, scattered over its picture at about its subject's distance.
static orb_status points_frame(orb_export *writer, const orb_clip_frame *frame) {
    const uint64_t cloud_size = 2000;
    const orb_view *view = &frame->view;
    const float distance = view->pivot.valid
                               ? orb_vec3_distance(view->pose.position, view->pivot.point)
                               : export_float(2 / writer->clip.metres_per_unit);
    const float slope = (float)(writer->clip.height / 2.0 / orb_export_pinhole(writer, view).focal);
    const uint64_t last = cloud_size * (writer->frames_written + 1) / writer->frame_count;
    orb_stream_print(&writer->out, writer->frames_written ? "" : "# point x y z r g b error\n");
    for (size_t *count = writer->state; *count < last; ++*count) {
        const orb_vec3 sight = {scattered(*count + 1, 0.8191725134) * slope * view->lens.aspect,
                                scattered(*count + 1, 0.6710436067) * slope, 1};
        const float depth = distance * (1 + scattered(*count + 1, 0.5497004779) / 2);
        const orb_vec3 point = vec3_add(
            view->pose.position, orb_quat_rotate(view->pose.rotation, vec3_scale(sight, depth)));
        orb_stream_print(&writer->out, "%z ", *count + 1);
        orb_export_put_position(writer, vec3_is_finite(point) ? point : view->pose.position, " ");
        orb_stream_print(&writer->out, " 128 128 128 0\n");
    }
    return ORB_OK;
}

const orb_export_writer orb_colmap_cameras_writer = {
    .state_size = sizeof(size_t), .frame = cameras_frame, .lacks = orb_has_orthographic};
const orb_export_writer orb_colmap_images_writer = {
    .state_size = sizeof(size_t), .frame = images_frame, .axes = colmap_axes};
const orb_export_writer orb_colmap_points_writer = {
    .state_size = sizeof(size_t), .frame = points_frame, .axes = colmap_axes};
