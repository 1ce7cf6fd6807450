// The clip's timing, and the checks that every format shares.
#include "export/writer.h"

#include "export/number.h"
#include "math/memory.h"

static const orb_export_writer *const export_writers[] = {
    [ORB_EXPORT_CSV] = &orb_csv_writer,
    [ORB_EXPORT_GLTF] = &orb_gltf_writer,
    [ORB_EXPORT_GLB] = &orb_glb_writer,
    [ORB_EXPORT_SVG] = &orb_svg_writer,
    [ORB_EXPORT_BLENDER] = &orb_blender_writer,
    [ORB_EXPORT_USD] = &orb_usd_writer,
    [ORB_EXPORT_CHAN] = &orb_chan_writer,
    [ORB_EXPORT_FULL_CSV] = &orb_full_csv_writer,
    [ORB_EXPORT_NERFSTUDIO] = &orb_nerfstudio_writer,
    [ORB_EXPORT_TRANSFORMS] = &orb_transforms_writer,
    [ORB_EXPORT_COLMAP_CAMERAS] = &orb_colmap_cameras_writer,
    [ORB_EXPORT_COLMAP_IMAGES] = &orb_colmap_images_writer,
    [ORB_EXPORT_COLMAP_POINTS] = &orb_colmap_points_writer,
};

const orb_enum *orb_bake_format_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_EXPORT_CSV, "csv", "CSV table"},
        {ORB_EXPORT_GLTF, "gltf", "glTF"},
        {ORB_EXPORT_GLB, "glb", "Binary glTF"},
        {ORB_EXPORT_SVG, "svg", "SVG picture"},
        {ORB_EXPORT_BLENDER, "py", "Blender script"},
        {ORB_EXPORT_USD, "usda", "USD text"},
        {ORB_EXPORT_CHAN, "chan", "Nuke channels"},
        {ORB_EXPORT_FULL_CSV, "csv-full", "CSV table with the whole lens"},
        {ORB_EXPORT_NERFSTUDIO, "nerfstudio-path", "nerfstudio camera path"},
        {ORB_EXPORT_TRANSFORMS, "nerf-transforms", "NeRF transforms"},
        {ORB_EXPORT_COLMAP_CAMERAS, "colmap-cameras", "COLMAP cameras.txt"},
        {ORB_EXPORT_COLMAP_IMAGES, "colmap-images", "COLMAP images.txt"},
        {ORB_EXPORT_COLMAP_POINTS, "colmap-points", "COLMAP points3D.txt"},
    };
    static const orb_enum type = {"format", items, ORB_COUNT(items)};
    return &type;
}

const orb_enum *orb_importer_enum(void) {
    static const orb_enum_item items[] = {{ORB_IMPORTER_NONE, "none", "None"},
                                          {ORB_IMPORTER_UNITY, "unity", "Unity"},
                                          {ORB_IMPORTER_UNREAL, "unreal", "Unreal"}};
    static const orb_enum type = {"importer", items, ORB_COUNT(items)};
    return &type;
}

size_t orb_clip_frame_count(const orb_clip *clip) {
    const double steps = clip->duration * clip->fps;
    if (!(clip->fps >= (double)FLT_MIN && clip->fps <= (double)FLT_MAX && clip->duration >= 0 &&
          clip->duration <= (double)FLT_MAX && steps <= ORB_BAKE_MAX_FRAMES)) {
        return 0;
    }
    // A duration that was once a float may round just past a whole frame. Do not add a frame for
    // that.
    const double most_rounding = 0.01;
    const double rounding = double_min(steps * (double)FLT_EPSILON, most_rounding);
    const size_t count = (size_t)-double_floor(rounding - steps) + 1;
    return count <= ORB_BAKE_MAX_FRAMES ? count - (clip->loop && count > 1) : 0;
}

double orb_clip_frame_time(const orb_clip *clip, size_t index) {
    return index + !clip->loop < orb_clip_frame_count(clip) ? (double)index / clip->fps
                                                            : clip->duration;
}

static orb_status check_clip(const orb_clip *clip) {
    for (size_t i = 0; i < clip->obstacle_count; i++) {
        const orb_volume *obstacle = &clip->obstacles[i];
        if (!vec3_is_finite(obstacle->min) || !vec3_is_finite(obstacle->max) ||
            !vec3_is_finite(obstacle->center) || !float_is_finite(obstacle->radius)) {
            return ORB_ERROR_NOT_FINITE;
        }
    }
    return orb_clip_frame_count(clip) ? orb_axes_check(&clip->axes) : ORB_ERROR_OUT_OF_RANGE;
}

static size_t export_size(const orb_export_writer *format) {
    return sizeof(orb_export) + format->state_size;
}

orb_status orb_export_open(orb_export_format format, const orb_clip *clip, orb_sink sink,
                           const orb_allocator *allocator, orb_export **writer) {
    orb_status status =
        (size_t)format < ORB_COUNT(export_writers) ? check_clip(clip) : ORB_ERROR_NOT_FOUND;
    if (status != ORB_OK) {
        return status;
    }
    const orb_export_writer *chosen = export_writers[format];
    orb_export *made = orb_allocate(allocator, 1, export_size(chosen));
    if (!made) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    made->format = chosen;
    made->state = made + 1;
    made->clip = *clip;
    made->clip.metres_per_unit = clip->metres_per_unit > 0 ? clip->metres_per_unit : 1;
    made->axes = chosen->axes ? chosen->axes(clip) : clip->axes;
    orb_export_convert_origin(made);
    made->allocator = allocator ? *allocator : (orb_allocator){0};
    made->frame_count = orb_clip_frame_count(clip);
    made->out.sink = sink;
    status = chosen->begin ? chosen->begin(made) : ORB_OK;
    if (status != ORB_OK) {
        orb_export_destroy(made);
        return status;
    }
    *writer = made;
    return ORB_OK;
}

static orb_status check_view(const orb_view *view) {
    const orb_lens *lens = &view->lens;
    if (!pose_is_finite(view->pose) || (view->pivot.valid && !vec3_is_finite(view->pivot.point)) ||
        !float_is_finite(lens->fov) || !float_is_finite(lens->ortho_height) ||
        !float_is_finite(lens->aspect) || !float_is_finite(lens->near_clip) ||
        isnan(lens->far_clip) || !float_is_finite(lens->flatness) ||
        !float_is_finite(lens->shift.x) || !float_is_finite(lens->shift.y) ||
        !vec3_is_finite((orb_vec3){lens->focus_distance, lens->f_stop, lens->sensor_height})) {
        return ORB_ERROR_NOT_FINITE;
    }
    const bool sees = lens->projection == ORB_PROJECTION_ORTHOGRAPHIC
                          ? lens->ortho_height > 0
                          : lens->fov > 0 && lens->fov <= ORB_PI;
    return sees && lens->aspect > 0 && lens->sensor_height > 0 &&
                   lens->far_clip > lens->near_clip && !quat_is_zero(view->pose.rotation)
               ? ORB_OK
               : ORB_ERROR_OUT_OF_RANGE;
}

static orb_status check_frame(const orb_export *writer, const orb_clip_frame *frame) {
    if (writer->frames_written == writer->frame_count) {
        return ORB_ERROR_FULL;
    }
    if (!double_is_finite(frame->time)) {
        return ORB_ERROR_NOT_FINITE;
    }
    const bool rises =
        writer->frames_written ? frame->time > writer->previous.time : frame->time >= 0;
    if (!rises || frame->time > (double)FLT_MAX) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    if (frame->camera >= 0 && (size_t)frame->camera >= writer->clip.camera_count) {
        return ORB_ERROR_NOT_FOUND;
    }
    return check_view(&frame->view);
}

static orb_pose convert_pose(const orb_export *writer, orb_pose pose) {
    // A rotation that is unit to within rounding keeps its bits, so that the formats agree.
    if (fabsf(quat_dot(pose.rotation, pose.rotation) - 1) > 8 * FLT_EPSILON) {
        pose.rotation = orb_quat_normalize(pose.rotation);
    }
    if (memcmp(&writer->clip.axes, &writer->axes, sizeof writer->axes) != 0) {
        pose = orb_axes_convert_pose(pose, &writer->clip.axes, &writer->axes);
    }
    if (quat_dot(pose.rotation, writer->previous.view.pose.rotation) < 0) {
        pose.rotation = quat_negate(pose.rotation);
    }
    return pose;
}

static void scale_view(orb_view *view, double scale) {
    orb_lens *lens = &view->lens;
    float *const lengths[] = {&view->pose.position.x, &view->pose.position.y,
                              &view->pose.position.z, &view->pivot.point.x,
                              &view->pivot.point.y,   &view->pivot.point.z,
                              &lens->ortho_height,    &lens->near_clip,
                              &lens->far_clip,        &lens->focus_distance};
    for (size_t i = 0; i < ORB_COUNT(lengths); i++) {
        *lengths[i] = (float)((double)*lengths[i] * scale);
    }
}

static void note_lens(orb_export *writer, const orb_lens *lens) {
    const double usual_height = 1080;
    writer->lens_has |= lens->projection == ORB_PROJECTION_ORTHOGRAPHIC ? orb_has_orthographic : 0U;
    writer->lens_has |= lens->shift.x != 0 || lens->shift.y != 0 ? orb_has_shift : 0U;
    writer->lens_has |= export_has_blur(lens) ? orb_has_blur : 0U;
    if (writer->clip.width == 0) {
        const double width = double_round(usual_height * (double)lens->aspect);
        writer->clip.width = (uint32_t)double_clamp(width, 1, ORB_BAKE_MAX_PIXELS);
        writer->clip.height = (uint32_t)usual_height;
    }
}

// The warning for the most serious loss, or null.
static const char *lens_warning(unsigned lost) {
    if (lost & orb_has_orthographic) {
        return "this format has no orthographic camera, so those frames became perspective ones";
    }
    if (lost & orb_has_shift) {
        return "this format has no lens shift, so the picture will be off centre; .usda and .py "
               "have";
    }
    return lost ? "this format has no depth of field; .usda and .py have" : NULL;
}

orb_status orb_export_frame(orb_export *writer, const orb_clip_frame *frame) {
    const orb_status status = writer->failure ? writer->failure : check_frame(writer, frame);
    if (status != ORB_OK) {
        return status;
    }
    orb_clip_frame seen = *frame;
    seen.cut = frame->cut && writer->frames_written > 0;
    if (writer->format->axes) {
        seen.view.pose = convert_pose(writer, frame->view.pose);
        seen.view.pivot.point =
            orb_axes_convert_point(frame->view.pivot.point, &writer->clip.axes, &writer->axes);
        if (writer->format->in_metres) {
            scale_view(&seen.view, writer->clip.metres_per_unit);
        }
        if (check_view(&seen.view) != ORB_OK) {
            return ORB_ERROR_NOT_FINITE;
        }
    }
    note_lens(writer, &seen.view.lens);
    writer->failure = writer->format->frame(writer, &seen);
    if (writer->out.failed) {
        writer->failure = ORB_ERROR_IO;
    }
    writer->previous = seen;
    writer->frames_written++;
    return writer->failure;
}

orb_status orb_export_finish(orb_export *writer) {
    if (writer->failure != ORB_OK) {
        return writer->failure;
    }
    if (writer->finished || writer->frames_written != writer->frame_count) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    writer->finished = true;
    if (writer->format->finish) {
        writer->format->finish(writer);
    }
    const char *lost = lens_warning(writer->lens_has & writer->format->lacks);
    writer->warning = lost ? lost : writer->warning;
    orb_stream_flush(&writer->out);
    if (writer->out.failed) {
        writer->failure = ORB_ERROR_IO;
    }
    return writer->failure;
}

const char *orb_export_warning(const orb_export *writer) { return writer->warning; }

void orb_export_destroy(orb_export *writer) {
    if (!writer) {
        return;
    }
    if (writer->format->release) {
        writer->format->release(writer);
    }
    const orb_allocator allocator = writer->allocator;
    orb_release(&allocator, writer, 1, export_size(writer->format));
}
