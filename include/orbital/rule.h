/// \file
/// How a director gets from one camera to another.
#ifndef ORBITAL_RULE_H
#define ORBITAL_RULE_H

#include "blend.h"
#include "curve.h"

ORB_BEGIN_DECLS

typedef struct orb_rule {
    float time;             ///< default 1; 0 is a cut
    orb_curve curve;        ///< default sine-in-out
    orb_blend_shape shape;  ///< default cylindrical. Without a pivot, the path is straight.
    orb_pivot_source pivot; ///< default shared
    /// Default keep-framing. The mode look-at-pivot fades in over the blend's first quarter, and
    /// out over its last.
    orb_rotation_mode rotation;
    bool inherit; ///< the incoming rig takes its angles from the outgoing view; default false
    /// Going back to the previous camera in mid-blend takes only as long as that blend had run.
    /// Default false.
    bool quick_return;
    /// In a world, the blend takes real time, whatever the time scale. Default false.
    bool real_time;
} orb_rule;

ORB_API orb_rule orb_rule_defaults(void);
ORB_API const orb_table *orb_rule_table(void);

ORB_END_DECLS
#endif
