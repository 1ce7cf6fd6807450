// The quickest lanes for a single item. Whoever includes this defines LANES first.
#include "blend/lanes/targets.h"

#ifdef ORB_LANES_SSE2
#include "blend/lanes/single.h"
#else
#include "blend/lanes/scalar.h"
#endif
