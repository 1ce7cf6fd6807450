/// \file
/// Which way is up in your engine, and rotations that depend on it.
#ifndef ORBITAL_AXES_H
#define ORBITAL_AXES_H

#include "math.h"
#include "reflect.h"

ORB_BEGIN_DECLS

/// Any orthonormal axes work, and the same settings give the same picture under all of them.
typedef struct orb_axes {
    orb_vec3 right, up, forward;        ///< of the world; together they fix its handedness
    orb_vec3 camera_up, camera_forward; ///< of a camera, in its local space
} orb_axes;

/// Y up, -Z forward. The default; also three.js, Godot, raylib and OpenGL.
ORB_API orb_axes orb_axes_gltf(void);
/// Y up, +Z forward, left-handed.
ORB_API orb_axes orb_axes_unity(void);
/// Z up, +X forward, left-handed.
ORB_API orb_axes orb_axes_unreal(void);
/// Z up, +Y forward.
ORB_API orb_axes orb_axes_o3de(void);
/// Z up, +Y forward; a camera looks down its own -Z.
ORB_API orb_axes orb_axes_blender(void);

typedef enum orb_axes_preset {
    ORB_AXES_GLTF = 0,
    ORB_AXES_UNITY = 1,
    ORB_AXES_UNREAL = 2,
    ORB_AXES_O3DE = 3,
    ORB_AXES_BLENDER = 4
} orb_axes_preset;
ORB_CHECK_ENUM(orb_axes_preset);

ORB_API const orb_enum *orb_axes_preset_enum(void);
/// An unknown preset gives glTF's axes.
ORB_API orb_axes orb_axes_from_preset(orb_axes_preset preset);

ORB_API const orb_table *orb_axes_table(void);

/// Fails on axes that are not finite, or not of unit length and at right angles to within 1e-4.
ORB_API orb_status orb_axes_check(const orb_axes *axes);

/// The same point or direction in other axes: right goes to right, up to up, forward to forward.
ORB_API orb_vec3 orb_axes_convert_point(orb_vec3 point, const orb_axes *from, const orb_axes *to);
/// The same rotation of an object, in other axes. For a camera, use orb_axes_convert_pose.
ORB_API orb_quat orb_axes_convert_rotation(orb_quat rotation, const orb_axes *from,
                                           const orb_axes *to);
/// The pose of a camera that sees the same picture of the converted scene.
ORB_API orb_pose orb_axes_convert_pose(orb_pose pose, const orb_axes *from, const orb_axes *to);

/// Gives the rotation of a level camera at `eye` that faces `target`. If it looks straight up or
/// down, it has the heading of yaw 0. Null `axes` means glTF's. Fails if `eye` equals `target`, a
/// point is not finite, or the axes are bad.
ORB_API orb_status orb_look_rotation(orb_vec3 eye, orb_vec3 target, const orb_axes *axes,
                                     orb_quat *rotation);

/// The rotation of a camera at these angles. At yaw 0 it faces `forward`. Positive yaw turns it
/// left, positive pitch looks down, and positive roll tips its top to its left. Null `axes` means
/// glTF's. It is for cameras only: under Blender's axes, a model given it would lie on its back.
ORB_API orb_quat orb_rotation_from_angles(double yaw, float pitch, float roll,
                                          const orb_axes *axes);

/// The yaw, in -pi..pi, of a camera with this rotation: the way to walk when the stick is pushed
/// forward. Looking straight down, that is toward the picture's top. Null `axes` means glTF's.
ORB_API float orb_rotation_yaw(orb_quat rotation, const orb_axes *axes);

ORB_END_DECLS
#endif
