// The two JSON files of radiance fields: a path for nerfstudio to render, and the poses of a set of
// images to train on.
#include "export/writer.h"

// Writes the camera-to-world matrix by rows, with `joint` between them.
static void put_nerf_matrix(orb_export *writer, orb_pose pose, const char *joint) {
    orb_stream *out = &writer->out;
    const orb_export_matrix m = orb_export_rotation(pose.rotation);
    for (size_t i = 0; i < ORB_COUNT(m.rows); i++) {
        orb_stream_print(out, "%f, %f, %f, ", m.rows[i][0], m.rows[i][1], m.rows[i][2]);
        orb_export_put_coordinate(writer, pose.position, i);
        orb_stream_print(out, "%s", joint);
    }
    // With no decimal point anywhere, nerfstudio would make it a matrix of integers.
    orb_stream_print(out, "0, 0, 0, 1.0");
}

// ---- A path ----

// nerfstudio shows each camera for one frame's time, so the one at the very end is left out.
static size_t path_length(const orb_export *writer) {
    return writer->frame_count - (writer->frame_count > 1 && !writer->clip.loop);
}

static orb_status path_frame(orb_export *writer, const orb_clip_frame *frame) {
    orb_stream *out = &writer->out;
    const orb_clip *clip = &writer->clip;
    if (writer->frames_written == 0) {
        orb_stream_print(out,
                         "{\n  \"camera_type\": \"perspective\",\n  \"render_width\": %z,\n  "
                         "\"render_height\": %z,\n  \"fps\": %t,\n  \"seconds\": %t,\n  "
                         "\"camera_path\": [",
                         (size_t)clip->width, (size_t)clip->height, clip->fps,
                         (double)path_length(writer) / clip->fps);
    }
    if (writer->frames_written < path_length(writer)) {
        orb_stream_print(out, "%s\n    {\"camera_to_world\": [", writer->frames_written ? "," : "");
        put_nerf_matrix(writer, frame->view.pose, ", ");
        orb_stream_print(out, "], \"fov\": %f, \"aspect\": %f}",
                         orb_export_degrees(orb_export_fov(&frame->view)), frame->view.lens.aspect);
    }
    return ORB_OK;
}

static void path_finish(orb_export *writer) { orb_stream_print(&writer->out, "\n  ]\n}\n"); }

const orb_export_writer orb_nerfstudio_writer = {
    .frame = path_frame,
    .finish = path_finish,
    .axes = orb_export_blender_axes,
    .lacks = orb_has_orthographic | orb_has_shift,
};

// ---- Transforms ----

typedef struct transforms_state {
    bool lens_changes;
} transforms_state;

static void put_pinhole(orb_export *writer, const orb_view *view) {
    const orb_pinhole lens = orb_export_pinhole(writer, view);
    orb_stream_print(&writer->out, "\"fl_x\": %t, \"fl_y\": %t, \"cx\": %t, \"cy\": %t", lens.focal,
                     lens.focal, lens.x, lens.y);
}

static orb_status transforms_frame(orb_export *writer, const orb_clip_frame *frame) {
    orb_stream *out = &writer->out;
    transforms_state *state = writer->state;
    state->lens_changes |= writer->frames_written > 0 && orb_export_pinhole_changes(writer, frame);
    orb_stream_print(out, "%s\n    {\"file_path\": \"images/",
                     writer->frames_written ? "," : "{\n  \"frames\": [");
    orb_export_image_name(writer);
    orb_stream_print(out, "\", ");
    put_pinhole(writer, &frame->view);
    orb_stream_print(out, ", \"transform_matrix\": [[");
    put_nerf_matrix(writer, frame->view.pose, "], [");
    orb_stream_print(out, "]]}");
    return ORB_OK;
}

// A lens at the top of the file would override the frames' own, so write one only if it never
// changes.
static void transforms_finish(orb_export *writer) {
    orb_stream *out = &writer->out;
    const orb_clip *clip = &writer->clip;
    orb_stream_print(out, "\n  ],\n  ");
    if (!((const transforms_state *)writer->state)->lens_changes) {
        const double focal = orb_export_pinhole(writer, &writer->previous.view).focal;
        put_pinhole(writer, &writer->previous.view);
        orb_stream_print(out, ",\n  \"camera_angle_x\": %t,\n  ",
                         2 * orb_atan2_double(clip->width / 2.0, focal));
    }
    orb_stream_print(out, "\"w\": %z, \"h\": %z, \"camera_model\": \"OPENCV\"\n}\n",
                     (size_t)clip->width, (size_t)clip->height);
}

const orb_export_writer orb_transforms_writer = {
    .state_size = sizeof(transforms_state),
    .frame = transforms_frame,
    .finish = transforms_finish,
    .axes = orb_export_blender_axes,
    .lacks = orb_has_orthographic,
};
