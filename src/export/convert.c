// Conversions of a view that several formats share.
#include "export/writer.h"

orb_axes orb_export_gltf_axes(const orb_clip *clip) {
    (void)clip;
    return orb_axes_gltf();
}

orb_axes orb_export_blender_axes(const orb_clip *clip) {
    (void)clip;
    return orb_axes_blender();
}

orb_axes orb_export_scene_axes(const orb_clip *clip) {
    const orb_axes own = clip->axes;
    orb_axes axes = fabsf(own.up.z) > fabsf(own.up.y) ? orb_axes_blender() : orb_axes_gltf();
    if (orb_axes_handedness(&own) > 0 && vec3_equal(own.up, axes.up)) {
        axes.right = own.right;
        axes.forward = own.forward;
    }
    return axes;
}

void orb_export_convert_origin(orb_export *writer) {
    static const orb_vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const orb_clip *clip = &writer->clip;
    const double scale = writer->format->in_metres ? clip->metres_per_unit : 1;
    for (size_t i = 0; i < ORB_COUNT(units); i++) {
        const orb_vec3 way = orb_axes_convert_point(units[i], &clip->axes, &writer->axes);
        writer->origin[0] += (double)way.x * clip->origin[i] * scale;
        writer->origin[1] += (double)way.y * clip->origin[i] * scale;
        writer->origin[2] += (double)way.z * clip->origin[i] * scale;
    }
}

double orb_export_coordinate(const orb_export *writer, orb_vec3 position, size_t axis) {
    return writer->origin[axis] + (double)(float[]){position.x, position.y, position.z}[axis];
}

void orb_export_put_coordinate(orb_export *writer, orb_vec3 position, size_t axis) {
    orb_stream_print(&writer->out, writer->origin[axis] == 0 ? "%f" : "%d",
                     orb_export_coordinate(writer, position, axis));
}

void orb_export_put_position(orb_export *writer, orb_vec3 position, const char *joint) {
    for (size_t axis = 0; axis < ORB_COUNT(writer->origin); axis++) {
        orb_stream_print(&writer->out, "%s", axis ? joint : "");
        orb_export_put_coordinate(writer, position, axis);
    }
}

float orb_export_degrees(float radians) {
    const double typed_per_degree = 1e4;
    const float degrees = orb_degrees(radians);
    const float typed =
        (float)(double_round((double)degrees * typed_per_degree) / typed_per_degree);
    return orb_radians(typed) == radians ? typed : degrees;
}

float orb_export_fov(const orb_view *view) {
    const float widest = 3.14F; // glTF wants less than pi
    float fov = view->lens.fov;
    if (view->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC && view->pivot.valid) {
        const float distance = orb_vec3_distance(view->pose.position, view->pivot.point);
        fov = 2 * orb_atan2(view->lens.ortho_height / 2, float_min(distance, FLT_MAX));
    }
    return float_clamp(fov, FLT_MIN, widest);
}

float orb_export_focal_length(const orb_view *view) {
    orb_lens lens = view->lens;
    lens.fov = orb_export_fov(view);
    return float_min(orb_lens_focal_length(&lens), FLT_MAX);
}

float orb_export_far_clip(const orb_lens *lens) {
    const float farthest_in_nears = 1e7F;
    return float_is_finite(lens->far_clip)
               ? lens->far_clip
               : float_clamp(lens->near_clip * farthest_in_nears, 1, FLT_MAX);
}

// The gap between a cut's two keys. Blender's importer merges keys within a hundredth of a frame,
// but for motion blur the gap must be well inside a frame.
orb_cut_times orb_export_cut_times(double from, double to) {
    const double usual_gap = 1e-3;
    const double gap = double_clamp(usual_gap, (to - from) / 50, (to - from) / 4);
    return (orb_cut_times){(from + to - gap) / 2, (from + to + gap) / 2};
}

orb_export_matrix orb_export_rotation(orb_quat q) {
    const double x = (double)q.x;
    const double y = (double)q.y;
    const double z = (double)q.z;
    const double w = (double)q.w;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    return (orb_export_matrix){
        {{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
         {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
         {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
}

orb_pinhole orb_export_pinhole(const orb_export *writer, const orb_view *view) {
    const orb_lens *lens = &view->lens;
    const orb_sine_cosine half = orb_sincos_double((double)orb_export_fov(view) / 2);
    const double half_height = writer->clip.height / 2.0;
    return (orb_pinhole){half_height * half.cosine / half.sine,
                         writer->clip.width / 2.0 -
                             (double)lens->shift.x * (double)lens->aspect * half_height,
                         half_height + (double)lens->shift.y * half_height};
}

bool orb_export_pinhole_changes(const orb_export *writer, const orb_clip_frame *frame) {
    const orb_pinhole before = orb_export_pinhole(writer, &writer->previous.view);
    const orb_pinhole after = orb_export_pinhole(writer, &frame->view);
    return before.focal != after.focal || before.x != after.x || before.y != after.y;
}

void orb_export_image_name(orb_export *writer) {
    const size_t index = writer->frames_written;
    const char *zeros = index < 10 ? "000" : index < 100 ? "00" : index < 1000 ? "0" : "";
    orb_stream_print(&writer->out, "%s%z.png", zeros, index);
}
