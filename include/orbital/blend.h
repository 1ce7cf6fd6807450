/// \file
/// The arc blend: from one place to another around a pivot, instead of through it.
///
/// These functions are pure. A single call, a batch and an orb_arc give bit-identical results. A
/// NaN in gives a NaN out, though not always the same NaN.
#ifndef ORBITAL_BLEND_H
#define ORBITAL_BLEND_H

#include "axes.h"

ORB_BEGIN_DECLS

typedef enum orb_blend_shape {
    /// The straight line. It reads neither pivot nor axis. An unknown shape means this one.
    ORB_BLEND_LINEAR = 0,
    /// Height along the axis, distance from it, and the angle about it each change steadily.
    ORB_BLEND_CYLINDRICAL = 1,
    /// The direction from the pivot turns steadily along a great circle; the distance changes
    /// steadily.
    ORB_BLEND_SPHERICAL = 2
} orb_blend_shape;
ORB_CHECK_ENUM(orb_blend_shape);

ORB_API const orb_enum *orb_blend_shape_enum(void);

/// The point at the fraction `t` of the short way from `a` to `b` around `pivot`.
///
/// - `t` of 0 and 1 give `a` and `b` bit for bit. Beyond them the arc continues, and a distance
///   that would turn negative stops at 0.
/// - Pass the world's up as `axis`. It may have any length; zero means +Z.
/// - Opposite ends travel counter-clockwise about `axis`, by the usual cross product.
/// - When an end is on the pivot or, for the cylinder, on the axis, the path is the straight line.
/// - Coordinates may reach 1e15.
ORB_API orb_vec3 orb_blend_position(orb_vec3 a, orb_vec3 b, orb_vec3 pivot, float t,
                                    orb_blend_shape shape, orb_vec3 axis);

/// Half-life damping along the arc: where `position` is after `dt` seconds of chasing a goal that
/// went steadily, along the same shape of arc, from `goal_before` to `goal`. The path is the same
/// at any frame rate. If the pivot moves too, pass offsets from it, and a pivot of zero.
/// A `dt` of 0 gives `position`; otherwise a half-life of 0 gives `goal`.
ORB_API orb_vec3 orb_damp_arc(orb_vec3 position, orb_vec3 goal_before, orb_vec3 goal,
                              orb_vec3 pivot, float halflife, float dt, orb_blend_shape shape,
                              orb_vec3 axis);

// Batches

/// orb_blend_position for `count` items, several at a time. `out` may be one of the inputs, but
/// must not overlap one in any other way. With a count of 0 the pointers may be null.
ORB_API void orb_blend_positions(orb_vec3 *out, const orb_vec3 *a, const orb_vec3 *b,
                                 const orb_vec3 *pivots, const float *t, size_t count,
                                 orb_blend_shape shape, orb_vec3 axis);

/// Strided points to read: the address of the first one's coordinates, and the bytes from one point
/// to the next. A stride of 0 gives every item the same point.
///
///     {xs, ys, zs, sizeof(float)}                                    separate arrays
///     {&items->home.x, &items->home.y, &items->home.z, sizeof *items}  a member of your structs
typedef struct orb_vec3_input {
    const float *x, *y, *z;
    size_t stride;
} orb_vec3_input;

/// Points to write, described in the same way.
typedef struct orb_vec3_output {
    float *x, *y, *z;
    size_t stride;
} orb_vec3_output;

/// Numbers to read. A stride of 0 gives every item the same number.
typedef struct orb_float_input {
    const float *first;
    size_t stride;
} orb_float_input;

/// orb_blend_positions for any layout. Packed points and separate arrays are read in place; other
/// strides are copied a block at a time. `out` may name the same floats as an input whose stride is
/// not 0, but must not overlap an input in any other way.
ORB_API void orb_blend_strided(orb_vec3_output out, orb_vec3_input a, orb_vec3_input b,
                               orb_vec3_input pivots, orb_float_input t, size_t count,
                               orb_blend_shape shape, orb_vec3 axis);

/// The instruction set in use: "avx512", "avx2", "sse2", "neon", "wasm-simd" or "scalar".
ORB_API const char *orb_blend_instruction_set(void);

// Prepared arcs

typedef enum orb_arc_side {
    ORB_ARC_SHORT_WAY = 0,
    ORB_ARC_LONG_WAY = 1,
    /// About the axis, by the right-hand rule of the cross product. A great circle through the
    /// poles goes neither way round the axis: there the short way counts as counter-clockwise.
    ORB_ARC_COUNTER_CLOCKWISE = 2,
    ORB_ARC_CLOCKWISE = 3
} orb_arc_side;
ORB_CHECK_ENUM(orb_arc_side);

ORB_API const orb_enum *orb_arc_side_enum(void);

#define ORB_ARC_MAX_TURNS 1000

typedef struct orb_arc_def {
    orb_vec3 a, b, pivot;  ///< default zero
    orb_blend_shape shape; ///< default cylindrical
    orb_vec3 axis;         ///< default +Y, glTF's up; zero means +Z, as in orb_blend_position
    orb_arc_side side;     ///< default the short way
    uint32_t turns;        ///< whole turns to add, on that side; default 0
} orb_arc_def;

/// A blend between fixed ends, precomputed so that it is quick to evaluate at many values of `t`.
typedef struct orb_arc {
    // Private
    struct orb_arc_end {
        orb_vec3 point, offset, tangent;
        float growth;
    } ends[2];
    orb_vec3 normal, climb;
    float sweep;
    orb_blend_shape shape;
    bool straight;
} orb_arc;

ORB_API orb_arc_def orb_arc_defaults(void);

/// A straight path ignores `side` and `turns`. Fails on points or an axis that are not finite, an
/// unknown side, or more than ORB_ARC_MAX_TURNS.
ORB_API orb_status orb_arc_init(orb_arc *arc, const orb_arc_def *def);

/// On the short way with no extra turns, this is orb_blend_position.
ORB_API orb_vec3 orb_arc_position(const orb_arc *arc, float t);

/// orb_arc_position for `count` values of `t`, in any order. `out` must not overlap `t`.
ORB_API void orb_arc_positions(const orb_arc *arc, orb_vec3 *out, const float *t, size_t count);

/// The angle that the arc turns through from `a` to `b`: never negative, and 0 for a straight path.
ORB_API float orb_arc_angle(const orb_arc *arc);

// Poses

typedef enum orb_rotation_mode {
    /// Faces the pivot from the blended position, with no roll. Straight above or below the pivot,
    /// it takes its heading from the slerp.
    ORB_ROTATION_LOOK_AT_PIVOT = 0,
    /// The short way from a's rotation to b's.
    ORB_ROTATION_SLERP = 1,
    /// From a's rotation to b's, while the pivot glides from its place in a's picture to its place
    /// in b's. Level cameras stay level on a cylinder, and on any path within 60 degrees of the
    /// horizon. An arc over the pole turns smoothly.
    ORB_ROTATION_KEEP_FRAMING = 2
} orb_rotation_mode;
ORB_CHECK_ENUM(orb_rotation_mode);

ORB_API const orb_enum *orb_rotation_mode_enum(void);

typedef struct orb_blend_def {
    orb_blend_shape shape;      ///< default cylindrical
    orb_rotation_mode rotation; ///< default look at pivot
    orb_vec3 axis;              ///< default zero: use axes.up
    orb_axes axes;              ///< default glTF's
} orb_blend_def;

ORB_API orb_blend_def orb_blend_defaults(void);
ORB_API const orb_table *orb_blend_table(void);

/// Blends a camera's position and rotation. Between exactly opposite sides it goes the way of
/// positive yaw, in either handedness. If the camera is on the pivot, or the mode is unknown, the
/// rotation is the slerp. Null `def` means the defaults.
ORB_API orb_pose orb_blend_pose(orb_pose a, orb_pose b, orb_vec3 pivot, float t,
                                const orb_blend_def *def);

/// orb_blend_pose for `count` items, several at a time, with the same bits. `out` may be `a` or
/// `b`, but must not overlap an input in any other way. With a count of 0 the pointers may be null.
ORB_API void orb_blend_poses(orb_pose *out, const orb_pose *a, const orb_pose *b,
                             const orb_vec3 *pivots, const float *t, size_t count,
                             const orb_blend_def *def);

/// orb_blend_pose, with the scale blended linearly.
ORB_API orb_transform orb_blend_transform(orb_transform a, orb_transform b, orb_vec3 pivot, float t,
                                          const orb_blend_def *def);

// Pivots

/// What a camera travels around, if anything.
typedef struct orb_pivot {
    orb_vec3 point;
    bool valid;
} orb_pivot;

typedef enum orb_pivot_source {
    ORB_PIVOT_SOURCE = 0,
    ORB_PIVOT_DESTINATION = 1,
    ORB_PIVOT_SHARED = 2, ///< their midpoint. An unknown choice means this one.
    /// In a director's rule: the pivot moves from one camera's to the other's, while the camera
    /// arcs around it. orb_resolve_pivot treats it as the midpoint.
    ORB_PIVOT_GLIDE = 3
} orb_pivot_source;
ORB_CHECK_ENUM(orb_pivot_source);

ORB_API const orb_enum *orb_pivot_source_enum(void);

/// The pivot for a blend between two cameras. `choice` decides when both have one; if only one has,
/// it is that one. If neither has, the result is not valid: blend linearly.
ORB_API orb_pivot orb_resolve_pivot(orb_pivot source, orb_pivot destination,
                                    orb_pivot_source choice);

ORB_END_DECLS
#endif
