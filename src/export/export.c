// The clip's timing, and the checks that every format shares.
#include "export/writer.h"

#include "export/number.h"
#include "math/memory.h"

static const orb_export_writer *const export_writers[] = {
    [ORB_EXPORT_CSV] = &orb_csv_writer,         [ORB_EXPORT_GLTF] = &orb_gltf_writer,
    [ORB_EXPORT_GLB] = &orb_glb_writer,         [ORB_EXPORT_SVG] = &orb_svg_writer,
    [ORB_EXPORT_BLENDER] = &orb_blender_writer,
};

const orb_enum *orb_bake_format_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_EXPORT_CSV, "csv", "CSV table"},         {ORB_EXPORT_GLTF, "gltf", "glTF"},
        {ORB_EXPORT_GLB, "glb", "Binary glTF"},       {ORB_EXPORT_SVG, "svg", "SVG picture"},
        {ORB_EXPORT_BLENDER, "py", "Blender script"},
    };
    static const orb_enum type = {"format", items, ORB_COUNT(items)};
    return &type;
}

size_t orb_clip_frame_count(const orb_clip *clip) {
    const double steps = clip->duration * clip->fps;
    if (!(clip->fps >= (double)FLT_MIN && clip->fps <= (double)FLT_MAX && clip->duration >= 0 &&
          clip->duration <= (double)FLT_MAX && steps <= ORB_BAKE_MAX_FRAMES)) {
        return 0;
    }
    // A duration that was once a float may pass a whole frame by its rounding. That earns no frame.
    const double most_rounding = 0.01;
    const double rounding = double_min(steps * (double)FLT_EPSILON, most_rounding);
    const size_t count = (size_t)-double_floor(rounding - steps) + 1;
    return count <= ORB_BAKE_MAX_FRAMES ? count : 0;
}

double orb_clip_frame_time(const orb_clip *clip, size_t index) {
    return index + 1 < orb_clip_frame_count(clip) ? (double)index / clip->fps : clip->duration;
}

float orb_export_degrees(float radians) {
    const double typed_per_degree = 1e4;
    const float degrees = orb_degrees(radians);
    const float typed =
        (float)(double_round((double)degrees * typed_per_degree) / typed_per_degree);
    return orb_radians(typed) == radians ? typed : degrees;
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
    made->axes = chosen->axes ? chosen->axes() : clip->axes;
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

float orb_export_fov(const orb_view *view) {
    const float widest = 3.14F; // glTF wants less than pi
    float fov = view->lens.fov;
    if (view->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC && view->pivot.valid) {
        const float distance = vec3_distance(view->pose.position, view->pivot.point);
        fov = 2 * orb_atan2(view->lens.ortho_height / 2, float_min(distance, FLT_MAX));
    }
    return float_clamp(fov, FLT_MIN, widest);
}

static orb_status check_view(const orb_view *view) {
    const orb_lens *lens = &view->lens;
    if (!pose_is_finite(view->pose) || (view->pivot.valid && !vec3_is_finite(view->pivot.point)) ||
        !float_is_finite(lens->fov) || !float_is_finite(lens->ortho_height) ||
        !float_is_finite(lens->aspect) || !float_is_finite(lens->near_clip) ||
        isnan(lens->far_clip)) {
        return ORB_ERROR_NOT_FINITE;
    }
    const bool sees = lens->projection == ORB_PROJECTION_ORTHOGRAPHIC
                          ? lens->ortho_height > 0
                          : lens->fov > 0 && lens->fov <= ORB_PI;
    return sees && lens->aspect > 0 && lens->far_clip > lens->near_clip &&
                   !quat_is_zero(view->pose.rotation)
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
        if (check_view(&seen.view) != ORB_OK) {
            return ORB_ERROR_NOT_FINITE;
        }
    }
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
