#include "rigs/rig.h"
#include "rigs/volume.h"

#include <orbital/zone.h>

orb_zone_def orb_zone_defaults(void) { return (orb_zone_def){.priority = 10, .margin = 0.5F}; }

ORB_DEFAULTS_WRITER(zone, orb_zone_def)

static orb_status zone_check(const void *value, orb_fault *fault) {
    return ((const orb_zone_def *)value)->volume_count == 0
               ? refuse_field(fault, ORB_ERROR_DEGENERATE, "volumes",
                              "must have at least one volume")
               : ORB_OK;
}

const orb_table *orb_zone_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_zone_def, volumes, STRUCT), .table = orb_volume_table,
         ORB_LIVE(NONE, ORB_FLAG_LIST), .count_offset = offsetof(orb_zone_def, volume_count),
         .help = "The spheres, boxes and polygons that make up the zone. A box counts in depth "
                 "too, even for a 2D camera. A disabled target is in none of them."},
        {ORB_MEMBER(orb_zone_def, priority, INT), ORB_LIVE(NONE, 0), .slider_maximum = 100,
         .help = "Added to the camera's priority while the target is in the zone."},
        {ORB_MEMBER(orb_zone_def, margin, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .slider_maximum = 5,
         .help =
             "How far outside the zone the target must go before it switches off, so that "
             "lingering at the edge does not flip between cameras. It is ignored after a teleport, "
             "and once the target is in another camera's zone that this camera would outrank."},
    };
    static const orb_table table = {ORB_TABLE("zone", orb_zone_def, fields),
                                    .defaults = write_zone_defaults, .check = zone_check};
    return &table;
}

static const orb_table *zone_state_table(void) {
    static const orb_field fields[] = {{ORB_MEMBER(orb_zone, holds, BOOL)},
                                       {ORB_MEMBER(orb_zone, is_inside, BOOL)},
                                       {ORB_MEMBER(orb_zone, steps_held, UINT)},
                                       {ORB_MEMBER(orb_zone, last_target, VEC3), ORB_POINT},
                                       {ORB_MEMBER(orb_zone, has_last_target, BOOL)}};
    static const orb_table table = {ORB_TABLE("zone state", orb_zone, fields)};
    return &table;
}

orb_status orb_zone_init(orb_zone *rig, const orb_zone_def *def) {
    return orb_rig_init(orb_zone_table(), rig, sizeof *rig, def);
}

orb_zone_def orb_zone_get_def(const orb_zone *rig) { return rig->def; }
uint32_t orb_zone_skipped_steps(const orb_zone *rig) { return rig->skipped_steps; }

void orb_zone_reset(orb_zone *rig) {
    rig->holds = rig->is_inside = rig->has_last_target = false;
    rig->switched_at = 0;
}

static void zone_change(orb_zone *rig, const orb_zone_def *def, bool steady) {
    (void)steady;
    rig->def = *def;
}

orb_status orb_zone_set(orb_zone *rig, const orb_zone_def *def) {
    return orb_rig_change(&orb_zone_component, rig, def, false);
}

static bool zone_has(const orb_zone_def *def, orb_vec3 point, double margin) {
    for (uint32_t i = 0; i < def->volume_count; ++i) {
        const double reach = (double)def->volumes[i].radius + margin;
        if (orb_volume_gap_squared(&def->volumes[i], point) <= reach * reach) {
            return true;
        }
    }
    return false;
}

// When the target crossed the zone's edge, as a fraction of the last step.
static float zone_crossing(const orb_zone *rig, orb_vec3 target, double margin) {
    const int halvings = 16;
    float before = 0, length = 1;
    for (int i = 0; i < halvings; ++i) {
        length /= 2;
        const orb_vec3 point = orb_vec3_lerp(rig->last_target, target, before + length);
        before += zone_has(&rig->def, point, margin) != rig->holds ? length : 0;
    }
    return before;
}

orb_status orb_zone_step(orb_zone *rig, orb_vec3 target, int32_t *influence) {
    if (!vec3_is_finite(target)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    const bool held = rig->holds;
    const double margin = held ? (double)rig->def.margin : 0;
    rig->steps_held = held ? rig->steps_held + (rig->steps_held < UINT32_MAX) : 0;
    rig->is_inside = zone_has(&rig->def, target, 0);
    rig->holds = rig->is_inside || (held && zone_has(&rig->def, target, margin));
    rig->switched_at =
        rig->holds != held && rig->has_last_target ? zone_crossing(rig, target, margin) : 0;
    rig->last_target = target;
    rig->has_last_target = true;
    *influence = rig->holds ? rig->def.priority : 0;
    return ORB_OK;
}

// ---- As a component ----

ORB_ADAPT(zone)
ORB_RESET_ON_WARP(zone)

static void reset_zone(void *rig) { orb_zone_reset(rig); }

static bool apply_zone(void *rig, const orb_step *step, orb_step_result *result) {
    if (step->target.disabled) {
        orb_zone_reset(rig);
        return true;
    }
    return orb_zone_step(rig, step->target.pose.position, &result->influence) == ORB_OK;
}

const orb_component_type orb_zone_component = {
    .name = "zone",
    .help = "Raises its camera's priority while the target is in one of its volumes.",
    .stage = ORB_STAGE_CHOICE,
    .needs_target = true,
    .ignores_view = true,
    ORB_HOOKS(zone),
    .warp = zone_adapt_warp,
    .apply = apply_zone,
    .reset = reset_zone,
};
