// The track rig when it follows a target, and as a component. The goal and the lag are fractions of
// the track's length, so whatever the goal does, the camera stays on the track.
#include "rigs/track.h"

// The goal jumps to another part of the track only at 2/3 of the distance. This is that, squared.
static const double track_much_nearer = 4.0 / 9;

static const orb_table *track_state_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER_AS("progress", orb_track, def.progress, DOUBLE)},
        {ORB_MEMBER(orb_track, goal, DOUBLE)},
        {ORB_MEMBER(orb_track, lag, DOUBLE), .minimum = -1, .maximum = 1},
        {ORB_MEMBER(orb_track, last_target, VEC3), ORB_POINT},
        {ORB_MEMBER(orb_track, unrest, FLOAT)},
        {ORB_MEMBER(orb_track, following, BOOL)},
        {ORB_MEMBER(orb_track, stirred, BOOL)},
    };
    static const orb_table table = {ORB_TABLE("track-rig state", orb_track, fields)};
    return &table;
}

static void track_change(orb_track *rig, const orb_track_def *def, bool steady) {
    (void)steady;
    rig->stirred = rig->stirred || def->halflife != rig->def.halflife;
    rig->def.points = def->points;
    rig->def.halflife = def->halflife;
    orb_track_set_progress(rig, def->progress);
}

orb_status orb_track_set(orb_track *rig, const orb_track_def *def) {
    return orb_rig_change(&orb_track_component, rig, def, false);
}

orb_status orb_track_steer(orb_track *rig, const orb_track_def *def) {
    return orb_rig_change(&orb_track_component, rig, def, true);
}

void orb_track_reset(orb_track *rig) {
    rig->stirred = rig->stirred || rig->following;
    rig->following = false;
}

bool orb_track_at_rest(const orb_track *rig) { return !rig->stirred && rig->lag == 0; }

orb_status orb_track_warp(orb_track *rig, orb_pose from, orb_pose to) {
    orb_teleport teleport;
    const orb_status status = orb_teleport_between(from, to, &teleport);
    if (status != ORB_OK || !rig->following) {
        return status;
    }
    const orb_vec3 target = orb_teleport_point(&teleport, rig->last_target);
    if (!vec3_is_finite(target)) {
        return ORB_ERROR_NOT_FINITE;
    }
    rig->last_target = target;
    rig->goal = orb_track_progress_at(rig, orb_track_search(rig, target, DBL_MAX));
    rig->stirred = true;
    return ORB_OK;
}

// On a closed track, the short way round.
static double track_way(const orb_track *rig, double way) {
    return rig->def.closed ? way - double_round(way) : double_clamp(way, -1, 1);
}

// Moves the goal. The fraction `trail` of the move becomes lag.
static void track_move_goal(orb_track *rig, orb_track_spot spot, float trail) {
    const double goal = orb_track_progress_at(rig, spot);
    rig->lag = track_way(rig, rig->lag - track_way(rig, goal - rig->goal) * (double)trail);
    rig->goal = goal;
}

// The nearest point turns corners and stops at the ends, so take substeps of 1/240 s, up to 16.
static int32_t track_pieces(float dt) {
    const float most = 16;
    return 1 + (int32_t)float_clamp(dt * 240 - 0.01F, 0, most - 1);
}

static void track_pursue(orb_track *rig, orb_vec3 target, float dt) {
    const int32_t pieces = track_pieces(dt);
    const orb_decay decay = orb_decay_over(rig->def.halflife, dt / (float)pieces);
    orb_track_move_cursor(rig, rig->goal);
    orb_track_spot spot = {.index = rig->cursor.index};
    // One search for nearer parts of the track here usually saves a search in every substep.
    const double travel = (double)orb_vec3_distance(rig->last_target, target);
    const double tempting =
        sqrt(orb_track_descend(rig, spot.index, target).squared * track_much_nearer) + 2 * travel;
    const double least_at_end =
        double_min(sqrt(orb_track_search(rig, target, tempting).squared), tempting);
    for (int32_t piece = 1; piece <= pieces; ++piece) {
        const orb_vec3 between =
            orb_vec3_lerp(rig->last_target, target, (float)piece / (float)pieces);
        const orb_vec3 now = vec3_is_finite(between) ? between : target;
        spot = orb_track_descend(rig, spot.index, now);
        rig->lag *= (double)decay.keep;
        track_move_goal(rig, spot, decay.trail);
        const double least = least_at_end - (double)orb_vec3_distance(now, target);
        if (least < sqrt(spot.squared * track_much_nearer)) {
            const orb_track_spot best = orb_track_search(rig, now, DBL_MAX);
            spot = best.squared < spot.squared * track_much_nearer ? best : spot;
            track_move_goal(rig, spot, 1);
        }
    }
}

orb_status orb_track_step(orb_track *rig, orb_vec3 target, float dt, orb_vec3 *position) {
    orb_status status = check_dt(dt);
    status = status == ORB_OK ? orb_track_check_call(rig, vec3_is_finite(target)) : status;
    if (status != ORB_OK) {
        return status;
    }
    const float halflife = rig->def.halflife;
    const bool moved = !vec3_equal(target, rig->last_target);
    if (!rig->following || halflife == 0) {
        rig->goal =
            halflife > 0 ? orb_track_progress_at(rig, orb_track_search(rig, target, DBL_MAX)) : 0;
        rig->unrest = 0;
    } else if (moved) {
        track_pursue(rig, target, dt);
        rig->unrest = 1;
    } else {
        rig->lag *= (double)orb_decay_over(halflife, dt).keep;
        rig->unrest = unrest_after(rig->unrest, false, halflife, dt);
    }
    rig->lag = rig->unrest == 0 ? 0 : rig->lag;
    rig->following = halflife > 0;
    rig->last_target = rig->following ? target : vec3_zero();
    rig->stirred = false;
    return rig->following ? orb_track_point_at(rig, rig->goal + rig->lag, position)
                          : orb_track_nearest(rig, target, position, NULL);
}

// ---- As a component ----

ORB_ADAPT_DAMPED(track)
ORB_ADAPT_WARP(track)

static bool apply_track(void *any, const orb_step *step, orb_step_result *result) {
    orb_track *rig = any;
    orb_vec3 *position = &result->pose.position;
    if (step->target.presence == ORB_PRESENCE_THERE) {
        const bool is_flat =
            result->lens.projection == ORB_PROJECTION_ORTHOGRAPHIC && !step->is_aimed;
        orb_track_ignore_depth(
            rig, is_flat ? orb_quat_rotate(result->pose.rotation, step->axes->camera_forward)
                         : vec3_zero());
        return orb_track_step(rig, step->target.pose.position, step->dt, position) == ORB_OK;
    }
    rig->following = rig->stirred = false;
    rig->lag = 0;
    // Once its target is gone it stays where it is, as any idle rig does.
    return step->target.presence == ORB_PRESENCE_LOST || orb_track_place(rig, position) == ORB_OK;
}

static const orb_unused_setting track_unused[] = {
    {.setting = "progress",
     .why = "with a \"target\" it rides at the point nearest to that",
     .when = "target",
     .value = 1},
    {0},
};

const orb_component_type orb_track_component = {
    .name = "track-rig",
    .help = "Moves the camera along a spline: to the point nearest its target, or with no target, "
            "as far as \"progress\" says.",
    .stage = ORB_STAGE_PLACE,
    ORB_HOOKS_DAMPED(track),
    .warp = track_adapt_warp,
    .apply = apply_track,
    .unused = track_unused,
};
