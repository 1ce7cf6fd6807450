// Orbital's rigs: ORB_RIG(x) stands for `orb_x_component`, in x.c. Add a new one at the end.
// No include guard: whoever includes this defines what a line means.
ORB_RIG(orbit)
ORB_RIG(follow)
ORB_RIG(look_at)
ORB_RIG(dynamic_orbit)
ORB_RIG(leading_follow)
ORB_RIG(collision)
ORB_RIG(composer)
ORB_RIG(framing)
ORB_RIG(group)
ORB_RIG(pan_tilt)
ORB_RIG(shake)
ORB_RIG(track)
