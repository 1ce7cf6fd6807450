// Nuke's channel file: a row a frame, with rotations about Z, then X, then Y.
#include "export/writer.h"

typedef struct chan_angles {
    double x, y, z;
} chan_angles;

static double angle_near(double angle, double near) {
    return near + orb_angle_wrap_double(angle - near);
}

// Derives the other two angles from `y`, so that all three agree even looking straight up or down.
static chan_angles angles_with(const orb_export_matrix *rotation, double y, chan_angles near) {
    const double(*m)[3] = rotation->rows;
    const orb_sine_cosine turn = orb_sincos_double(y);
    const double x = orb_atan2_double(-m[1][2], turn.sine * m[0][2] + turn.cosine * m[2][2]);
    const double z = orb_atan2_double(turn.sine * m[2][1] - turn.cosine * m[0][1],
                                      turn.cosine * m[0][0] - turn.sine * m[2][0]);
    return (chan_angles){angle_near(x, near.x), angle_near(y, near.y), angle_near(z, near.z)};
}

static double angles_apart(chan_angles a, chan_angles b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z);
}

// Nuke measures the field of view across its film back's height, but fits the back's width to the
// picture's. So convert the angle for Nuke's default film back.
static double film_back_fov(const orb_view *view) {
    const double default_width = 24.576, default_height = 18.672; // in mm
    const orb_sine_cosine half = orb_sincos_double((double)orb_export_fov(view) / 2);
    return 2 * orb_atan2_double(half.sine * (double)view->lens.aspect * default_height,
                                half.cosine * default_width);
}

// Each rotation has two sets of Euler angles. Use the one nearer the last frame's, so that a
// program which interpolates them sees no spin.
static orb_status chan_frame(orb_export *writer, const orb_clip_frame *frame) {
    const double vertical =
        1e-6; // within this of straight up or down, rounding decides the heading
    chan_angles *last = writer->state;
    const orb_export_matrix rotation = orb_export_rotation(frame->view.pose.rotation);
    const double(*m)[3] = rotation.rows;
    const double y =
        fabs(m[0][2]) + fabs(m[2][2]) > vertical ? orb_atan2_double(m[0][2], m[2][2]) : last->y;
    const chan_angles upright = angles_with(&rotation, y, *last);
    const chan_angles over = angles_with(&rotation, y + ORB_PI_DOUBLE, *last);
    const bool goes_over = writer->frames_written > 0 && !frame->cut &&
                           angles_apart(over, *last) < angles_apart(upright, *last);
    *last = goes_over ? over : upright;

    const double degrees = 180 / ORB_PI_DOUBLE;
    orb_stream_print(&writer->out, "%z\t", writer->frames_written);
    orb_export_put_position(writer, frame->view.pose.position, "\t");
    orb_stream_print(&writer->out, "\t%t\t%t\t%t\t%f\n", last->x * degrees, last->y * degrees,
                     last->z * degrees, film_back_fov(&frame->view) * degrees);
    return ORB_OK;
}

const orb_export_writer orb_chan_writer = {
    .state_size = sizeof(chan_angles),
    .frame = chan_frame,
    .axes = orb_export_gltf_axes,
    .lacks = orb_has_orthographic | orb_has_shift | orb_has_blur,
};
