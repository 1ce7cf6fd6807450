// A row a frame, in the clip's own axes.
#include "export/writer.h"

static orb_status csv_begin(orb_export *writer) {
    orb_stream_print(&writer->out, "time,x,y,z,qx,qy,qz,qw,fov,camera\n");
    return ORB_OK;
}

static orb_status csv_frame(orb_export *writer, const orb_clip_frame *frame) {
    const orb_vec3 p = frame->view.pose.position;
    const orb_quat q = frame->view.pose.rotation;
    const float fov = orb_export_degrees(orb_export_fov(&frame->view));
    orb_stream_print(&writer->out, "%t,%f,%f,%f,%f,%f,%f,%f,%f,", frame->time, p.x, p.y, p.z, q.x,
                     q.y, q.z, q.w, fov);
    orb_stream_csv_text(&writer->out, export_camera_name(writer, frame->camera));
    orb_stream_print(&writer->out, "\n");
    return ORB_OK;
}

const orb_export_writer orb_csv_writer = {.begin = csv_begin, .frame = csv_frame};
