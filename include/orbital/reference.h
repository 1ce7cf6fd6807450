/// \file
/// A moving frame for rigs to work in: a cockpit, a wall that the hero walks on, a planet.
///
/// In a world, add a "reference" component to the camera's node, and the world does the rest. With
/// plain rigs, step a reference, give the rigs poses in its frame, and bring their result back out.
#ifndef ORBITAL_REFERENCE_H
#define ORBITAL_REFERENCE_H

#include "axes.h"
#include "collision.h"

ORB_BEGIN_DECLS

/// In the modes up and radial, the frame rolls along under the subject without twisting. Seen in
/// the frame, the subject's path is then on flat ground.
typedef enum orb_reference_mode {
    ORB_REFERENCE_POSE = 0,  ///< the frame is the target's pose
    ORB_REFERENCE_UP = 1,    ///< only its up is the target's
    ORB_REFERENCE_RADIAL = 2 ///< its up points from the target to the subject
} orb_reference_mode;
ORB_CHECK_ENUM(orb_reference_mode);

ORB_API const orb_enum *orb_reference_mode_enum(void);

typedef struct orb_reference_def {
    orb_reference_mode mode; ///< default pose
    /// In a world, whether the tracks, rooms and volumes on the node are measured in the frame and
    /// ride with it. The default, false, leaves them in the world.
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

/// Refuses `carries` in any mode but pose.
ORB_API orb_status orb_reference_init(orb_reference *rig, const orb_reference_def *def);
ORB_API orb_reference_def orb_reference_get_def(const orb_reference *rig);

/// Gives the frame's pose in the world. `subject` is what the camera follows; the pose mode ignores
/// it. A subject at a radial frame's very centre keeps the last up. Refuses what is not finite.
ORB_API orb_status orb_reference_step(orb_reference *rig, orb_pose target, orb_vec3 subject,
                                      orb_pose *frame);

/// After many laps of a planet, positions in the frame grow large and lose precision. This moves
/// the frame's origin to the subject, and returns the shift to give each rig that works in it.
ORB_API orb_vec3 orb_reference_recenter(orb_reference *rig);

typedef struct orb_framed_scene {
    const orb_caster *caster; ///< in the world; may be null
    orb_pose frame;
} orb_framed_scene;

/// A caster for rigs that work in a frame. `scene` is held, and its frame is read at each cast.
ORB_API orb_caster orb_framed_caster(const orb_framed_scene *scene);

ORB_END_DECLS
#endif
