// Ends one instruction set's copy of the kernel, so that another can begin.
#undef LANES
#undef LANE_NAME
#undef LANE_COUNT
#undef LANE_TARGET
#undef LANE3_EACH
