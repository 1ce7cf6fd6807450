/// \file
/// All of Orbital's core. Shot files are apart, in <orbital/shot.h>.
#ifndef ORBITAL_ORBITAL_H
#define ORBITAL_ORBITAL_H

#include "axes.h"
#include "base.h"
#include "blend.h"
#include "math.h"
#include "reflect.h"
#include "view.h"

#endif
