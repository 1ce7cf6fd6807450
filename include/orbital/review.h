/// \file
/// A review watches a camera for faults that a viewer would notice. Each finding says when it
/// happened, how bad it was, and what usually fixes it.
///
///     orb_review_init(&review, &def);
///     orb_review_world(&review, world, 0, dt); // each frame, after the world's step
///     while (orb_review_next(&review, &finding)) ...
///
/// It allocates nothing and only watches. For a whole shot, see <orbital/bake.h>.
#ifndef ORBITAL_REVIEW_H
#define ORBITAL_REVIEW_H

#include "world.h"

ORB_BEGIN_DECLS

typedef enum orb_finding_kind {
    ORB_FINDING_OUT_OF_PICTURE = 0,  ///< the subject is beyond the edge or its zone, or too small
    ORB_FINDING_CLIPPED = 1,         ///< the near or the far plane cuts it away
    ORB_FINDING_HIDDEN = 2,          ///< something stands between it and the camera
    ORB_FINDING_INSIDE_OBSTACLE = 3, ///< the camera or its near plane is in something
    ORB_FINDING_JUMP = 4,            ///< the picture jumps, with no cut
    ORB_FINDING_WHIP = 5,            ///< it turns too fast to follow
    ORB_FINDING_SPIN = 6,            ///< a blend turns much further than it has to
    ORB_FINDING_ROLL = 7,            ///< the horizon tips
    ORB_FINDING_BEYOND_ROOM = 8      ///< the picture shows what is outside its room
} orb_finding_kind;
ORB_CHECK_ENUM(orb_finding_kind);

ORB_API const orb_enum *orb_finding_kind_enum(void);

typedef struct orb_finding {
    orb_finding_kind kind;
    double start, end; ///< in seconds since the review began
    int32_t camera;    ///< the live camera's id, from orb_review_frame
    orb_node node;     ///< that camera in a world; otherwise null
    float value;       ///< the worst measurement; orb_finding_measure says of what
    orb_unit unit;     ///< of `value`
    // Private
    uint32_t cause;
} orb_finding;

ORB_API const orb_table *orb_finding_table(void);
/// What `value` measures: "the subject's depth". The text is constant.
ORB_API const char *orb_finding_measure(const orb_finding *finding);
/// What usually fixes it, with the settings' names: "raise far_clip". The text is constant.
ORB_API const char *orb_finding_advice(const orb_finding *finding);

typedef struct orb_review_def {
    float max_turn_rate;   ///< any faster is a whip; default 720 degrees a second
    float max_extra_turn;  ///< any more in a blend is a spin; default 90 degrees
    float max_roll;        ///< default 5 degrees
    float max_lost_time;   ///< how long it may be out of picture, clipped or rolled; default 0.1 s
    float max_hidden_time; ///< default 0.3 s
    orb_axes axes;
} orb_review_def;

/// One frame to review, and which of its motion was intended. Start from zeros: only `view` is
/// required.
typedef struct orb_review_frame {
    orb_view view;
    int32_t camera;  ///< any id, for the findings
    uint32_t events; ///< a director's. Set ORB_EVENT_CUT for a cut of your own
    bool blending;

    orb_pivot subject; ///< what should be seen, if anything
    float radius;      ///< of the subject
    float least_size;  ///< the smallest fraction of the picture's height that it should fill
    /// The part of the picture that it should stay in, as in a composer. Zero means all of it.
    orb_vec2 screen, zone;
    /// In a blend: the picture's height at the subject, in whichever camera shows it smaller.
    float cameras_height;

    // What the player or the shot intended, which a review does not count as a fault.
    float asked_turn, asked_move; ///< since the last frame
    float asked_roll;             ///< to either side
    float asked_hidden_time;      ///< beyond `max_hidden_time`
    float shake_angle, shake_amplitude;
    float cameras_turn; ///< in a blend: how far its two cameras turned since the last frame
    orb_vec3 up;        ///< as orb_director_up gives it; zero means the axes' up
    /// Something else that should be in the picture, such as the hero in a lock-on. Of several,
    /// give the one that is furthest out.
    orb_pivot other_subject;
    float beyond_room; ///< as orb_confiner_overrun gives it
} orb_review_frame;

enum { ORB_MAX_FINDINGS = 32 };

typedef struct orb_review {
    // Private
    orb_review_def def;
    double time;
    orb_view last, glanced;
    orb_vec3 last_up;
    double shifted[3];
    orb_pace pace, glance_pace;
    struct orb_review_glance {
        double start;
        float turned, asked_turn, asked_move, earlier_asked_turn, earlier_asked_move;
        bool jumped;
    } glance;
    struct orb_review_blend {
        double start;
        orb_quat rotation;
        orb_vec3 turn;
        float furthest, cameras_turn, shake_angle, roll, height;
        bool running, steep, flat;
    } blend;
    struct orb_review_camera {
        orb_node node;
        orb_target target, tied;
        orb_quat rotation;
        orb_vec3 subject;
        double yaw, pitch, roll, distance, seeks_until, seeks_tied_until, still_from;
        bool keeps_pivot;
    } cameras[2];
    struct orb_open_finding {
        orb_finding finding;
        bool open, lasted;
    } open[9];
    orb_finding findings[ORB_MAX_FINDINGS];
    uint32_t finding_count, dropped;
    float height;
    int32_t camera;
    orb_node node;
    bool started, had_subject, was_cut;
} orb_review;

ORB_API orb_review_def orb_review_defaults(void);
ORB_API const orb_table *orb_review_table(void);
ORB_API const orb_table *orb_review_frame_table(void);

/// Fails on a negative limit. An infinite limit turns its check off.
ORB_API orb_status orb_review_init(orb_review *review, const orb_review_def *def);

/// Looks at the frame that is `dt` after the last. It makes at most nine casts; `caster` may be
/// null, for an empty scene. Fails on a negative `dt`, or an invalid frame.
ORB_API orb_status orb_review_step(orb_review *review, const orb_review_frame *frame,
                                   const orb_caster *caster, float dt);

/// The same for what a channel shows, with the world's axes and caster. Call it after each step or
/// advance of the world. The subject is what the live camera aims at, or else its pivot if that was
/// in view when the camera went live. A lock-on's hero and foe both count, and so do the members of
/// a group that is being framed. The review's clock keeps running while there is no camera. Fails
/// if `channel` is ORB_MAX_CHANNELS or more.
ORB_API orb_status orb_review_world(orb_review *review, const orb_world *world, uint32_t channel,
                                    float dt);

/// For orb_review_step, when the origin moves: see <orbital/shift.h>. orb_review_world notices that
/// by itself. Fails on a shift that is not finite or would overflow.
ORB_API orb_status orb_review_shift(orb_review *review, orb_vec3 by);

/// Ends the findings that are still going on. A later frame is treated as following a cut.
ORB_API void orb_review_finish(orb_review *review);

/// Takes the next finding. One becomes available a quarter of a second after it ends, or at the end
/// of its blend. False when there are no more.
ORB_API bool orb_review_next(orb_review *review, orb_finding *finding);
/// How many findings were lost, because ORB_MAX_FINDINGS were waiting to be taken.
ORB_API uint32_t orb_review_dropped(const orb_review *review);

ORB_END_DECLS
#endif
