/// \file
/// The confiner: slides a view, without turning it, so that it stays inside a room.
///
/// It uses the room that holds the subject, or else the last one that did. If none has yet, it uses
/// the nearest. Where two rooms overlap it keeps the one that it was using, unless the other lies
/// wholly inside that one. Draw from its result, but do not pass that result back to the rig.
#ifndef ORBITAL_CONFINER_H
#define ORBITAL_CONFINER_H

#include "area.h"
#include "view.h"
#include "volume.h"

ORB_BEGIN_DECLS

typedef enum orb_confiner_keep {
    /// Keeps the whole picture inside the room, measured on a plane through the subject. The room's
    /// depth is ignored, and a room smaller than the picture is centred on screen.
    ORB_CONFINE_PICTURE = 0,
    ORB_CONFINE_EYE = 1 ///< keeps only the camera itself in the room
} orb_confiner_keep;
ORB_CHECK_ENUM(orb_confiner_keep);

/// The plane on which the picture is measured. It is always axis-aligned.
typedef enum orb_confiner_plane {
    ORB_CONFINE_FACING = 0, ///< the one that the camera faces most squarely
    ORB_CONFINE_GROUND = 1  ///< the horizontal one, for a camera that looks down at a slant
} orb_confiner_plane;
ORB_CHECK_ENUM(orb_confiner_plane);

ORB_API const orb_enum *orb_confiner_keep_enum(void);
ORB_API const orb_enum *orb_confiner_plane_enum(void);

typedef struct orb_confiner_def {
    /// Give either `rooms` or `shapes`. The array is not copied, and is read in every step.
    const orb_box *rooms; ///< may be flat. A world converts them to `shapes`
    uint32_t room_count;
    orb_confiner_keep keep;   ///< default the picture
    orb_confiner_plane plane; ///< default facing
    float halflife; ///< of the move to another room, or to one changed by `_set`; default 0
    /// It stays in a room until the subject is this far outside, so that lingering in a doorway
    /// does not swing the picture to and fro. Default 0.
    float margin;
    orb_axes axes;
    const orb_volume *shapes; ///< `room_count` boxes, rotated boxes and polygons
    /// The camera starts to slow this far before a wall. When it confines the picture, this is
    /// capped at a quarter of the picture's size. Default 0.
    float soft_edge;
} orb_confiner_def;

/// Private.
struct orb_room_pull {
    orb_vec3 move;
    float zoom;
};

typedef struct orb_confiner {
    // Private
    orb_confiner_def def;
    struct orb_former_room {
        uint32_t room;
        float weight;
        orb_box box;
    } former[4];
    uint32_t former_count;
    orb_box last_box, box_before_jump;
    struct orb_room_pull lag, last_push;
    struct orb_room_brake {
        struct orb_room_pull push, slip;
        orb_vec3 eye;
        float half;
    } brake;
    orb_vec3 last_subject;
    float unrest, overrun;
    uint32_t room, last_shape, skipped_steps;
    bool has_room, started;
    bool stirred, box_jumped, shape_jumped;
} orb_confiner;

ORB_API orb_confiner_def orb_confiner_defaults(void);
ORB_API const orb_table *orb_confiner_table(void);

/// Fails if there are no rooms, a room is a sphere or is invalid, or a setting is negative.
ORB_API orb_status orb_confiner_init(orb_confiner *rig, const orb_confiner_def *def);
ORB_API orb_confiner_def orb_confiner_get_def(const orb_confiner *rig);
/// If the current room has moved or is gone, the camera eases over as it does between rooms. Fails
/// as init does, or if the axes change.
ORB_API orb_status orb_confiner_set(orb_confiner *rig, const orb_confiner_def *def);
/// As `_set`, but moved walls take effect at once, with no easing. Use it for a room that moves.
ORB_API orb_status orb_confiner_steer(orb_confiner *rig, const orb_confiner_def *def);

/// Changes the view's position. The subject is the view's pivot. Without one, the eye picks the
/// room, and the plane is that room's far side: its floor, or its back wall. Fails on a negative
/// `dt`. A bad lens, or anything that is not finite, also fails and counts as a skipped step.
ORB_API orb_status orb_confiner_step(orb_confiner *rig, float dt, orb_view *view);
/// The same after orb_framing_step_area. If the picture is too large for the room, this also
/// shrinks it, as far as `area` allows.
ORB_API orb_status orb_confiner_step_area(orb_confiner *rig, const orb_area *area, float dt,
                                          orb_view *view);
/// How far the last step's picture showed beyond a wall, because it was too large for the room.
ORB_API float orb_confiner_overrun(const orb_confiner *rig);
/// The index of the room that the last step used.
ORB_API uint32_t orb_confiner_room(const orb_confiner *rig);

/// The next step picks a room afresh, and snaps to it.
ORB_API void orb_confiner_reset(orb_confiner *rig);
/// The subject teleported, so the next step snaps to its goal. Fails on poses that are not finite.
ORB_API orb_status orb_confiner_warp(orb_confiner *rig, orb_pose from, orb_pose to);
/// True within 20 half-lives of the last change of room.
ORB_API bool orb_confiner_at_rest(const orb_confiner *rig);
ORB_API uint32_t orb_confiner_skipped_steps(const orb_confiner *rig);

ORB_END_DECLS
#endif
