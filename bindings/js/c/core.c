// The glue of the blend, the orbit rig and the director.
#include "glue.h"

#include <orbital/orbit.h>
#include <stdlib.h>
#include <string.h>

WEB_FITS_A_SLOT(orb_orbit_def);
WEB_FITS_A_SLOT(orb_rule);
WEB_FITS_A_SLOT(orb_pose);
WEB_FITS_A_SLOT(orb_mat4);

WEB_EXPORT(size_t, web_orbit_size)(void) { return sizeof(orb_orbit); }

WEB_EXPORT(orb_pose *, web_pose)(orb_pose *pose, const orb_vec3 *position, const orb_quat *turn) {
    *pose = (orb_pose){*position, *turn};
    return pose;
}

// Lists the result as a view. `axis` is null for the axes' up.
WEB_EXPORT(orb_status, web_blend_pose)
(const orb_pose *a, const orb_pose *b, const orb_vec3 *pivot, float t, orb_blend_shape shape,
 orb_rotation_mode rotation, const orb_vec3 *axis, const orb_axes *axes) {
    orb_blend_def def = orb_blend_defaults();
    def.shape = shape;
    def.rotation = rotation;
    def.axis = axis ? *axis : def.axis;
    def.axes = *axes;
    const orb_view view = {.pose = orb_blend_pose(*a, *b, *pivot, t, &def)};
    web_list_view(web_results, &view);
    return orb_axes_check(axes);
}

// With no early exit, so that it compiles to SIMD.
WEB_EXPORT(bool, web_all_finite)(const float *numbers, size_t count) {
    const int32_t exponent = 0x7f800000;
    int32_t greatest = 0;
    for (size_t i = 0; i < count; ++i) {
        int32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        bits &= exponent;
        greatest = bits > greatest ? bits : greatest;
    }
    return greatest != exponent;
}

// A director and its storage in one block, which web_free releases.
typedef struct web_director {
    orb_director director;
    orb_director_output output;
    orb_camera_change change;
    orb_camera_slot cameras[]; // and after them, the rules
} web_director;

WEB_EXPORT(size_t, web_director_size)(uint32_t cameras, uint32_t rules) {
    return sizeof(web_director) + cameras * sizeof(orb_camera_slot) + rules * sizeof(orb_rule_slot);
}

WEB_EXPORT(orb_status, web_director_init)
(web_director *made, uint32_t cameras, uint32_t rules, const orb_axes *axes) {
    orb_director_def def = orb_director_defaults();
    def.cameras = made->cameras;
    def.camera_capacity = cameras;
    def.rules = (orb_rule_slot *)(made->cameras + cameras);
    def.rule_capacity = rules;
    def.axes = *axes;
    return orb_director_init(&made->director, &def);
}

WEB_EXPORT(orb_status, web_director_step)(web_director *self, float dt) {
    const orb_status status = orb_director_step(&self->director, dt, &self->output);
    const orb_director_output *output = &self->output;
    web_list_frame(&output->view, output->events, output->blending, output->progress);
    // Having no camera is an answer, which `live` gives.
    return status == ORB_ERROR_NO_CAMERA ? ORB_OK : status;
}

WEB_EXPORT(int32_t, web_director_live)(const web_director *self) { return self->output.live; }

WEB_EXPORT(int32_t, web_director_previous)(const web_director *self) {
    return self->output.previous;
}

// Lists the view, then the two cameras, and returns the rule. Null when no change is coming.
WEB_EXPORT(const orb_rule *, web_director_next_change)(web_director *self) {
    if (!orb_director_next_change(&self->director, &self->change)) {
        return NULL;
    }
    double *rest = web_list_view(web_results, &self->change.view);
    rest[0] = self->change.from;
    rest[1] = self->change.to;
    return &self->change.rule;
}
