// A leftover is an offset that hides a jump of the view, as when a camera and its room are removed
// in mid-blend, or an older save is loaded. It fades over the rest of the blend, or else half a
// second.
#include "world/run.h"

#include "view/lens.h"

static const float usual_easing_time = 0.5F;

static float share_left(const orb_leftover *leftover) {
    return leftover->age < leftover->time ? float_ramp(leftover->age, leftover->time, 0) : 0;
}

void orb_leftover_fade(orb_leftover *leftover, float dt) {
    leftover->age = float_min(leftover->age + dt, FLT_MAX);
    if (share_left(leftover) == 0) {
        *leftover = (orb_leftover){0};
    }
}

void orb_leftover_apply(const orb_leftover *leftover, orb_view *view) {
    const float share = share_left(leftover);
    if (share == 0) {
        return;
    }
    orb_lens lens = view->lens;
    lens.fov = float_clamp(lens.fov * (1 + share * leftover->zoom.x), (float)ORB_NARROWEST_FOV,
                           (float)ORB_WIDEST_FOV);
    lens.ortho_height *= 1 + share * leftover->zoom.y;
    view->lens = orb_lens_check(&lens) == ORB_OK ? lens : view->lens;
    view->pose = offset_pose(view->pose, leftover->offset, share);
}

void orb_channel_ease_from(orb_channel *channel, const orb_view *own, const orb_view *shown) {
    const orb_running_blend *blend = &channel->director.blend;
    const orb_offset offset = offset_between(own->pose, shown->pose);
    const orb_vec2 zoom = {shown->lens.fov / own->lens.fov - 1,
                           shown->lens.ortho_height / own->lens.ortho_height - 1};
    const float size =
        orb_vec3_length(offset.move) + orb_vec3_length(offset.turn) + fabsf(zoom.x) + fabsf(zoom.y);
    const float time =
        blend->running ? (float)((double)blend->rule.time - blend->elapsed) : usual_easing_time;
    channel->finish.leftover = size > 0 && float_is_finite(size)
                                   ? (orb_leftover){offset, zoom, time, 0}
                                   : (orb_leftover){0};
}
