// GLM's slerp of two directions, with the distance and the cylinder's height blended linearly.
#include "rivals.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtx/rotate_vector.hpp>

orb_vec3 glm_single(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t, orb_blend_shape shape,
                    orb_vec3 /*axis*/) {
    glm::vec3 centre(pivot.x, pivot.y, pivot.z);
    glm::vec3 from = glm::vec3(a.x, a.y, a.z) - centre;
    glm::vec3 to = glm::vec3(b.x, b.y, b.z) - centre;
    if (shape == ORB_BLEND_CYLINDRICAL) {
        centre.y = glm::mix(a.y, b.y, t);
        from.y = to.y = 0;
    }
    const float start = glm::length(from);
    const float finish = glm::length(to);
    const glm::vec3 point =
        centre + glm::slerp(from / start, to / finish, t) * glm::mix(start, finish, t);
    return {point.x, point.y, point.z};
}

static glm::quat glm_rotation(orb_quat q) { return {q.w, q.x, q.y, q.z}; }

orb_pose glm_pose(orb_pose a, orb_pose b, orb_vec3 pivot, float t, const orb_blend_def *def) {
    const orb_vec3 p = glm_single(a.position, b.position, pivot, t, def->shape, def->axis);
    const glm::vec3 toward(pivot.x - p.x, pivot.y - p.y, pivot.z - p.z);
    const glm::quat q = def->rotation == ORB_ROTATION_SLERP
                            ? glm::slerp(glm_rotation(a.rotation), glm_rotation(b.rotation), t)
                            : glm::quatLookAtRH(glm::normalize(toward), glm::vec3(0, 1, 0));
    return {p, {q.x, q.y, q.z, q.w}};
}
