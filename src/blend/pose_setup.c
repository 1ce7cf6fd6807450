// The pose blend's settings, and what follows from them.
#include "blend/pose_setup.h"

#include "reflect/field.h"

orb_blend_def orb_blend_defaults(void) {
    return (orb_blend_def){.shape = ORB_BLEND_CYLINDRICAL,
                           .rotation = ORB_ROTATION_LOOK_AT_PIVOT,
                           .axes = orb_axes_gltf()};
}

static void write_blend_defaults(void *def) { *(orb_blend_def *)def = orb_blend_defaults(); }

const orb_table *orb_blend_table(void) {
    static const orb_field fields[] = {
        {ORB_MEMBER(orb_blend_def, shape, ENUM), .choices = orb_blend_shape_enum,
         .help = "The path around the pivot."},
        {ORB_MEMBER(orb_blend_def, rotation, ENUM), .choices = orb_rotation_mode_enum,
         .help = "How the camera turns on the way."},
        {ORB_MEMBER(orb_blend_def, axis, VEC3), .help = "The cylinder's axis. Zero means up."},
        {ORB_MEMBER(orb_blend_def, axes, AXES), .help = "Which way is up."},
    };
    static const orb_table table = {ORB_TABLE("blend", orb_blend_def, fields),
                                    .defaults = write_blend_defaults};
    return &table;
}

// Ties are settled as glTF's axes would settle them, so that all axes give the same picture.
orb_arc_tie orb_path_tie(const orb_blend_def *def) {
    const orb_axes *gltf = orb_axes_or_default(NULL);
    const float handedness = orb_axes_handedness(&def->axes);
    const orb_vec3 axis = arc_unit_axis(*pose_axis(def));
    const orb_vec3 across = orb_vec3_perpendicular(orb_axes_convert_point(axis, &def->axes, gltf));
    return (orb_arc_tie){vec3_scale(axis, handedness),
                         vec3_scale(orb_axes_convert_point(across, gltf, &def->axes), handedness)};
}

orb_arc_tie orb_picture_tie(const orb_blend_def *def) {
    const orb_axes *axes = &def->axes;
    return (orb_arc_tie){vec3_scale(axes->camera_up, -orb_axes_handedness(axes)),
                         vec3_cross(axes->camera_up, axes->camera_forward)};
}

orb_rest orb_rest_under(const orb_vec3 *any_up, const orb_axes *axes) {
    const orb_vec3 up = arc_unit_axis(*any_up);
    const orb_vec3 forward = orb_vec3_perpendicular(up);
    return (orb_rest){forward, up, orb_camera_rotation(forward, up, axes)};
}
