// Linked with a core that was compiled under -ffast-math, which must still reduce angles and
// refuse NaN.
#include <math.h>
#include <orbital/orbital.h>

int main(void) {
    const orb_orbit_def def = orb_orbit_defaults();
    orb_orbit rig;
    const bool refuses = orb_orbit_init(&rig, &def) == ORB_OK &&
                         orb_orbit_turn(&rig, NAN, 0) == ORB_ERROR_NOT_FINITE;
    return refuses && fabsf(orb_sin(2) - 0.9092974F) < 1e-6F ? 0 : 1;
}
