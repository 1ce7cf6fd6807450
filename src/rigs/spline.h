// One span of a centripetal Catmull-Rom spline: the cubic from one point to the next.
#ifndef ORB_RIGS_SPLINE_H
#define ORB_RIGS_SPLINE_H

#include "math/vec3.h"

#include <orbital/track.h>

typedef struct orb_track_span orb_track_span;

// The span from `from` to `to`, between the distinct points before and after it. At an end of the
// spline, pass that end again. Leaves the lengths alone.
void orb_span_shape(orb_track_span *span, orb_vec3 before, orb_vec3 from, orb_vec3 to,
                    orb_vec3 after);
// Fills in the lengths, and returns the whole.
double orb_span_measure(orb_track_span *span);

// `t` runs from 0 to 1, at whose ends the point is the span's own to the bit.
orb_vec3 orb_span_point(const orb_track_span *span, double t);
// Convert between `t` and the fraction of a measured span's length that lies before it.
double orb_span_share_at(const orb_track_span *span, double t);
double orb_span_time_at(const orb_track_span *span, double share);

// The span projected along a unit vector, without its lengths. `flat` may be `span`.
void orb_span_flatten(const orb_track_span *span, orb_vec3 along, orb_track_span *flat);
// The `t` of the nearest point to `target`, and the square of its distance.
double orb_span_nearest(const orb_track_span *span, orb_vec3 target, double *squared);
// A quick test, which is false only if no point of the span is within `distance` of `target`.
bool orb_span_may_be_within(const orb_track_span *span, orb_vec3 target, double distance);

#endif
