// Fits a picture into a polygon. The result is continuous in its inputs, and needs no state.
//
// The nearest place that fits would jump at an inner corner, from one arm of the room to the other.
// Instead, each side that cuts into the picture pushes it out along its own normal, by as far as it
// cuts in. Both walls of a corner do, so the picture goes round it. Opposite pushes meet halfway.
//
// Positions are relative to `wish`, where the picture would be with no room, in units in which the
// picture runs from -1 to 1.
#include "rigs/polygon.h"

typedef struct fit_point {
    float at[2];
} fit_point;

typedef struct fit_limits {
    fit_point low, high;
} fit_limits;

typedef struct fit_room {
    const orb_polygon *polygon;
    const orb_picture_in_room *picture;
    orb_vec2 to_right, to_up; // the dot product with each gives a place along that axis
    orb_vec2 reach;           // of the picture, along the plane's axes
    float direction;          // 1 if the room is on the left of its sides, or else -1
    fit_point subject, goal;
    fit_limits limits;
} fit_room;

// For each axis, and for each way along it: [0] is toward minus, and [1] toward plus.
typedef struct fit_walls {
    float push[2][2];
    float passed[2][2]; // the same, counting walls that the picture's middle has passed
    float depth[2][2];  // how far a wall that faces the middle cuts in
    float size[2][2];   // the length of wall in the picture, across that axis
} fit_walls;

static fit_point fit_measure(const fit_room *room, orb_vec2 point) {
    const orb_vec2 way = {point.x - room->picture->wish.x, point.y - room->picture->wish.y};
    return (fit_point){{vec2_dot(way, room->to_right), vec2_dot(way, room->to_up)}};
}

static orb_vec2 fit_on_plane(const fit_room *room, fit_point place) {
    const orb_picture_in_room *picture = room->picture;
    return (orb_vec2){
        picture->wish.x + (place.at[0] * picture->right.x + place.at[1] * picture->up.x),
        picture->wish.y + (place.at[0] * picture->right.y + place.at[1] * picture->up.y)};
}

// The share of a side that is in the picture.
static float fit_share_shown(const float *from, const float *along) {
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 2; ++axis) {
        if (along[axis] != 0) {
            const float edge = along[axis] > 0 ? 1.0F : -1.0F;
            enter = float_max(enter, (-edge - from[axis]) / along[axis]);
            leave = float_min(leave, (edge - from[axis]) / along[axis]);
        }
    }
    return float_max(leave - enter, 0);
}

static float fit_way_back(fit_point from, fit_point to, const float *normal) {
    return (from.at[0] - to.at[0]) * normal[0] + (from.at[1] - to.at[1]) * normal[1];
}

// The side's ends are measured from the picture's middle, which is at `place`.
static void fit_add_side(fit_walls *walls, const fit_room *room, fit_point place, const float *a,
                         const float *b) {
    const float beside = float_max(float_max(float_min(a[0], b[0]), -float_max(a[0], b[0])),
                                   float_max(float_min(a[1], b[1]), -float_max(a[1], b[1])));
    const float along[] = {b[0] - a[0], b[1] - a[1]};
    const float normal[] = {-along[1] * room->direction, along[0] * room->direction};
    const float span = fabsf(normal[0]) + fabsf(normal[1]);
    if (beside >= 1 || !(span > 0)) {
        return;
    }
    const float ahead = -(a[0] * normal[0] + a[1] * normal[1]) / span;
    // Once the subject has gone round a wall, its push fades twice as fast as the subject moves, so
    // that the picture can follow into a passage too narrow for it. It also fades for a goal that
    // leads the subject, or each push would bring more of the wall into view.
    const float by_subject =
        float_max(fit_way_back(place, room->subject, normal) / span - ahead, 0);
    const float by_goal = fit_way_back(place, room->goal, normal) / span - ahead;
    const float passed = float_clamp(by_goal, by_subject, 4 * by_subject);
    const float depth = 1 - float_max(beside, float_max(fabsf(ahead), ahead + 2 * passed));
    if (!(depth > 0)) {
        return;
    }
    const float faces = float_ramp(ahead, -0.05F, 0);
    const float stride = depth * span / (normal[0] * normal[0] + normal[1] * normal[1]);
    // Fade in the length of a wall that enters the picture broadside, or it would jump.
    const float shown = fit_share_shown(a, along) * float_min(8 * depth, 1);
    for (int axis = 0; axis < 2; ++axis) {
        const int way = normal[axis] > 0;
        const float part = fabsf(normal[axis]);
        // What a limit stops along the other axis has to be made up along this one.
        const int other = 1 - axis;
        const float slack = normal[other] > 0 ? room->limits.high.at[other] - place.at[other]
                                              : place.at[other] - room->limits.low.at[other];
        const float stopped =
            (stride * fabsf(normal[other]) - float_max(slack, 0)) * fabsf(normal[other]);
        const float push =
            stride * part + (stopped > 0 && part > 0
                                 ? float_min(stopped / part, 1) * float_min(8 * part / span, 1)
                                 : 0);
        walls->push[axis][way] = float_max(walls->push[axis][way], faces * push);
        walls->passed[axis][way] = float_max(walls->passed[axis][way], push);
        walls->depth[axis][way] =
            float_max(walls->depth[axis][way], faces * depth * float_ramp(part / span, 0.2F, 0.5F));
        walls->size[axis][way] += shown * part;
    }
}

static fit_walls fit_find_walls(const fit_room *room, fit_point place) {
    const orb_polygon *polygon = room->polygon;
    const orb_vec2 middle = fit_on_plane(room, place);
    const orb_vec2 low = {middle.x - room->reach.x, middle.y - room->reach.y};
    const orb_vec2 high = {middle.x + room->reach.x, middle.y + room->reach.y};
    fit_walls walls = {0};
    for (uint32_t run = 0; run < polygon->run_count; ++run) {
        if (!polygon_run_meets(polygon, run, low, high)) {
            continue;
        }
        const uint32_t first = run * polygon->run_length;
        fit_point from = {0};
        for (uint32_t i = first, end = polygon_run_end(polygon, run); i <= end; ++i) {
            fit_point to = fit_measure(room, polygon_corner(polygon, i));
            to.at[0] -= place.at[0];
            to.at[1] -= place.at[1];
            if (i != first) {
                fit_add_side(&walls, room, place, from.at, to.at);
            }
            from = to;
        }
    }
    return walls;
}

// The far face of a thin wall does not push against its near one. And a step in a floor should
// hardly push sideways, since rising clears it. So a wall's push is limited by its length, relative
// to that of the walls at right angles to it, or to the room that those leave.
static float fit_push(const fit_walls *walls, int axis, int way) {
    const float *across = walls->size[1 - axis];
    const float *squeeze = walls->push[1 - axis];
    const float push =
        float_max(walls->push[axis][way], walls->passed[axis][way] - walls->push[axis][1 - way]);
    const float rival = float_min((across[0] + across[1]) / 2, 2 - squeeze[0] - squeeze[1]);
    return push * rival > walls->size[axis][way] ? walls->size[axis][way] / rival : push;
}

// Alternates full pushes, which clear one wall, with half pushes, which find the middle between
// two.
static fit_point fit_settle(const fit_room *room, fit_point place, int pushes, fit_walls *walls) {
    for (int round = 0;; ++round) {
        *walls = fit_find_walls(room, place);
        fit_point next;
        for (int axis = 0; axis < 2; ++axis) {
            const float push = fit_push(walls, axis, 1) - fit_push(walls, axis, 0);
            next.at[axis] = float_clamp(place.at[axis] + (round % 2 == 0 ? push : push / 2),
                                        room->limits.low.at[axis], room->limits.high.at[axis]);
        }
        if (round == pushes ||
            fabsf(next.at[0] - place.at[0]) + fabsf(next.at[1] - place.at[1]) < 1e-6F) {
            return place;
        }
        place = next;
    }
}

// At a corner, a camera that leads or trails its subject could leave it at the picture's edge. So a
// long wall starts to push the goal when the subject is nearly level with the wall's end.
static void fit_add_long_side(float push[2][2], const fit_room *room, fit_point a, fit_point b) {
    const orb_vec2 along = {b.at[0] - a.at[0], b.at[1] - a.at[1]};
    const float shortest = 0.25F;
    if (vec2_dot(along, along) <= shortest * shortest) {
        return;
    }
    const float length = vec2_length(along);
    const float normal[] = {-along.y * room->direction / length,
                            along.x * room->direction / length};
    const float span = fabsf(normal[0]) + fabsf(normal[1]);
    const orb_vec2 subject = {room->subject.at[0] - a.at[0], room->subject.at[1] - a.at[1]};
    const float gone = vec2_dot(subject, along) / length;
    const float past_end = float_max(float_max(-gone, gone - length), 0);
    const float passed = float_max(-(subject.x * normal[0] + subject.y * normal[1]), 0);
    const float ahead =
        (room->goal.at[0] - a.at[0]) * normal[0] + (room->goal.at[1] - a.at[1]) * normal[1];
    const float depth =
        (span - ahead - 2 * (past_end + passed)) * float_ramp(length, shortest, 3 * shortest);
    for (int axis = 0; axis < 2; ++axis) {
        float *most = &push[axis][normal[axis] > 0];
        *most = float_max(*most, depth * fabsf(normal[axis]));
    }
}

static void fit_look_round_corners(fit_room *room) {
    const orb_polygon *polygon = room->polygon;
    const orb_vec2 middle = fit_on_plane(room, room->subject);
    const orb_vec2 low = vec2_add_scaled(middle, room->reach, -4);
    const orb_vec2 high = vec2_add_scaled(middle, room->reach, 4);
    float push[2][2] = {{0}};
    for (uint32_t run = 0; run < polygon->run_count; ++run) {
        const uint32_t end =
            polygon_run_meets(polygon, run, low, high) ? polygon_run_end(polygon, run) : 0;
        for (uint32_t i = run * polygon->run_length; i < end; ++i) {
            fit_add_long_side(push, room, fit_measure(room, polygon_corner(polygon, i)),
                              fit_measure(room, polygon_corner(polygon, i + 1)));
        }
    }
    room->goal.at[0] += push[0][1] - push[0][0];
    room->goal.at[1] += push[1][1] - push[1][0];
}

// Toward the goal, but not through a wall.
static fit_point fit_approach(fit_point place, fit_point goal, const fit_walls *walls) {
    for (int axis = 0; axis < 2; ++axis) {
        const float way = goal.at[axis] - place.at[axis];
        const float most = 0.95F * float_max(1 - walls->depth[axis][way < 0], 0);
        place.at[axis] =
            fabsf(way) <= most ? goal.at[axis] : place.at[axis] + float_clamp(way, -most, most);
    }
    return place;
}

static fit_room fit_room_for(const orb_polygon *polygon, const orb_picture_in_room *picture) {
    const orb_vec2 right = picture->right;
    const orb_vec2 up = picture->up;
    const float width = vec2_dot(right, right);
    const float height = vec2_dot(up, up);
    return (fit_room){.polygon = polygon,
                      .picture = picture,
                      .to_right = {right.x / width, right.y / width},
                      .to_up = {up.x / height, up.y / height},
                      .reach = {fabsf(right.x) + fabsf(up.x), fabsf(right.y) + fabsf(up.y)},
                      .direction = right.x * up.y < right.y * up.x ? -1.0F : 1.0F};
}

static float fit_deepest(const fit_walls *walls) {
    return float_max(float_max(walls->depth[0][0], walls->depth[0][1]),
                     float_max(walls->depth[1][0], walls->depth[1][1]));
}

// By how much the picture is too large for the gap between two walls.
static float fit_squeeze(const float *depths) {
    return float_min((depths[0] + depths[1]) / 2, 4 * float_min(depths[0], depths[1]));
}

static fit_limits fit_near(fit_point place, float reach) {
    return (fit_limits){{{place.at[0] - reach, place.at[1] - reach}},
                        {{place.at[0] + reach, place.at[1] + reach}}};
}

// Starts at the subject, to stay on its side of a thin wall, and works toward `wish`.
orb_vec2 orb_polygon_fit(const orb_polygon *polygon, const orb_picture_in_room *picture,
                         orb_excess *excess) {
    fit_room room = fit_room_for(polygon, picture);
    fit_point place = fit_measure(&room, picture->subject);
    place = (fit_point){{float_clamp(place.at[0], -1, 1), float_clamp(place.at[1], -1, 1)}};
    orb_vec2 start = fit_on_plane(&room, place);
    int direction = orb_polygon_winding(polygon, start);
    if (direction == 0) {
        direction = orb_polygon_direction(polygon);
        const fit_point inside = fit_measure(&room, orb_polygon_bring_in(polygon, start));
        room.goal = (fit_point){{inside.at[0] - place.at[0], inside.at[1] - place.at[1]}};
        place = inside;
    }
    room.direction *= direction < 0 ? -1.0F : 1.0F;
    room.subject = place;
    if (picture->give == 0) {
        fit_look_round_corners(&room);
    }

    const fit_limits shown = fit_near(place, 1 + picture->give);
    for (int axis = 0; axis < 2; ++axis) {
        const float low = shown.low.at[axis];
        const float high = shown.high.at[axis];
        room.limits.low.at[axis] = float_clamp(vec2_part(picture->low, axis), low, high);
        room.limits.high.at[axis] = float_clamp(vec2_part(picture->high, axis), low, high);
    }
    fit_walls walls = fit_find_walls(&room, place);
    for (int round = 0; round < 4; ++round) {
        place = fit_settle(&room, fit_approach(place, room.goal, &walls), 4, &walls);
        if (place.at[0] == room.goal.at[0] && place.at[1] == room.goal.at[1] &&
            fit_deepest(&walls) == 0) {
            break;
        }
    }
    place = fit_deepest(&walls) > 1e-5F ? fit_settle(&room, place, 24, &walls) : place;
    const float squeeze = float_max(fit_squeeze(walls.depth[0]), fit_squeeze(walls.depth[1]));
    if (fit_deepest(&walls) > 1e-5F) {
        // The room now overrides framing's area, but may not push the picture far off a subject in
        // a wedge.
        room.limits = fit_near(room.subject, 1 + picture->give + float_max(0.1F - 2 * squeeze, 0));
        place = fit_settle(&room, place, 24, &walls);
    }
    *excess = (orb_excess){float_max(squeeze, fit_deepest(&walls)), fit_deepest(&walls)};
    return fit_on_plane(&room, place);
}
