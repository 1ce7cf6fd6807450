// Prepared arcs: their checks, their side and their extra turns.
#include "blend/arc.h"

// Ends within this many quarter turns are in the same direction from the pivot, so define no plane.
static const float arc_in_line = 4 * FLT_EPSILON;

orb_arc_def orb_arc_defaults(void) {
    return (orb_arc_def){.shape = ORB_BLEND_CYLINDRICAL, .axis = {0, 1, 0}};
}

orb_vec3 orb_arc_plane(const orb_arc *arc, const orb_arc_tie *tie) {
    const orb_vec3 direction = orb_vec3_normalize(arc->ends[0].offset);
    orb_vec3 onward = vec3_cross(arc->normal, direction);
    if (fabsf(arc->sweep) <= arc_in_line) {
        const orb_arc_tie unit = orb_arc_tie_resolve(tie);
        onward = vec3_cross(unit.axis, direction);
        if (orb_vec3_length(onward) <= ORB_ARC_ON) {
            onward = vec3_cross(unit.across, direction);
        }
    }
    return orb_vec3_normalize(vec3_cross(direction, onward));
}

// For nearly parallel ends the normal is mostly rounding error. That is harmless over a small
// angle, but not once whole turns are added, so compute a proper one.
static void arc_fix_plane(orb_arc *arc, const orb_arc_tie *tie) {
    arc->normal = orb_arc_plane(arc, tie);
    for (size_t i = 0; i < ORB_COUNT(arc->ends); ++i) {
        arc->ends[i].tangent = vec3_cross(arc->normal, arc->ends[i].offset);
    }
}

static void arc_take_side(orb_arc *arc, const orb_arc_def *def, const orb_arc_tie *tie) {
    const bool in_line = fabsf(arc->sweep) <= arc_in_line;
    float onward = arc->sweep < 0 && !in_line ? -1.0F : 1.0F;
    const bool clockwise =
        !in_line && onward * vec3_dot(arc->normal, arc_unit_axis(def->axis)) < -ORB_ARC_ON;
    const bool reversed = def->side == ORB_ARC_LONG_WAY ||
                          def->side == (clockwise ? ORB_ARC_COUNTER_CLOCKWISE : ORB_ARC_CLOCKWISE);
    uint32_t turns = def->turns;
    if (in_line) {
        onward = def->side == ORB_ARC_CLOCKWISE ? -1.0F : 1.0F;
        turns += def->side == ORB_ARC_LONG_WAY ? 1 : 0;
    } else if (reversed) {
        onward = -onward;
        ++turns;
    }
    if (turns == 0) {
        return;
    }
    if (arc->shape == ORB_BLEND_SPHERICAL) {
        arc_fix_plane(arc, tie);
    }
    arc->sweep += onward * 4 * (float)turns;
}

orb_status orb_arc_init(orb_arc *arc, const orb_arc_def *def) {
    if (!vec3_is_finite(vec3_sub(def->b, def->a)) || !vec3_is_finite(def->pivot) ||
        !vec3_is_finite(def->axis)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (!orb_enum_name(orb_arc_side_enum(), (int32_t)def->side) || def->turns > ORB_ARC_MAX_TURNS) {
        return ORB_ERROR_OUT_OF_RANGE;
    }
    const orb_arc_tie tie = {.axis = def->axis};
    orb_arc prepared;
    orb_arc_prepare(&prepared, def->a, def->b, def->pivot, def->shape, &tie);
    if (!float_is_finite(prepared.sweep)) {
        return ORB_ERROR_NOT_FINITE;
    }
    if (!prepared.straight) {
        arc_take_side(&prepared, def, &tie);
    }
    *arc = prepared;
    return ORB_OK;
}

float orb_arc_angle(const orb_arc *arc) {
    return (float)(fabs((double)arc->sweep) * ORB_QUARTER_TURN);
}
