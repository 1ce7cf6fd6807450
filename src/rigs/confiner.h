// What the confiner's files share, and what the world needs of it.
#ifndef ORB_RIGS_CONFINER_H
#define ORB_RIGS_CONFINER_H

#include "rigs/flat.h"
#include "rigs/volume.h"

#include <orbital/confiner.h>

// The index of a former room that is no longer in the list as it was, and is kept as a box.
#define ORB_UNLISTED_ROOM UINT32_MAX

enum { confiner_none_free = -1 };

// What one step is given.
typedef struct orb_confinement {
    const orb_confiner_def *def;
    orb_view view;        // with a unit rotation
    orb_vec3 subject;     // its pivot, or else its eye
    const orb_area *area; // or null
    float unit_height;    // for whole zooms, or 0
    float give;           // as in orb_picture_in_room
} orb_confinement;

// The plane on which the picture is measured.
typedef struct orb_room_plane {
    int axis;     // across it. Along this one the eye is free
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

// And not on its way there from another room.
static inline bool confiner_is_in_polygon(const orb_confiner *rig) {
    return rig->started && rig->unrest == 0 && rig->def.shapes && rig->room < rig->def.room_count &&
           volume_is_polygon(&rig->def.shapes[rig->room]);
}

// ---- confiner.c ----

// If the rooms are given as boxes, writes them to `shapes`, and has the def use those.
void orb_confiner_make_shapes(orb_confiner_def *def, orb_volume *shapes);
// Differs if the room does. It is never 0.
uint32_t orb_room_fingerprint(const orb_volume *room);

// ---- confiner_rooms.c ----

// For a box, in its own frame.
orb_room_plane orb_box_room_plane(const orb_confinement *job, const orb_volume *room);
uint32_t orb_confiner_pick_room(const orb_confiner *rig, const orb_confinement *job);
// The share of the step at which the subject was in the new room, and out of the old unless that
// holds the new.
float orb_confiner_change_time(const orb_confiner *rig, const orb_confinement *job, uint32_t room);

// ---- confiner_fit.c ----

typedef struct orb_room_fit {
    orb_vec3 eye;
    float zoom;    // the share of its size that is left to the lens
    float overrun; // how far the picture shows beyond a wall
} orb_room_fit;

orb_room_fit orb_fit_in_room(const orb_confinement *job, const orb_volume *room);
void orb_lens_zoom(orb_lens *lens, float share);

// ---- confiner_step.c ----

orb_status orb_confiner_advance(orb_confiner *rig, const orb_area *area, float unit_height,
                                float dt, orb_view *view);
// For a view that is a mix of others. It is left alone unless the rig is at home in a polygon.
orb_room_fit orb_confiner_fit_mix(const orb_confiner *rig, float least_height,
                                  const orb_view *view);

#endif
