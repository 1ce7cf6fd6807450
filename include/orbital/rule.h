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
    /// Default keep framing. Look at pivot eases in and out over the blend's first and last
    /// quarter.
    orb_rotation_mode rotation;
    bool inherit; ///< the incoming rig takes its angles from the outgoing view; default false
    /// Going back to the camera just left, while that blend still runs, takes only the time spent
    /// leaving it. Default false.
    bool quick_return;
} orb_rule;

ORB_API orb_rule orb_rule_defaults(void);
ORB_API const orb_table *orb_rule_table(void);

ORB_END_DECLS
#endif
