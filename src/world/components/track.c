#include "rigs/track.h"
#include "world/components/adapter.h"

ORB_ADAPT_SETTINGS(track)

static bool apply_track(void *rig, const orb_step *step, orb_step_result *result) {
    orb_vec3 *position = &result->pose.position;
    if (step->target.presence == ORB_PRESENCE_THERE) {
        return orb_track_nearest(rig, step->target.pose.position, position, NULL) == ORB_OK;
    }
    // Once its target is gone it stays where it is, as any idle rig does.
    return step->target.presence == ORB_PRESENCE_LOST || orb_track_place(rig, position) == ORB_OK;
}

const orb_component_type orb_track_component = {
    .name = "track-rig",
    .help = "Rides a spline by progress, or at the point nearest the target.",
    .stage = ORB_STAGE_PLACE,
    ORB_SETTINGS_HOOKS(track),
    .apply = apply_track,
};
