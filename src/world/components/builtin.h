// Orbital's own component types. ORB_BUILTIN(x) stands for `orb_x_component`, defined in this
// folder. No include guard: whoever includes this defines what a line means.
ORB_BUILTIN(camera)
ORB_BUILTIN(output)

ORB_BUILTIN(orbit)
ORB_BUILTIN(follow)
ORB_BUILTIN(look_at)
ORB_BUILTIN(dynamic_orbit)
ORB_BUILTIN(leading_follow)
ORB_BUILTIN(collision)
ORB_BUILTIN(composer)
ORB_BUILTIN(framing)
ORB_BUILTIN(group)
ORB_BUILTIN(pan_tilt)
ORB_BUILTIN(shake)
ORB_BUILTIN(track)
