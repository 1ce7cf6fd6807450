#include "export/svg.h"

static uint8_t colour_of(svg_trace *trace, int32_t camera) {
    for (size_t i = 0; i < trace->camera_count; i++) {
        if (trace->cameras[i] == camera) {
            return (uint8_t)i;
        }
    }
    if (camera < 0 || trace->camera_count == ORB_COUNT(trace->cameras)) {
        trace->has_other_cameras |= camera >= 0;
        return svg_colour_count - 1;
    }
    trace->cameras[trace->camera_count] = camera;
    return (uint8_t)trace->camera_count++;
}

static void include_point(svg_trace *trace, orb_vec3 point) {
    const orb_vec3 low = trace->low;
    const orb_vec3 high = trace->high;
    trace->low =
        (orb_vec3){float_min(low.x, point.x), float_min(low.y, point.y), float_min(low.z, point.z)};
    trace->high = (orb_vec3){float_max(high.x, point.x), float_max(high.y, point.y),
                             float_max(high.z, point.z)};
}

static void keep_latest(svg_trace *trace) {
    if (!trace->latest_is_kept) {
        trace->samples[trace->count++] = trace->latest;
        trace->latest_is_kept = true;
    }
}

// Frames between samples still count toward the range of speeds, so a jerk of one frame shows.
static void note_speed(svg_trace *trace, svg_sample *sample, const orb_clip_frame *from,
                       const orb_clip_frame *to) {
    const double distance = svg_world_distance(from->view.pose.position, to->view.pose.position);
    const double speed = double_min(distance / (to->time - from->time), (double)FLT_MAX);
    sample->slowest = double_min(sample->slowest, speed);
    sample->fastest = double_max(sample->fastest, speed);
    trace->top_speed = double_max(trace->top_speed, speed);
}

orb_status orb_svg_add_frame(orb_export *writer, const orb_clip_frame *frame) {
    svg_trace *trace = writer->state;
    const size_t index = writer->frames_written;
    // A jump that is no cut is drawn as motion, so that it shows as a spike of speed.
    const bool cut = frame->cut && !frame->is_jerk;
    svg_sample sample = {.time = frame->time,
                         .view = frame->view,
                         .slowest = DBL_MAX,
                         .fastest = -1,
                         .colour = colour_of(trace, frame->camera),
                         .cut = cut,
                         .blending = frame->blending};
    orb_svg_keep_still(writer, frame, sample.colour);
    if (index == 0) {
        trace->low = trace->high = frame->view.pose.position;
        trace->latest_is_kept = true;
    }
    const bool changed = index > 0 && (cut || sample.colour != trace->latest.colour ||
                                       sample.blending != trace->latest.blending);
    const bool exact = changed && trace->changes++ < svg_exact_changes;
    if (exact) {
        keep_latest(trace);
    }
    if (!trace->latest_is_kept) {
        sample.slowest = trace->latest.slowest;
        sample.fastest = trace->latest.fastest;
        sample.cut |= trace->latest.cut;
    }
    if (index > 0 && !cut) {
        note_speed(trace, &sample, &writer->previous, frame);
    }
    include_point(trace, frame->view.pose.position);
    if (frame->view.pivot.valid) {
        include_point(trace, frame->view.pivot.point);
    }
    trace->has_pivot |= frame->view.pivot.valid;
    trace->has_cut |= cut;
    trace->has_blend |= frame->blending;
    trace->latest = sample;
    trace->latest_is_kept = false;

    const size_t stride = (writer->frame_count + svg_regular_samples - 1) / svg_regular_samples;
    if (exact || index % stride == 0 || index + 1 == writer->frame_count) {
        keep_latest(trace);
    }
    return ORB_OK;
}
