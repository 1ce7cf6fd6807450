// What following a target needs of a track.
#ifndef ORB_RIGS_TRACK_H
#define ORB_RIGS_TRACK_H

#include "rigs/rig.h"
#include "rigs/spline.h"

// A point on a span, and the square of its distance from some target.
typedef struct orb_track_spot {
    uint32_t index;
    double t, squared;
} orb_track_spot;

// Refuses an all-zero rig, as a failed init may leave, and then an argument that is not finite.
orb_status orb_track_check_call(const orb_track *rig, bool is_finite);

// The nearest spot, if that is `within` this distance. Otherwise, some spot that is not.
orb_track_spot orb_track_search(const orb_track *rig, orb_vec3 target, double within);
// The local minimum: slides along the track from that span for as long as it gets nearer.
orb_track_spot orb_track_descend(const orb_track *rig, uint32_t index, orb_vec3 target);

double orb_track_progress_at(const orb_track *rig, orb_track_spot spot);
// Loads the span that holds `progress`, which makes calls about that span quick. No result changes.
void orb_track_move_cursor(orb_track *rig, double progress);
orb_status orb_track_point_at(const orb_track *rig, double progress, orb_vec3 *position);

#endif
