#include "glm_reference.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <utility>

static orb_mat4 from_glm(const glm::dmat4 &matrix) {
    orb_mat4 result;
    for (int i = 0; i < 16; ++i) {
        result.m[i] = static_cast<float>(matrix[i / 4][i % 4]);
    }
    return result;
}

static glm::dvec3 to_glm(orb_vec3 v) { return {v.x, v.y, v.z}; }

orb_mat4 glm_look_at(orb_sight sight, bool left_handed) {
    const glm::dvec3 eye = to_glm(sight.eye);
    const glm::dvec3 target = to_glm(sight.target);
    const glm::dvec3 up = to_glm(sight.up);
    return from_glm(left_handed ? glm::lookAtLH(eye, target, up) : glm::lookAtRH(eye, target, up));
}

orb_mat4 glm_projection(const orb_lens *lens, orb_depth_range range, bool left_handed) {
    double n = lens->near_clip;
    double f = lens->far_clip;
    if (range == ORB_DEPTH_REVERSED) {
        std::swap(n, f);
    }
    const int kind = (left_handed ? 2 : 0) + (range == ORB_DEPTH_MINUS_ONE_TO_ONE ? 0 : 1);
    if (lens->projection == ORB_PROJECTION_PERSPECTIVE) {
        glm::dmat4 (*const make[])(double, double, double,
                                   double) = {glm::perspectiveRH_NO, glm::perspectiveRH_ZO,
                                              glm::perspectiveLH_NO, glm::perspectiveLH_ZO};
        return from_glm(make[kind](lens->fov, lens->aspect, n, f));
    }
    glm::dmat4 (*const make[])(double, double, double, double, double, double) = {
        glm::orthoRH_NO, glm::orthoRH_ZO, glm::orthoLH_NO, glm::orthoLH_ZO};
    const double top = lens->ortho_height / 2.0;
    const double right = top * lens->aspect;
    return from_glm(make[kind](-right, right, -top, top, n, f));
}
