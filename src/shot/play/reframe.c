// Keeps a subject whole in a picture that is narrower than the shot was made for. Each camera is
// widened by one factor for the whole shot, so that the picture does not breathe.
#include "shot/shot.h"

#include "math/box.h"

// After widening, a subject may reach this far toward the picture's sides, or as far as it did
// before.
static const float widest_subject = 0.95F;
// A point marks something of unknown size, such as a face, so it is kept further from the edge.
static const float widest_point = 0.6F;

static orb_node next_camera_node(const orb_world *world, orb_node node) {
    do {
        node = orb_node_next(world, node);
    } while (!is_null_node(node) && !is_camera(world, node));
    return node;
}

// Framing fits the picture to its subject by itself.
static bool may_crop(const orb_world *world, orb_node camera, float aspect) {
    orb_view view;
    return orb_component_find(world, camera, "framing", &(orb_component){0}) != ORB_OK &&
           orb_node_get_view(world, camera, &view) == ORB_OK && view.lens.aspect > aspect;
}

// How far the subject reaches toward the picture's sides, from 0 to 1. It is 0 for one that is
// already cropped, or is only passing by: neither at the view's pivot nor in focus.
static float reach_of(const orb_clip_subject *subject, const orb_view *view, const orb_axes *axes) {
    const float slack = 0.01F; // for a pivot on its very edge, or a subject that is a point
    orb_box seen = {0};        // x and y on the screen, and z in depth
    for (size_t i = 0; i < ORB_BOX_CORNERS; ++i) {
        orb_vec2 at;
        float depth;
        if (orb_view_to_screen(view, subject->corners[i], axes, &at, &depth) != ORB_OK ||
            !(fabsf(at.x) <= 1 && fabsf(at.y) <= 1)) {
            return 0;
        }
        const orb_vec3 corner = {at.x, at.y, depth};
        seen = i == 0 ? (orb_box){corner, corner} : box_including(seen, corner);
    }
    const orb_vec3 low = seen.min, high = seen.max;
    orb_vec2 pivot = {low.x, low.y};
    if (view->pivot.valid) {
        orb_view_to_screen(view, view->pivot.point, axes, &pivot, NULL);
    }
    const float focus = view->lens.focus_distance;
    const bool is_in_focus =
        view->lens.f_stop > 0 && focus * (1 + slack) >= low.z && focus * (1 - slack) <= high.z;
    return is_in_focus || (pivot.x >= low.x - slack && pivot.x <= high.x + slack)
               ? float_max(-low.x, high.x)
               : 0;
}

// `factors` is indexed by the camera's node. Blends are skipped: on the way to a close-up there is
// a frame that the subject just fills, which would widen both cameras to the limit.
static void note_frame(const orb_shot *copy, uint32_t channel, float aspect, float *factors) {
    orb_channel_output shown;
    if (orb_world_get_output(copy->world, channel, &shown) != ORB_OK || shown.blending) {
        return;
    }
    orb_clip_subject subject;
    for (orb_node node = {0}; orb_next_subject(copy->world, &node, &subject);) {
        const float reach = reach_of(&subject, &shown.view, &copy->axes);
        const bool is_point = vec3_equal(subject.corners[0], subject.corners[ORB_BOX_CORNERS - 1]);
        const float factor = reach * shown.view.lens.aspect / aspect /
                             float_max(reach, is_point ? widest_point : widest_subject);
        factors[shown.live.index] = float_max(factors[shown.live.index], factor);
    }
}

static orb_status copy_shot(const orb_shot *shot, orb_shot **copy) {
    orb_text text = {0};
    orb_load_def def = orb_load_defaults();
    def.allocator = shot->allocator;
    def.types = shot->origin.types;
    def.type_count = shot->origin.type_count;
    orb_status status = orb_shot_save(shot, &text);
    status = status == ORB_OK ? orb_shot_load(text.bytes, text.size, &def, copy) : status;
    orb_text_release(&text);
    return status;
}

orb_status orb_shot_reframe(orb_shot *shot, uint32_t channel, float aspect, double fps,
                            double duration) {
    orb_world *world = shot->world;
    bool is_needed = false;
    for (orb_node node = {0}; !is_null_node(node = next_camera_node(world, node));) {
        is_needed = is_needed || may_crop(world, node, aspect);
    }
    orb_shot *copy = NULL;
    const orb_status status = is_needed ? copy_shot(shot, &copy) : ORB_OK;
    float *factors = copy ? orb_allocate(&shot->allocator, copy->node_end, sizeof *factors) : NULL;
    if (factors) {
        const orb_caster caster = orb_world_caster(world);
        orb_world_set_caster(copy->world, &caster);
        const size_t count = orb_clip_frame_count(&(orb_clip){.fps = fps, .duration = duration});
        for (size_t i = 0; i < count; ++i) {
            orb_shot_advance_to(copy, shot->time + double_min((double)i / fps, duration));
            note_frame(copy, channel, aspect, factors);
        }
        // The copy has its nodes in the same order, though not at the same indices.
        for (orb_node node = {0}, twin = {0};
             !is_null_node(node = next_camera_node(world, node));) {
            twin = next_camera_node(copy->world, twin);
            if (may_crop(world, node, aspect)) {
                orb_node_widen(world, node, factors[twin.index]);
            }
        }
        orb_release(&shot->allocator, factors, copy->node_end, sizeof *factors);
    }
    const bool lacks_memory = copy && !factors;
    orb_shot_destroy(copy);
    return lacks_memory ? ORB_ERROR_OUT_OF_MEMORY : status;
}
