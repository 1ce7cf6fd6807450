#include "director/director.h"

#include "reflect/field.h"

orb_rule orb_rule_defaults(void) {
    return (orb_rule){.time = 1,
                      .curve = ORB_CURVE_SINE_IN_OUT,
                      .shape = ORB_BLEND_CYLINDRICAL,
                      .pivot = ORB_PIVOT_SHARED,
                      .rotation = ORB_ROTATION_KEEP_FRAMING};
}

ORB_DEFAULTS_WRITER(rule, orb_rule)

const orb_table *orb_rule_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_rule, time, FLOAT), ORB_FIXED(SECONDS, ORB_FLAG_NOT_NEGATIVE),
         .help = "How long the blend takes. 0 is a cut."},
        {ORB_MEMBER(orb_rule, curve, ENUM), .choices = orb_curve_enum,
         .help =
             "The easing curve, which says how the blend gathers and loses speed. One that "
             "overshoots is stopped before it halves the nearer camera's distance from the pivot."},
        {ORB_MEMBER(orb_rule, shape, ENUM), .choices = orb_blend_shape_enum,
         .help = "The path around the pivot: \"cylindrical\" never crosses overhead, \"spherical\" "
                 "is the shortest arc, and \"linear\" is a straight line. With no pivot, every "
                 "path is straight."},
        {ORB_MEMBER(orb_rule, pivot, ENUM), .choices = orb_pivot_source_enum,
         .help =
             "The point to go around: the pivot of the outgoing camera (\"source\"), that of the "
             "incoming one (\"destination\"), or their midpoint (\"shared\"). With \"glide\", the "
             "point itself moves from one to the other; use that between different subjects."},
        {ORB_MEMBER(orb_rule, rotation, ENUM), .choices = orb_rotation_mode_enum,
         .help = "How the camera turns on the way. \"keep-framing\" moves the pivot steadily from "
                 "its place in one picture to its place in the other. \"look-at-pivot\" faces the "
                 "pivot, fading in over the blend's first quarter and out over its last. \"slerp\" "
                 "turns the short way, wherever the pivot is."},
        {ORB_MEMBER(orb_rule, inherit, BOOL),
         .help = "Starts the incoming rig from the view on screen: an orbit starts on the same "
                 "side of its target, and a pan-tilt looks the same way."},
        {ORB_MEMBER(orb_rule, quick_return, BOOL),
         .help = "Makes a return to the previous camera in mid-blend take only as long as that "
                 "blend had run."},
        {ORB_MEMBER(orb_rule, real_time, BOOL),
         .help = "Makes the blend ignore the world's time scale, so that it keeps its speed in "
                 "slow motion and runs in a pause."},
    };
    static const orb_table table = {ORB_TABLE("rule", orb_rule, fields),
                                    .defaults = write_rule_defaults};
    return &table;
}

orb_status orb_rule_check(const orb_rule *rule) {
    return rule ? orb_table_check(orb_rule_table(), rule, NULL) : ORB_OK;
}

orb_status orb_rules_set(orb_slot_table *rules, int32_t from, int32_t to, const orb_rule *rule) {
    const orb_status status = from < ORB_CAMERA_ANY || to < ORB_CAMERA_ANY ? ORB_ERROR_OUT_OF_RANGE
                                                                           : orb_rule_check(rule);
    if (status != ORB_OK) {
        return status;
    }
    orb_rule_slot *slot = orb_slots_find(rules, from, to);
    slot = slot ? slot : orb_slots_add(rules, from, to);
    if (!slot) {
        return ORB_ERROR_FULL;
    }
    slot->rule = rule ? *rule : orb_rule_defaults();
    return ORB_OK;
}

orb_status orb_director_set_rule(orb_director *director, int32_t from, int32_t to,
                                 const orb_rule *rule) {
    return orb_rules_set(&director->rules, from, to, rule);
}

orb_status orb_director_remove_rule(orb_director *director, int32_t from, int32_t to) {
    return orb_slots_remove(&director->rules, from, to);
}

static const orb_slot_table *rules_of(const orb_director *director) {
    return director->shared_rules ? director->shared_rules : &director->rules;
}

static const orb_rule_slot *own_rule_of(const orb_director *director, int32_t from, int32_t to) {
    return orb_slots_find(rules_of(director), from, to);
}

orb_rule orb_director_find_rule(const orb_director *director, int32_t from, int32_t to) {
    return orb_rules_find(rules_of(director), from, to);
}

orb_rule orb_rules_find(const orb_slot_table *rules, int32_t from, int32_t to) {
    const int32_t pairs[][2] = {
        {from, to}, {ORB_CAMERA_ANY, to}, {from, ORB_CAMERA_ANY}, {ORB_CAMERA_ANY, ORB_CAMERA_ANY}};
    for (size_t i = 0; i < ORB_COUNT(pairs); ++i) {
        const orb_rule_slot *slot = orb_slots_find(rules, pairs[i][0], pairs[i][1]);
        if (slot) {
            return slot->rule;
        }
    }
    return orb_rule_defaults();
}

orb_rule orb_director_rule_from_live(const orb_director *director, int32_t to) {
    const int32_t leads_to = director->parting_rule_leads_to;
    const bool parting_rule_applies =
        leads_to == to ||
        (leads_to == ORB_CAMERA_ANY && !own_rule_of(director, ORB_CAMERA_ANY, to));
    return parting_rule_applies ? director->parting_rule
                                : orb_director_find_rule(director, director->live, to);
}

void orb_director_keep_parting_rule(orb_director *director) {
    const orb_camera_slot *next = orb_director_choose(director, true);
    const orb_rule_slot *slot =
        next ? own_rule_of(director, director->live, camera_id(next)) : NULL;
    slot = slot ? slot : own_rule_of(director, director->live, ORB_CAMERA_ANY);
    if (slot) {
        director->parting_rule = slot->rule;
        director->parting_rule_leads_to = slot->link.second;
    }
}
