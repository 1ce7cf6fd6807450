/// \file
/// All of Orbital's core. Shot files are apart, in <orbital/shot.h>.
#ifndef ORBITAL_ORBITAL_H
#define ORBITAL_ORBITAL_H

#include "axes.h"
#include "base.h"
#include "blend.h"
#include "collision.h"
#include "component.h"
#include "composer.h"
#include "curve.h"
#include "director.h"
#include "dynamic_orbit.h"
#include "fit.h"
#include "follow.h"
#include "framing.h"
#include "group.h"
#include "inspect.h"
#include "leading_follow.h"
#include "look_at.h"
#include "math.h"
#include "motion.h"
#include "orbit.h"
#include "pan_tilt.h"
#include "reflect.h"
#include "review.h"
#include "rule.h"
#include "settings.h"
#include "shake.h"
#include "spring.h"
#include "track.h"
#include "view.h"
#include "viewer.h"
#include "volume.h"
#include "world.h"

#endif
