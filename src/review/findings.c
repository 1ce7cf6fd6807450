// What each finding says, and how a run of bad frames becomes one.
#include "review/review.h"

#include "world/world.h"

#include <string.h>

static const struct cause_text {
    orb_finding_kind kind;
    orb_unit unit;
    const char *measure, *advice;
    bool less_is_worse;
} cause_texts[orb_cause_count] = {
    [orb_cause_lost] =
        {ORB_FINDING_OUT_OF_PICTURE, ORB_UNIT_ANGLE, "the subject's angle beyond the edge",
         "shorten a halflife, hold it with a composer's hard_zone, or widen a confiner's room",
         false},
    [orb_cause_lost_in_blend] = {ORB_FINDING_OUT_OF_PICTURE, ORB_UNIT_ANGLE,
                                 "the subject's angle beyond the edge",
                                 "give the blend shape: cylindrical and rotation: keep-framing",
                                 false},
    [orb_cause_other_lost] =
        {ORB_FINDING_OUT_OF_PICTURE, ORB_UNIT_ANGLE, "another subject's angle beyond the edge",
         "widen the lens or the room, or the limits of a framing or of a lock-on's pitch", false},
    [orb_cause_strayed] = {ORB_FINDING_OUT_OF_PICTURE, ORB_UNIT_SCREEN,
                           "the subject's distance beyond its zone",
                           "shorten the composer's halflife, or keep the camera further off",
                           false},
    [orb_cause_shrunk] = {ORB_FINDING_OUT_OF_PICTURE, ORB_UNIT_NONE,
                          "the subject's share of its size in the cameras",
                          "give the blend shape: cylindrical and pivot: glide, or make it a cut",
                          true},
    [orb_cause_tiny] = {ORB_FINDING_OUT_OF_PICTURE, ORB_UNIT_NONE,
                        "the subject's share of the picture's height",
                        "lower the framing's min_distance (or min_fov, or min_ortho_height), and "
                        "near_clip with it",
                        true},
    [orb_cause_too_near] = {ORB_FINDING_CLIPPED, ORB_UNIT_LENGTH,
                            "the depth of the subject's front",
                            "lower near_clip, or keep the camera further off", true},
    [orb_cause_too_far] = {ORB_FINDING_CLIPPED, ORB_UNIT_LENGTH, "the depth of the subject's back",
                           "raise far_clip", false},
    [orb_cause_hidden] = {ORB_FINDING_HIDDEN, ORB_UNIT_LENGTH,
                          "the distance from the subject to what hides it",
                          "give the camera a collision whose target is the subject, or move it",
                          false},
    [orb_cause_inside] =
        {ORB_FINDING_INSIDE_OBSTACLE, ORB_UNIT_SECONDS, "the time inside",
         "move its path clear, or give the camera a collision whose target is the subject", false},
    [orb_cause_near_plane] =
        {ORB_FINDING_INSIDE_OBSTACLE, ORB_UNIT_SECONDS, "the time that a wall cuts the picture",
         "move its path clear, or give the camera a collision, or lower near_clip if it has one",
         false},
    [orb_cause_near_plane_by_rays] =
        {ORB_FINDING_INSIDE_OBSTACLE, ORB_UNIT_SECONDS, "the time that a wall cuts the picture",
         "give the camera a collision and raise its radius, since the caster has only rays; "
         "or lower near_clip",
         false},
    [orb_cause_near_plane_flat] = {ORB_FINDING_INSIDE_OBSTACLE, ORB_UNIT_SECONDS,
                                   "the time that a wall cuts the picture",
                                   "raise the camera's distance, or lower ortho_height", false},
    [orb_cause_sudden_move] =
        {ORB_FINDING_JUMP, ORB_UNIT_LENGTH, "the move in one frame",
         "lengthen the halflife of its track, orbit, confiner or other rig, raise a collision's "
         "lean if it was lowered, or make it a cut",
         false},
    [orb_cause_move_in_blend] =
        {ORB_FINDING_JUMP, ORB_UNIT_LENGTH, "the move in one frame",
         "give the blend more time, raise a collision's lean if it was lowered, or make it a cut",
         false},
    [orb_cause_sudden_turn] =
        {ORB_FINDING_JUMP, ORB_UNIT_ANGLE, "the turn in one frame",
         "aim with a look-at that has a max_turn_rate, or pass further from the subject", false},
    [orb_cause_sudden_zoom] = {ORB_FINDING_JUMP, ORB_UNIT_NONE, "the zoom in one frame",
                               "give the framing a halflife, or make it a cut", false},
    [orb_cause_flip_in_blend] = {ORB_FINDING_JUMP, ORB_UNIT_ANGLE, "the turn in one frame",
                                 "give the blend shape: cylindrical, which goes round the subject",
                                 false},
    [orb_cause_whip] = {ORB_FINDING_WHIP, ORB_UNIT_ANGLE_PER_SECOND, "the rate of turn",
                        "set the look-at's max_turn_rate or the follow-rig's turn_halflife, or "
                        "pass further from the subject",
                        false},
    [orb_cause_whip_in_blend] = {ORB_FINDING_WHIP, ORB_UNIT_ANGLE_PER_SECOND, "the rate of turn",
                                 "give the blend more time, or shape: cylindrical", false},
    [orb_cause_spin] = {ORB_FINDING_SPIN, ORB_UNIT_ANGLE, "the turn in all",
                        "give the blend pivot: glide and rotation: keep-framing", false},
    [orb_cause_roll] = {ORB_FINDING_ROLL, ORB_UNIT_ANGLE, "the horizon's tilt",
                        "give the blend shape: cylindrical and rotation: keep-framing", false},
    [orb_cause_seam_move] =
        {ORB_FINDING_JUMP, ORB_UNIT_LENGTH, "the move from the loop's end to its start",
         "end each key where it began and each blend by the end, or take out loop", false},
    [orb_cause_seam_turn] =
        {ORB_FINDING_JUMP, ORB_UNIT_ANGLE, "the turn from the loop's end to its start",
         "end each key where it began and each blend by the end, or take out loop", false},
    [orb_cause_beyond_room] =
        {ORB_FINDING_BEYOND_ROOM, ORB_UNIT_LENGTH, "the distance shown beyond a wall",
         "enlarge the room, or give the camera a framing whose limits let the picture shrink",
         false},
};

const orb_enum *orb_finding_kind_enum(void) {
    static const orb_enum_item items[] = {
        {ORB_FINDING_OUT_OF_PICTURE, "out-of-picture", "Out of picture"},
        {ORB_FINDING_CLIPPED, "clipped", "Clipped"},
        {ORB_FINDING_HIDDEN, "hidden", "Hidden"},
        {ORB_FINDING_INSIDE_OBSTACLE, "inside-obstacle", "Inside obstacle"},
        {ORB_FINDING_JUMP, "jump", "Jump"},
        {ORB_FINDING_WHIP, "whip", "Whip"},
        {ORB_FINDING_SPIN, "spin", "Spin"},
        {ORB_FINDING_ROLL, "roll", "Roll"},
        {ORB_FINDING_BEYOND_ROOM, "beyond-room", "Beyond room"},
    };
    _Static_assert(ORB_COUNT(items) == ORB_COUNT(((orb_review *)0)->open),
                   "a review has one open finding of each kind");
    static const orb_enum type = {"kind of finding", items, ORB_COUNT(items)};
    return &type;
}

const orb_table *orb_finding_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_finding, kind, ENUM), .choices = orb_finding_kind_enum},
        {ORB_MEMBER(orb_finding, start, DOUBLE), .unit = ORB_UNIT_SECONDS},
        {ORB_MEMBER(orb_finding, end, DOUBLE), .unit = ORB_UNIT_SECONDS},
        {ORB_MEMBER(orb_finding, camera, INT)},
        {ORB_MEMBER(orb_finding, node, STRUCT), .table = orb_node_handle_table},
        {ORB_MEMBER(orb_finding, value, FLOAT)},
        {ORB_MEMBER(orb_finding, unit, INT)},
    };
    static const orb_table table = {ORB_TABLE("finding", orb_finding, fields)};
    return &table;
}

const char *orb_finding_measure(const orb_finding *finding) {
    return finding->cause < orb_cause_count ? cause_texts[finding->cause].measure : "";
}

const char *orb_finding_advice(const orb_finding *finding) {
    return finding->cause < orb_cause_count ? cause_texts[finding->cause].advice : "";
}

static void close_finding(orb_review *review, struct orb_open_finding *open) {
    if (open->open && open->lasted) {
        if (review->finding_count < ORB_MAX_FINDINGS) {
            review->findings[review->finding_count++] = open->finding;
        } else {
            ++review->dropped;
        }
    }
    open->open = false;
}

void orb_review_note(orb_review *review, orb_cause cause, float value, double start,
                     float least_time) {
    // Frame times are rounded, so a frame may seem to begin just after the last one ended.
    const double rounding = 1e-5;
    const struct cause_text *text = &cause_texts[cause];
    struct orb_open_finding *open = &review->open[text->kind];
    orb_finding *finding = &open->finding;
    if (finding->camera != review->camera || cause_texts[finding->cause].unit != text->unit) {
        close_finding(review, open);
    }
    const bool resumes = start > finding->end + rounding;
    value = float_is_finite(value) ? value : FLT_MAX;
    if (!open->open || (resumes && !open->lasted)) {
        *open = (struct orb_open_finding){
            {text->kind, start, start, review->camera, review->node, value, text->unit, cause},
            .open = true};
    }
    finding->end = review->time;
    if (text->kind == ORB_FINDING_INSIDE_OBSTACLE) {
        // A camera inside a wall is worse than a near plane that cuts it on the way in and out, so
        // keep that cause.
        finding->value = (float)(finding->end - finding->start);
        finding->cause = finding->cause == orb_cause_inside ? orb_cause_inside : cause;
    } else if (text->less_is_worse ? value < finding->value : value > finding->value) {
        finding->value = value;
        finding->cause = cause;
    }
    open->lasted = open->lasted || finding->end - finding->start + rounding >= (double)least_time;
}

void orb_review_close(orb_review *review, bool all) {
    const double longest_break = 0.25; // within one finding
    for (size_t kind = 0; kind < ORB_COUNT(review->open); ++kind) {
        struct orb_open_finding *open = &review->open[kind];
        // Hold a roll back until its blend ends: if that goes over the pole, the roll is
        // unavoidable.
        const bool waits = kind == ORB_FINDING_ROLL && review->blend.running;
        if (open->open && (all || (!waits && review->time > open->finding.end + longest_break))) {
            close_finding(review, open);
        }
    }
}

bool orb_review_next(orb_review *review, orb_finding *finding) {
    if (review->finding_count == 0) {
        return false;
    }
    *finding = review->findings[0];
    memmove(review->findings, review->findings + 1, --review->finding_count * sizeof *finding);
    return true;
}

uint32_t orb_review_dropped(const orb_review *review) { return review->dropped; }
