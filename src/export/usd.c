// One animated camera, as USD's text. An attribute lists all its samples together, so the frames
// are held until the end.
#include "export/writer.h"

#include "math/memory.h"

typedef struct usd_state {
    orb_clip_frame *frames;
} usd_state;

typedef enum usd_attribute {
    usd_translate,
    usd_orient,
    usd_projection,
    usd_clipping,
    usd_focal_length, // from here on, each is one float
    usd_width,
    usd_height,
    usd_offset_x,
    usd_offset_y,
    usd_focus_distance,
    usd_f_stop,
    usd_attribute_count
} usd_attribute;

static const struct {
    const char *declaration;
    size_t width;
} usd_attributes[usd_attribute_count] = {
    [usd_translate] = {"double3 xformOp:translate", 3},
    [usd_orient] = {"quatf xformOp:orient", 4},
    [usd_projection] = {"token projection", 1},
    [usd_clipping] = {"float2 clippingRange", 2},
    [usd_focal_length] = {"float focalLength", 1},
    [usd_width] = {"float horizontalAperture", 1},
    [usd_height] = {"float verticalAperture", 1},
    [usd_offset_x] = {"float horizontalApertureOffset", 1},
    [usd_offset_y] = {"float verticalApertureOffset", 1},
    [usd_focus_distance] = {"float focusDistance", 1},
    [usd_f_stop] = {"float fStop", 1},
};

typedef struct usd_value {
    float of[4];
} usd_value;

static usd_value usd_number(double number) { return (usd_value){{export_float(number)}}; }

static usd_value usd_value_of(const orb_export *writer, usd_attribute attribute,
                              const orb_view *view) {
    const orb_lens *lens = &view->lens;
    const orb_vec3 p = view->pose.position;
    const orb_quat q = view->pose.rotation;
    const bool flat = lens->projection == ORB_PROJECTION_ORTHOGRAPHIC;
    // A lens is measured in tenths of the scene's unit.
    const double millimetre = 0.01 / writer->clip.metres_per_unit;
    const double height =
        flat ? 10 * (double)lens->ortho_height : (double)lens->sensor_height * millimetre;
    const double width = height * (double)lens->aspect;
    switch (attribute) {
    case usd_translate:
        return (usd_value){{p.x, p.y, p.z}};
    case usd_orient:
        return (usd_value){{q.w, q.x, q.y, q.z}};
    case usd_projection:
        return usd_number(flat);
    case usd_clipping:
        return (usd_value){{lens->near_clip, orb_export_far_clip(lens)}};
    case usd_focal_length:
        return usd_number((double)orb_export_focal_length(view) * millimetre);
    case usd_width:
        return usd_number(width);
    case usd_height:
        return usd_number(height);
    case usd_offset_x:
        return usd_number(width / 2 * (double)lens->shift.x);
    case usd_offset_y:
        return usd_number(height / 2 * (double)lens->shift.y);
    case usd_focus_distance:
        return usd_number((double)lens->focus_distance);
    default:
        return usd_number(export_has_blur(lens) ? (double)lens->f_stop : 0);
    }
}

static void put_usd_value(orb_export *writer, usd_attribute attribute, const orb_view *view) {
    const usd_value value = usd_value_of(writer, attribute, view);
    const size_t width = usd_attributes[attribute].width;
    if (attribute == usd_projection) {
        orb_stream_print(&writer->out, "%q", value.of[0] != 0 ? "orthographic" : "perspective");
        return;
    }
    if (attribute == usd_translate) {
        orb_stream_print(&writer->out, "(");
        orb_export_put_position(writer, view->pose.position, ", ");
        orb_stream_print(&writer->out, ")");
        return;
    }
    for (size_t i = 0; i < width; i++) {
        orb_stream_print(&writer->out, "%s%f", i ? ", " : width > 1 ? "(" : "", value.of[i]);
    }
    orb_stream_print(&writer->out, width > 1 ? ")" : "");
}

static void put_usd_sample(orb_export *writer, usd_attribute attribute, double time,
                           const orb_view *view) {
    orb_stream_print(&writer->out, "        %t: ", time * writer->clip.fps);
    put_usd_value(writer, attribute, view);
    orb_stream_print(&writer->out, ",\n");
}

static bool usd_changes(const orb_export *writer, usd_attribute attribute,
                        const orb_clip_frame *frames) {
    const usd_value first = usd_value_of(writer, attribute, &frames->view);
    for (size_t i = 1; i < writer->frame_count; i++) {
        const usd_value value = usd_value_of(writer, attribute, &frames[i].view);
        if (memcmp(&value, &first, sizeof value) != 0) {
            return true;
        }
    }
    return false;
}

static void put_usd_attribute(orb_export *writer, usd_attribute attribute) {
    const orb_clip_frame *frames = ((const usd_state *)writer->state)->frames;
    const char *declaration = usd_attributes[attribute].declaration;
    orb_stream_print(&writer->out, "    %s = ", declaration);
    put_usd_value(writer, attribute, &frames->view);
    orb_stream_print(&writer->out, "\n");
    if (!usd_changes(writer, attribute, frames)) {
        return;
    }
    orb_stream_print(&writer->out, "    %s.timeSamples = {\n", declaration);
    for (const orb_clip_frame *frame = frames; frame < frames + writer->frame_count; frame++) {
        if (frame->cut) {
            const orb_cut_times cut = orb_export_cut_times(frame[-1].time, frame->time);
            put_usd_sample(writer, attribute, cut.before, &frame[-1].view);
            put_usd_sample(writer, attribute, cut.after, &frame->view);
        }
        put_usd_sample(writer, attribute, frame->time, &frame->view);
    }
    orb_stream_print(&writer->out, "    }\n");
}

// A prim's name is an identifier: each run of other characters becomes one underscore.
static void put_usd_name(orb_export *writer) {
    const char *title = export_title(writer);
    bool after_gap = false;
    orb_stream_print(&writer->out, *title >= '0' && *title <= '9' ? "\"_" : "\"");
    for (const char *c = title; *c; c++) {
        const bool plain =
            (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z') || (*c >= '0' && *c <= '9');
        orb_stream_bytes(&writer->out, plain ? c : "_", plain || !after_gap);
        after_gap = !plain;
    }
    orb_stream_print(&writer->out, "\"");
}

static void usd_finish(orb_export *writer) {
    orb_stream *out = &writer->out;
    const double fps = writer->clip.fps;
    orb_stream_print(out, "#usda 1.0\n(\n    defaultPrim = ");
    put_usd_name(writer);
    orb_stream_print(out,
                     "\n    upAxis = %q\n    metersPerUnit = %t\n    timeCodesPerSecond = %t\n"
                     "    framesPerSecond = %t\n    startTimeCode = 0\n    endTimeCode = %t\n)\n\n"
                     "def Camera ",
                     writer->axes.up.z == 1 ? "Z" : "Y", writer->clip.metres_per_unit, fps, fps,
                     writer->previous.time * fps);
    put_usd_name(writer);
    orb_stream_print(out, "\n{\n    uniform token[] xformOpOrder = [\"xformOp:translate\", "
                          "\"xformOp:orient\"]\n");
    for (size_t i = 0; i < usd_attribute_count; i++) {
        put_usd_attribute(writer, (usd_attribute)i);
    }
    orb_stream_print(out, "}\n");
}

static orb_status usd_begin(orb_export *writer) {
    usd_state *state = writer->state;
    state->frames = orb_allocate(&writer->allocator, writer->frame_count, sizeof *state->frames);
    return state->frames ? ORB_OK : ORB_ERROR_OUT_OF_MEMORY;
}

static orb_status usd_frame(orb_export *writer, const orb_clip_frame *frame) {
    ((usd_state *)writer->state)->frames[writer->frames_written] = *frame;
    return ORB_OK;
}

static void usd_release(orb_export *writer) {
    const usd_state *state = writer->state;
    orb_release(&writer->allocator, state->frames, writer->frame_count, sizeof *state->frames);
}

const orb_export_writer orb_usd_writer = {
    .state_size = sizeof(usd_state),
    .begin = usd_begin,
    .frame = usd_frame,
    .finish = usd_finish,
    .release = usd_release,
    .axes = orb_export_scene_axes,
};
