// GLM's matrices, for tests written in C.
#ifndef TESTS_VIEW_GLM_REFERENCE_H
#define TESTS_VIEW_GLM_REFERENCE_H

#include <orbital/view.h>

ORB_BEGIN_DECLS
orb_mat4 glm_look_at(orb_sight sight, bool left_handed);
orb_mat4 glm_projection(const orb_lens *lens, orb_depth_range range, bool left_handed);
ORB_END_DECLS

#endif
