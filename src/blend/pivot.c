#include "blend/arc.h"

orb_pivot orb_resolve_pivot(orb_pivot source, orb_pivot destination, orb_pivot_source choice) {
    if (!source.valid && !destination.valid) {
        return (orb_pivot){vec3_zero(), false};
    }
    if (!destination.valid || (source.valid && choice == ORB_PIVOT_SOURCE)) {
        return source;
    }
    if (!source.valid || choice == ORB_PIVOT_DESTINATION) {
        return destination;
    }
    // Halved first, so that the sum cannot overflow.
    return (orb_pivot){vec3_add_scaled(vec3_scale(source.point, 0.5F), destination.point, 0.5F),
                       true};
}
