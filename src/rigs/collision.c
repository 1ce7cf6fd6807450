// The camera stands `goal + lag` along the line. Each step makes one of these sets of casts:
//
//     sphere, soft sphere, look back    in the open
//     sphere, ray, look back            the start is closer to a wall than the radius
//     sphere, ray, ray from the refuge  the start is inside a wall
#include "rigs/collision.h"

orb_collision_def orb_collision_defaults(void) {
    return (orb_collision_def){.radius = 0.15F, .soft_radius = 0.45F, .halflife = 0.2F};
}

ORB_DEFAULTS_WRITER(collision, orb_collision_def)

const orb_table *orb_collision_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_collision_def, radius, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .slider_maximum = 2, .help = "The room that is always kept around the line"},
        {ORB_MEMBER(orb_collision_def, soft_radius, FLOAT), ORB_LIVE(LENGTH, ORB_FLAG_NOT_NEGATIVE),
         .slider_maximum = 2,
         .help = "The camera eases in when something comes this near the line"},
        {ORB_MEMBER(orb_collision_def, offset, VEC3), ORB_LIVE(LENGTH, 0),
         .help = "From the pivot to the start of the line"},
        {ORB_MEMBER(orb_collision_def, halflife, FLOAT), ORB_LIVE_TIME,
         .help = "The time to ease half of the way; 0 is rigid"},
        {ORB_MEMBER(orb_collision_def, delay, FLOAT), ORB_LIVE_TIME,
         .help = "How long to put up with a blocker that the camera is outside"},
        {ORB_MEMBER(orb_collision_def, hold, FLOAT), ORB_LIVE_TIME,
         .help = "How long to wait before it eases out"},
        {ORB_MEMBER(orb_collision_def, along_sight, BOOL), ORB_LIVE(NONE, 0),
         .help = "Whether it comes in along its line of sight, to keep a crosshair still"},
    };
    static const orb_table table = {ORB_TABLE("collision", orb_collision_def, fields),
                                    .defaults = write_collision_defaults};
    return &table;
}

static const orb_table *collision_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_collision, length, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_collision, goal, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_collision, lag, FLOAT)},
        {ORB_MEMBER(orb_collision, unrest, FLOAT)},
        {ORB_MEMBER(orb_collision, blocked_for, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_collision, crowded_for, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_collision, started, BOOL)},
        {ORB_MEMBER(orb_collision, held_for, FLOAT), .flags = ORB_FLAG_NOT_NEGATIVE},
        {ORB_MEMBER(orb_collision, tuck, FLOAT), .maximum = 1},
        {ORB_MEMBER(orb_collision, untucking, BOOL)},
        {ORB_MEMBER(orb_collision, stirred, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("collision state", orb_collision, fields)};
    return &table;
}

const orb_table *orb_collision_state_table(void) { return collision_state_table(); }

orb_status orb_collision_init(orb_collision *rig, const orb_collision_def *def) {
    return rig_init(orb_collision_table(), rig, sizeof *rig, def);
}

static void collision_change(orb_collision *rig, const orb_collision_def *def, bool steady) {
    (void)steady;
    rig->stirred = rig->stirred || orb_table_differs(orb_collision_table(), &rig->def, def);
    rig->def = *def;
}

orb_status orb_collision_set(orb_collision *rig, const orb_collision_def *def) {
    return rig_change(&orb_collision_component, rig, def, false);
}

orb_collision_def orb_collision_get_def(const orb_collision *rig) { return rig->def; }
uint32_t orb_collision_skipped_steps(const orb_collision *rig) { return rig->skipped_steps; }
uint32_t orb_collision_bad_casts(const orb_collision *rig) { return rig->bad_casts; }
void orb_collision_reset(orb_collision *rig) { rig->started = false; }

// What the casts found along one line. Distances are from its start.
typedef struct collision_survey {
    const orb_caster *caster;
    orb_vec3 start, eye;
    float length;
    float hard, soft; // how far each radius gets
    float radius;     // that the line was cast with
    uint32_t casts, bad_casts;
} collision_survey;

enum { collision_most_casts = 3 };

static inline float collision_cast(collision_survey *survey, orb_vec3 from, orb_vec3 to,
                                   float radius) {
    ORB_ASSERT(survey->casts < collision_most_casts && radius >= 0);
    const float fraction = survey->caster->cast(survey->caster->context, from, to, radius);
    ++survey->casts;
    survey->bad_casts += fraction >= 0 ? 0 : 1;
    return fraction >= 0 && fraction < 1 ? fraction : 1;
}

static inline void collision_lay_line(collision_survey *survey, orb_vec3 start) {
    survey->start = start;
    survey->length = survey->hard = survey->soft = vec3_distance(survey->eye, start);
    survey->radius = 0;
}

static inline orb_vec3 collision_point(const collision_survey *survey, float distance) {
    return distance == survey->length
               ? survey->eye
               : vec3_lerp(survey->start, survey->eye, distance / survey->length);
}

// False if it starts inside something.
static bool collision_cast_spheres(collision_survey *survey, const orb_collision_def *def) {
    const float fraction = collision_cast(survey, survey->start, survey->eye, def->radius);
    if (fraction == 0) {
        return false;
    }
    survey->radius = def->radius;
    survey->hard = survey->soft = fraction * survey->length;
    if (def->soft_radius > def->radius) {
        survey->soft =
            survey->length * collision_cast(survey, survey->start, survey->eye, def->soft_radius);
    }
    return true;
}

// The ray runs on past the eye, so that the margins begin to tell before the eye is at the wall.
// False if it starts inside something.
static bool collision_cast_ray(collision_survey *survey, const orb_collision_def *def) {
    // With no radius, rounding could still leave the camera on the wrong side of a surface.
    const float least_margin = 0x1p-12F;
    const float reach = survey->length + float_max(def->radius, def->soft_radius);
    const orb_vec3 end = collision_point(survey, reach);
    const float fraction = vec3_is_finite(end) ? collision_cast(survey, survey->start, end, 0) : 1;
    if (fraction > 0 && fraction < 1) {
        const float hit = fraction * reach;
        const float margin = float_clamp(def->radius, hit * least_margin, hit / 2);
        survey->hard = float_min(hit - margin, survey->length);
        survey->soft = hit - def->soft_radius;
    }
    return fraction > 0;
}

static void collision_look(collision_survey *survey, const orb_collision_def *def,
                           orb_vec3 refuge) {
    const bool has_spheres = !survey->caster->rays_only && def->radius > 0;
    if ((has_spheres && collision_cast_spheres(survey, def)) || collision_cast_ray(survey, def)) {
        return;
    }
    if (!vec3_equal(refuge, survey->start) && !vec3_equal(refuge, survey->eye)) {
        collision_lay_line(survey, refuge);
        collision_cast_ray(survey, def);
    }
}

// Whether a camera at `distance`, beyond a blocker, has room. Looking back, it must see a blocker
// from outside: an engine that ignores what a cast starts in would report none.
static bool collision_is_outside(collision_survey *survey, float distance, float radius) {
    if (survey->casts == 0 || survey->casts == collision_most_casts) {
        return false;
    }
    const float fraction =
        collision_cast(survey, collision_point(survey, distance), survey->start, survey->radius);
    return fraction < 1 && fraction * distance > radius - survey->radius;
}

// What is near the start says little about the camera's end: a floor below the pivot is no reason
// to dive at it. So the pull fades as the soft hit nears the start, and is half the line at most.
static float collision_soft_goal(const collision_survey *survey) {
    const float soft = float_clamp(survey->soft, 0, survey->hard);
    return float_max(soft, survey->hard - soft);
}

// Where easing takes the camera in this step, as a lag behind `goal`.
static float collision_ease(orb_collision *rig, float length, float goal, float dt) {
    if (!rig->started || rig->def.halflife == 0) {
        return 0;
    }
    // With nothing in the way, the camera keeps its share of the line, so a zoom is not damped.
    const bool was_free = rig->goal >= rig->length;
    const float kept = was_free && rig->lag != 0 ? rig->lag / rig->length * length : rig->lag;
    const float moved = goal - (was_free ? length : rig->goal);
    rig->unrest = unrest_after(rig->unrest, moved != 0, rig->def.halflife, dt);
    if (rig->unrest == 0) {
        return 0;
    }
    // An obstacle that stays moves steadily; one that comes or goes does so at the step's start.
    const orb_decay decay = orb_decay_over(rig->def.halflife, dt);
    const float lag = !was_free && goal < length ? decay_float(decay, kept, moved)
                                                 : decay_float(decay, kept - moved, 0);
    return float_clamp(lag, -goal, length - goal);
}

static float collision_timer(float time, bool runs, float dt) {
    return runs ? float_clamp(time + dt, FLT_MIN, FLT_MAX) : 0;
}

// A blocker takes longer to cross the soft radius, in proportion.
static bool collision_waits_for_crowd(const orb_collision *rig) {
    const orb_collision_def *def = &rig->def;
    return def->radius > 0 && def->soft_radius > def->radius
               ? rig->crowded_for * def->radius < def->delay * def->soft_radius
               : rig->crowded_for < def->delay;
}

static bool collision_waits_for_blocker(const orb_collision *rig) {
    return rig->blocked_for < rig->def.delay;
}

// Keeps `goal` from receding until `hold` has passed. Returns the part of `dt` to ease over.
static float collision_wait_to_leave(orb_collision *rig, float *goal, float dt) {
    const bool recedes = rig->started && rig->goal<rig->length && * goal> rig->goal;
    const float left = rig->def.hold - rig->held_for;
    rig->held_for = collision_timer(rig->held_for, recedes && rig->def.hold > 0, dt);
    if (!recedes || left <= 0) {
        return dt;
    }
    if (rig->held_for < rig->def.hold) {
        *goal = rig->goal;
        return dt;
    }
    return float_max(dt - left, 0);
}

// Moves the rig on, and returns how far it had to come in at once.
static float collision_move(orb_collision *rig, collision_survey *survey, float dt) {
    const float length = survey->length;
    ORB_ASSERT(survey->hard >= 0 && survey->hard <= length);
    float goal = collision_soft_goal(survey);
    const float elapsed = rig->started ? dt : FLT_MAX;
    rig->blocked_for = collision_timer(rig->blocked_for, survey->hard < length, elapsed);
    rig->crowded_for = collision_timer(rig->crowded_for, goal < length, elapsed);
    if (rig->started && collision_waits_for_crowd(rig)) {
        goal = collision_waits_for_blocker(rig) ? length : survey->hard;
    }
    const float easing_time = collision_wait_to_leave(rig, &goal, dt);
    float lag = collision_ease(rig, length, goal, easing_time);
    const float excess = float_min(goal + lag, length) - survey->hard;
    const bool comes_in =
        excess > 0 && !(collision_waits_for_blocker(rig) &&
                        collision_is_outside(survey, goal + lag, rig->def.radius));
    if (comes_in) {
        rig->blocked_for = FLT_MAX;
        goal = float_min(goal, survey->hard);
        lag = survey->hard - goal;
        rig->unrest = 1;
    }
    rig->goal = goal;
    rig->lag = lag;
    return comes_in ? excess : 0;
}

// With no answer to go by, the camera goes no further out than it was, or than a good cast allows.
static void collision_stay(orb_collision *rig, const collision_survey *survey) {
    const float distance = rig->started && rig->length > 0 ? rig->goal + rig->lag : survey->hard;
    rig->goal = survey->hard;
    rig->lag = float_clamp(distance, 0, survey->hard) - survey->hard;
    rig->unrest = 1;
}

// Makes the casts' findings count for only the share `strength`.
static void collision_weaken(collision_survey *survey, float strength) {
    survey->hard = float_lerp(survey->length, survey->hard, strength);
    survey->soft = float_lerp(survey->length, survey->soft, strength);
}

static orb_collision_result collision_clear(orb_collision *rig, const orb_collision_line *line,
                                            const orb_caster *caster, float dt) {
    collision_survey survey = {.caster = caster, .eye = line->eye};
    collision_lay_line(&survey, line->start);
    if (caster && survey.length > 0) {
        collision_look(&survey, &rig->def, line->refuge);
    }
    const bool is_blocked = survey.hard < survey.length;
    collision_weaken(&survey, line->strength);
    float came_in = 0;
    if (survey.bad_casts == 0) {
        came_in = collision_move(rig, &survey, dt);
    } else {
        collision_stay(rig, &survey);
    }
    rig->length = survey.length;
    rig->bad_casts += survey.bad_casts;
    rig->started = true;
    rig->stirred = false;
    return (orb_collision_result){
        collision_point(&survey, float_min(rig->goal + rig->lag, survey.length)),
        came_in > rig->def.radius, is_blocked};
}

// The share of the way from the pivot to the shoulder that a wall takes away, or the last step's if
// a cast gave no answer.
static float collision_tuck_needed(orb_collision *rig, orb_vec3 pivot, orb_vec3 shoulder,
                                   const orb_caster *caster) {
    // With no room to spare, the sphere that is cast from the shoulder would start in contact.
    const orb_collision_def wider = {.radius = rig->def.radius * 1.125F};
    collision_survey survey = {.caster = caster, .eye = shoulder};
    collision_lay_line(&survey, pivot);
    if (!caster || !(survey.length > 0) || !float_is_finite(wider.radius)) {
        return 0;
    }
    collision_look(&survey, &wider, pivot);
    rig->bad_casts += survey.bad_casts;
    return survey.bad_casts == 0 ? 1 - survey.hard / survey.length : rig->tuck;
}

// Moves the line's start to the shoulder, and the whole line sideways if a wall is in the way of
// that. It tucks in at once, and eases out. Returns whether that was a jump.
static bool collision_tuck(orb_collision *rig, orb_collision_line *line, const orb_caster *caster,
                           float dt) {
    const float depth = float_max(vec3_dot(vec3_sub(line->start, line->eye), line->forward), 0);
    const orb_vec3 shoulder =
        vec3_lerp(line->start, vec3_add_scaled(line->eye, line->forward, depth), line->along_sight);
    const float needed =
        line->along_sight > 0
            ? line->strength * collision_tuck_needed(rig, line->pivot, shoulder, caster)
            : 0;
    const float before = rig->started ? rig->tuck : needed;
    const float excess = (before - needed) * lag_decay(rig->def.halflife, dt).keep;
    rig->tuck = excess > ORB_REST_SHARE ? float_min(needed + excess, 1) : needed;
    rig->untucking = rig->tuck != needed;
    const orb_vec3 aside = vec3_scale(vec3_sub(line->pivot, shoulder), rig->tuck);
    line->start = vec3_add(shoulder, aside);
    line->eye = vec3_add_scaled(line->eye, aside, line->along_sight);
    return (rig->tuck - before) * vec3_distance(shoulder, line->pivot) > rig->def.radius;
}

orb_status orb_collision_solve(orb_collision *rig, orb_collision_line line,
                               const orb_caster *caster, float dt, orb_collision_result *result) {
    const orb_status status = check_dt(dt);
    if (status != ORB_OK) {
        return status;
    }
    const float extent = vec3_distance(line.eye, line.start) + vec3_distance(line.eye, line.refuge);
    if (!float_is_finite(extent) || !vec3_is_finite(line.forward)) {
        ++rig->skipped_steps;
        return ORB_ERROR_NOT_FINITE;
    }
    caster = caster && caster->cast && line.strength > 0 ? caster : NULL;
    const bool tucked = collision_tuck(rig, &line, caster, dt);
    *result = collision_clear(rig, &line, caster, dt);
    result->jumped = result->jumped || tucked;
    return ORB_OK;
}

static orb_status collision_step(orb_collision *rig, orb_vec3 eye, orb_vec3 forward, orb_vec3 pivot,
                                 const orb_caster *caster, float dt, orb_vec3 *position) {
    const orb_collision_line line = {.start = vec3_add(pivot, rig->def.offset),
                                     .eye = eye,
                                     .pivot = pivot,
                                     .refuge = pivot,
                                     .forward = vec3_normalize(forward),
                                     .along_sight = vec3_is_zero(forward) ? 0.0F : 1.0F,
                                     .strength = 1};
    orb_collision_result result;
    const orb_status status = orb_collision_solve(rig, line, caster, dt, &result);
    if (status == ORB_OK) {
        *position = result.position;
    }
    return status;
}

orb_status orb_collision_step(orb_collision *rig, orb_vec3 eye, orb_vec3 pivot,
                              const orb_caster *caster, float dt, orb_vec3 *position) {
    return collision_step(rig, eye, vec3_zero(), pivot, caster, dt, position);
}

orb_status orb_collision_step_along(orb_collision *rig, orb_vec3 eye, orb_vec3 forward,
                                    orb_vec3 pivot, const orb_caster *caster, float dt,
                                    orb_vec3 *position) {
    return vec3_is_zero(forward) ? ORB_ERROR_DEGENERATE
                                 : collision_step(rig, eye, forward, pivot, caster, dt, position);
}

bool orb_collision_at_rest(const orb_collision *rig) {
    const bool waits = (rig->blocked_for > 0 && collision_waits_for_blocker(rig)) ||
                       (rig->crowded_for > 0 && collision_waits_for_crowd(rig)) ||
                       (rig->held_for > 0 && rig->held_for < rig->def.hold);
    return rig->started && !rig->stirred && rig->lag == 0 && !rig->untucking && !waits;
}

// ---- As a component ----

ORB_ADAPT_DAMPED(collision)
ORB_RESET_ON_WARP(collision)

// It only asks for its line. The world solves that once, for the view that is shown.
static bool apply_collision(void *rig, const orb_step *step, orb_step_result *result) {
    const orb_collision_def *def = &((const orb_collision *)rig)->def;
    const bool has_target = step->target.presence == ORB_PRESENCE_THERE;
    const orb_vec3 pivot = has_target ? step->target.pose.position : step->pivot.point;
    result->clearance = (orb_clearance){
        .start = vec3_add(pivot, def->offset),
        .offset = def->offset,
        .radius = def->radius,
        .soft_radius = def->soft_radius,
        .halflife = def->halflife,
        .delay = def->delay,
        .hold = def->hold,
        .along_sight = def->along_sight || (result->has_crosshair && !result->aim.valid),
        .valid = has_target || step->pivot.valid};
    return true;
}

const orb_component_type orb_collision_component = {
    .name = "collision",
    .help = "Keeps the line from the target, or else the pivot, to its node clear.",
    .stage = ORB_STAGE_CORRECT,
    ORB_HOOKS_DAMPED(collision),
    .warp = collision_adapt_warp,
    .apply = apply_collision,
};
