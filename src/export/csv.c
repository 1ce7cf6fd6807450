// A row a frame, in the clip's own axes.
#include "export/writer.h"

#define CSV_COLUMNS "time,x,y,z,qx,qy,qz,qw,fov,camera"

static void put_usual_cells(orb_export *writer, const orb_clip_frame *frame) {
    const orb_quat q = frame->view.pose.rotation;
    const float fov = orb_export_degrees(orb_export_fov(&frame->view));
    orb_stream_print(&writer->out, "%t,", frame->time);
    orb_export_put_position(writer, frame->view.pose.position, ",");
    orb_stream_print(&writer->out, ",%f,%f,%f,%f,%f,", q.x, q.y, q.z, q.w, fov);
    orb_stream_csv_text(&writer->out, export_camera_name(writer, frame->camera));
}

static orb_status csv_begin(orb_export *writer) {
    orb_stream_print(&writer->out, CSV_COLUMNS "\n");
    return ORB_OK;
}

static orb_status csv_frame(orb_export *writer, const orb_clip_frame *frame) {
    put_usual_cells(writer, frame);
    orb_stream_print(&writer->out, "\n");
    return ORB_OK;
}

const orb_export_writer orb_csv_writer = {.begin = csv_begin, .frame = csv_frame};

static orb_status full_csv_begin(orb_export *writer) {
    orb_stream_print(&writer->out, CSV_COLUMNS
                     ",cut,projection,ortho_height,flatness,aspect,near_clip,far_clip,shift_x,"
                     "shift_y,focal_length,sensor_height,focus_distance,f_stop\n");
    return ORB_OK;
}

static orb_status full_csv_frame(orb_export *writer, const orb_clip_frame *frame) {
    orb_stream *out = &writer->out;
    const orb_lens *lens = &frame->view.lens;
    put_usual_cells(writer, frame);
    orb_stream_print(out, ",%z,%s,%f,%f,%f,%f,", (size_t)frame->cut,
                     lens->projection == ORB_PROJECTION_ORTHOGRAPHIC ? "orthographic"
                                                                     : "perspective",
                     lens->ortho_height, lens->flatness, lens->aspect, lens->near_clip);
    orb_stream_print(out, float_is_finite(lens->far_clip) ? "%f" : "inf", lens->far_clip);
    orb_stream_print(out, ",%f,%f,%f,%f,%f,%f\n", lens->shift.x, lens->shift.y,
                     orb_export_focal_length(&frame->view), lens->sensor_height,
                     lens->focus_distance, lens->f_stop);
    return ORB_OK;
}

const orb_export_writer orb_full_csv_writer = {.begin = full_csv_begin, .frame = full_csv_frame};
