#include "rigs/rig.h"
#include "view/lens.h"

#include <orbital/clear_shot.h>

orb_clear_shot_def orb_clear_shot_defaults(void) {
    return (orb_clear_shot_def){.priority = 10, .delay = 0.3F, .axes = orb_axes_gltf()};
}

ORB_DEFAULTS_WRITER(clear_shot, orb_clear_shot_def)

const orb_table *orb_clear_shot_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_clear_shot_def, priority, INT), ORB_LIVE(NONE, 0), .slider_maximum = 100,
         .help = "Added to the camera's priority while the target is in sight."},
        {ORB_MEMBER(orb_clear_shot_def, delay, FLOAT), ORB_LIVE_TIME,
         .help = "How long the target must stay in sight, or out of it, before the priority "
                 "changes. The first step has no delay."},
        {ORB_AXES_ROW(orb_clear_shot_def, axes)},
    };
    static const orb_table table = {ORB_TABLE("clear-shot", orb_clear_shot_def, fields),
                                    .defaults = write_clear_shot_defaults};
    return &table;
}

static const orb_table *clear_shot_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_clear_shot, waited, DOUBLE), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_clear_shot, started, BOOL)},
        {ORB_MEMBER(orb_clear_shot, clear, BOOL)},
        {ORB_MEMBER(orb_clear_shot, changing, BOOL)},
        {ORB_MEMBER(orb_clear_shot, stirred, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("clear-shot state", orb_clear_shot, fields)};
    return &table;
}

orb_status orb_clear_shot_init(orb_clear_shot *rig, const orb_clear_shot_def *def) {
    return orb_rig_init(orb_clear_shot_table(), rig, sizeof *rig, def);
}

orb_clear_shot_def orb_clear_shot_get_def(const orb_clear_shot *rig) { return rig->def; }
uint32_t orb_clear_shot_skipped_steps(const orb_clear_shot *rig) { return rig->skipped_steps; }
void orb_clear_shot_reset(orb_clear_shot *rig) { rig->started = false; }
bool orb_clear_shot_at_rest(const orb_clear_shot *rig) {
    return rig->started && !rig->stirred && !rig->changing;
}

static void clear_shot_change(orb_clear_shot *rig, const orb_clear_shot_def *def, bool steady) {
    (void)steady;
    rig->stirred = rig->stirred || orb_table_differs(orb_clear_shot_table(), &rig->def, def);
    rig->def = *def;
}

orb_status orb_clear_shot_set(orb_clear_shot *rig, const orb_clear_shot_def *def) {
    return orb_rig_change(&orb_clear_shot_component, rig, def, false);
}

static bool clear_shot_sees(const orb_clear_shot *rig, const orb_view *view, orb_vec3 target,
                            const orb_caster *caster) {
    orb_vec2 screen;
    float depth;
    if (orb_view_to_screen(view, target, &rig->def.axes, &screen, &depth) != ORB_OK ||
        float_max(fabsf(screen.x), fabsf(screen.y)) > 1 || depth < view->lens.near_clip ||
        depth > view->lens.far_clip) {
        return false;
    }
    if (!caster || !caster->cast) {
        return true;
    }
    // An orthographic camera's lines of sight do not meet in its eye.
    const orb_vec3 eye = orb_view_from_screen(view, screen, 0, &rig->def.axes);
    const float reached = caster->cast(caster->context, target, eye, 0);
    return reached >= 0 ? reached >= 1 : rig->clear;
}

orb_status orb_clear_shot_step(orb_clear_shot *rig, const orb_view *view, orb_vec3 target,
                               const orb_caster *caster, float dt, int32_t *influence) {
    orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    status = pose_is_finite(view->pose) && vec3_is_finite(target) ? orb_lens_check(&view->lens)
                                                                  : ORB_ERROR_NOT_FINITE;
    if (status != ORB_OK) {
        ++rig->skipped_steps;
        return status;
    }
    const bool sees = clear_shot_sees(rig, view, target, caster);
    // Count from the step in which the change is first seen, so that the delay is never cut short.
    rig->waited = rig->changing && sees != rig->clear ? rig->waited + (double)dt : 0;
    if (!rig->started || rig->waited >= (double)rig->def.delay) {
        rig->clear = sees;
    }
    rig->changing = sees != rig->clear;
    rig->started = true;
    rig->stirred = false;
    *influence = rig->clear ? rig->def.priority : 0;
    return ORB_OK;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(clear_shot)
ORB_RESET_ON_WARP(clear_shot)

static bool apply_clear_shot(void *rig, const orb_step *step, orb_step_result *result) {
    const orb_view view = {.pose = result->pose, .lens = result->lens};
    return orb_clear_shot_step(rig, &view, step->target.pose.position, step->caster, step->dt,
                               &result->influence) == ORB_OK;
}

const orb_component_type orb_clear_shot_component = {
    .name = "clear-shot",
    .help = "Raises its camera's priority while the target is in the picture and nothing hides it.",
    .stage = ORB_STAGE_CHOICE,
    .needs_target = true,
    ORB_HOOKS_DAMPED(clear_shot),
    .warp = clear_shot_adapt_warp,
    .apply = apply_clear_shot,
};
