// What the confiner's files share, and what the world needs of it.
#ifndef ORB_RIGS_CONFINER_H
#define ORB_RIGS_CONFINER_H

#include "rigs/flat.h"
#include "rigs/volume.h"

#include <orbital/confiner.h>

// Marks a former room that has been edited since, so that its old box is stored instead of its
// index.
#define ORB_UNLISTED_ROOM UINT32_MAX

enum { confiner_none_free = -1 };

// What one step is given.
typedef struct orb_confinement {
    const orb_confiner_def *def;
    orb_view view;        // with a unit rotation
    orb_vec3 subject;     // its pivot, or else its eye
    const orb_area *area; // or null
    float unit_height;    // see orb_whole_zoom; 0 for any zoom
    float give;           // as in orb_picture_in_room
} orb_confinement;

// The plane on which the picture is measured.
typedef struct orb_room_plane {
    int axis;     // its normal; the eye is free along this axis
    float toward; // 1 or -1: the way along that axis from the eye to the plane
} orb_room_plane;

static inline orb_volume confiner_room_at(const orb_confiner_def *def, uint32_t index) {
    return def->rooms ? (orb_volume){.min = def->rooms[index].min, .max = def->rooms[index].max}
                      : def->shapes[index];
}

static inline bool room_is_plain_box(const orb_volume *room) {
    return !volume_is_polygon(room) && !volume_is_turned(room);
}

static inline bool confiner_slips(const orb_confiner *rig) {
    return !vec3_is_zero(rig->brake.slip.move) || rig->brake.slip.zoom != 0;
}

// Whether the room is a polygon, and the move from the last room has ended.
static inline bool confiner_is_in_polygon(const orb_confiner *rig) {
    return rig->started && rig->unrest == 0 && rig->def.shapes && rig->room < rig->def.room_count &&
           volume_is_polygon(&rig->def.shapes[rig->room]);
}

// ---- confiner.c ----

// If the rooms are given as boxes, writes them to `shapes`, and points the settings at those.
void orb_confiner_make_shapes(orb_confiner_def *def, orb_volume *shapes);
// A hash of the room's corners. It is never 0.
uint32_t orb_room_fingerprint(const orb_volume *room);

// ---- confiner_rooms.c ----

// For a box, in its local space.
orb_room_plane orb_box_room_plane(const orb_confinement *job, const orb_volume *room);
uint32_t orb_confiner_pick_room(const orb_confiner *rig, const orb_confinement *job);
// When the subject changed rooms, as a fraction of the step: when it was inside the new room, and
// also out of the old one if it has left that.
float orb_confiner_change_time(const orb_confiner *rig, const orb_confinement *job, uint32_t room);

// ---- confiner_fit.c ----

typedef struct orb_room_fit {
    orb_vec3 eye;
    float zoom;    // the factor on the picture's size, up to 1
    float overrun; // how far the picture shows beyond a wall
} orb_room_fit;

orb_room_fit orb_fit_in_room(const orb_confinement *job, const orb_volume *room);
void orb_lens_zoom(orb_lens *lens, float share);

// ---- confiner_step.c ----

orb_status orb_confiner_advance(orb_confiner *rig, const orb_area *area, float unit_height,
                                float dt, orb_view *view);
// Fits a blended or interpolated view. It is left alone unless confiner_is_in_polygon.
orb_room_fit orb_confiner_fit_mix(const orb_confiner *rig, float least_height,
                                  const orb_view *view);

#endif
