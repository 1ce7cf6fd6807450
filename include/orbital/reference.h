/// \file
/// A moving reference frame for rigs to work in: a cockpit, a wall that the hero walks on, a
/// planet.
///
/// In a world, add a "reference" component to the camera's node, and the world does the rest. With
/// plain rigs, step a reference, convert the rigs' inputs with orb_pose_to_frame, and convert their
/// result back with orb_pose_from_frame.
#ifndef ORBITAL_REFERENCE_H
#define ORBITAL_REFERENCE_H

#include "axes.h"
#include "collision.h"

ORB_BEGIN_DECLS

/// In the up and radial modes, the reference frame tilts as the subject moves, but never twists
/// about its up. To the rigs, the subject then seems to walk on flat ground.
typedef enum orb_reference_mode {
    ORB_REFERENCE_POSE = 0,  ///< the reference frame is the target's pose
    ORB_REFERENCE_UP = 1,    ///< only its up is the target's
    ORB_REFERENCE_RADIAL = 2 ///< its up points from the target to the subject
} orb_reference_mode;
ORB_CHECK_ENUM(orb_reference_mode);

ORB_API const orb_enum *orb_reference_mode_enum(void);

typedef struct orb_reference_def {
    orb_reference_mode mode; ///< default pose
    /// In a world, whether the node's tracks, rooms and volumes are given in the reference frame
    /// and move with it. The default, false, leaves them in world space.
    bool carries;
    orb_axes axes;
} orb_reference_def;

typedef struct orb_reference {
    // Private
    orb_reference_def def;
    orb_pose frame, last_frame, rider;
    orb_vec3 subject, place, up;
    bool started, current, has_rider;
} orb_reference;

ORB_API orb_reference_def orb_reference_defaults(void);
ORB_API const orb_table *orb_reference_table(void);

/// Fails if `carries` is set in any mode but ORB_REFERENCE_POSE.
ORB_API orb_status orb_reference_init(orb_reference *rig, const orb_reference_def *def);
ORB_API orb_reference_def orb_reference_get_def(const orb_reference *rig);

/// Gives the reference frame's pose in world space. `subject` is what the camera follows; the pose
/// mode ignores it. In radial mode, a subject exactly on the target keeps the last up. Fails on
/// anything that is not finite.
ORB_API orb_status orb_reference_step(orb_reference *rig, orb_pose target, orb_vec3 subject,
                                      orb_pose *frame);

/// After many laps of a planet, local positions grow large and lose precision. This moves the
/// reference frame's origin to the subject. Pass the result to orb_rig_shift for each rig in it.
ORB_API orb_vec3 orb_reference_recenter(orb_reference *rig);

typedef struct orb_framed_scene {
    const orb_caster *caster; ///< in world space; may be null
    orb_pose frame;
} orb_framed_scene;

/// A caster for rigs that work in a reference frame. `scene` is not copied, and is read in each
/// cast.
ORB_API orb_caster orb_framed_caster(const orb_framed_scene *scene);

ORB_END_DECLS
#endif
