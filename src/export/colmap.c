// The three files of a COLMAP model in text. The first two count their cameras alike: there is a
// new one whenever the lens changes.
#include "export/writer.h"

// The scene's own axes, with a camera that looks down +Z and has +Y down.
static orb_axes colmap_axes(const orb_clip *clip) {
    orb_axes axes = orb_export_scene_axes(clip);
    axes.camera_up = (orb_vec3){0, -1, 0};
    axes.camera_forward = (orb_vec3){0, 0, 1};
    return axes;
}

// Leaves the frame's camera in the state, and returns whether it is a new one.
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

// From the world to the camera. An image's second line, of its points, is empty.
static orb_status images_frame(orb_export *writer, const orb_clip_frame *frame) {
    const orb_quat q = quat_inverse(frame->view.pose.rotation);
    const orb_vec3 p = frame->view.pose.position;
    const orb_export_matrix m = orb_export_rotation(q);
    if (writer->frames_written == 0) {
        orb_stream_print(&writer->out, "# image qw qx qy qz tx ty tz camera name\n");
    }
    orb_stream_print(&writer->out, "%z %t %t %t %t", writer->frames_written + 1, q.w, q.x, q.y,
                     q.z);
    for (size_t i = 0; i < ORB_COUNT(m.rows); i++) {
        const double *row = m.rows[i];
        orb_stream_print(&writer->out, " %t",
                         -(row[0] * (double)p.x + row[1] * (double)p.y + row[2] * (double)p.z));
    }
    count_camera(writer, frame);
    orb_stream_print(&writer->out, " %z ", *(size_t *)writer->state);
    orb_export_image_name(writer);
    orb_stream_print(&writer->out, "\n\n");
    return ORB_OK;
}

static orb_status points_frame(orb_export *writer, const orb_clip_frame *frame) {
    (void)frame;
    orb_stream_print(&writer->out, writer->frames_written ? "" : "# no points\n");
    return ORB_OK;
}

const orb_export_writer orb_colmap_cameras_writer = {
    .state_size = sizeof(size_t), .frame = cameras_frame, .lacks = orb_has_orthographic};
const orb_export_writer orb_colmap_images_writer = {
    .state_size = sizeof(size_t), .frame = images_frame, .axes = colmap_axes};
const orb_export_writer orb_colmap_points_writer = {.frame = points_frame};
