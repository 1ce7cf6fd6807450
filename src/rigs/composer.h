// What the world needs of the composer.
#ifndef ORB_RIGS_COMPOSER_H
#define ORB_RIGS_COMPOSER_H

#include "math/axes.h"

#include <orbital/composer.h>

// Like orb_composer_set, but the zones move steadily through the next step.
orb_status orb_composer_steer(orb_composer *rig, const orb_composer_def *def);

// Every running value of an orb_composer.
const orb_table *orb_composer_state_table(void);

#endif
