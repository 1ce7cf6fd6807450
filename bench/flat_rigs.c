// The 2D rigs and the choices, each beside the few lines that a game would otherwise have. The
// rivals check no input and do less: they know their axes, never turn, and depend on the frame
// rate.
#include "timing.h"

#include <math.h>
#include <orbital/orbital.h>

enum { frames = 1000, rounds = 200, room_count = 8 };
static const float frame_time = 1.0F / 60;

typedef struct session {
    orb_position_composer composer;
    orb_confiner confiner;
    orb_pixel_snap snap;
    orb_zone zone;
    orb_clear_shot clear_shot;
    orb_box rooms[room_count];
    orb_volume volumes[room_count];
    orb_caster caster;
    orb_view view;
    orb_vec3 eye;
    float halflife, waited;
    volatile orb_vec3 shown;
    volatile int32_t influence;
} session;

static orb_vec3 hero_at(int frame) {
    return (orb_vec3){fabsf((float)frame - 500) * 0.4F, (float)(frame % 50) * 0.1F, -10};
}

static float clamp(float x, float low, float high) { return x < low ? low : x > high ? high : x; }

static bool holds(const orb_box *box, orb_vec3 p) {
    return p.x >= box->min.x && p.x <= box->max.x && p.y >= box->min.y && p.y <= box->max.y;
}

static float cast_at_nothing(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)context;
    return from.z < to.z + radius ? 1 : 0;
}

static void run_composer(void *context) {
    session *s = context;
    orb_view view = s->view;
    for (int i = 0; i < frames; ++i) {
        orb_position_composer_step(&s->composer, (orb_pose){hero_at(i), {0, 0, 0, 1}}, frame_time,
                                   &view);
    }
}

static float slide(float eye, float hero, float half, float alpha) {
    eye += (clamp(eye, hero - 0.1F * half, hero + 0.1F * half) - eye) * alpha;
    return clamp(eye, hero - 0.8F * half, hero + 0.8F * half);
}

static void run_plain_composer(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        const orb_vec3 hero = hero_at(i);
        const float alpha = 1 - exp2f(-frame_time / s->halflife);
        const float half = s->view.lens.ortho_height / 2;
        s->eye = (orb_vec3){slide(s->eye.x, hero.x, half * s->view.lens.aspect, alpha),
                            slide(s->eye.y, hero.y, half, alpha), hero.z + 10};
        s->shown = s->eye;
    }
}

static void run_confiner(void *context) {
    session *s = context;
    orb_view view = s->view;
    for (int i = 0; i < frames; ++i) {
        view.pose.position = hero_at(i);
        orb_confiner_step(&s->confiner, frame_time, &view);
    }
}

static void run_plain_confiner(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        const orb_vec3 hero = hero_at(i);
        const orb_box *room = s->rooms;
        while (room < s->rooms + room_count - 1 && !holds(room, hero)) {
            ++room;
        }
        const float y = s->view.lens.ortho_height / 2;
        const float x = y * s->view.lens.aspect;
        s->shown = (orb_vec3){clamp(hero.x, room->min.x + x, room->max.x - x),
                              clamp(hero.y, room->min.y + y, room->max.y - y), hero.z};
    }
}

static void run_snap(void *context) {
    session *s = context;
    orb_view view = s->view;
    for (int i = 0; i < frames; ++i) {
        view.pose.position = hero_at(i);
        orb_pixel_snap_step(&s->snap, &view);
    }
}

static void run_plain_snap(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        const orb_vec3 eye = hero_at(i);
        s->shown = (orb_vec3){roundf(eye.x * 16) / 16, roundf(eye.y * 16) / 16, eye.z};
    }
}

static void run_zone(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        int32_t influence;
        orb_zone_step(&s->zone, hero_at(i), &influence);
    }
}

static void run_plain_zone(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        bool inside = false;
        for (int room = 0; room < room_count && !inside; ++room) {
            inside = holds(&s->rooms[room], hero_at(i));
        }
        s->influence = inside ? 10 : 0;
    }
}

static void run_clear_shot(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        int32_t influence;
        orb_clear_shot_step(&s->clear_shot, &s->view, hero_at(450 + i % 100), &s->caster,
                            frame_time, &influence);
    }
}

static void run_plain_clear_shot(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        const orb_vec3 hero = hero_at(450 + i % 100);
        const orb_vec3 seen = orb_quat_rotate(s->view.pose.rotation, hero);
        const float half = s->view.lens.ortho_height / 2;
        const bool clear = fabsf(seen.x) < half * s->view.lens.aspect && fabsf(seen.y) < half &&
                           s->caster.cast(NULL, hero, s->view.pose.position, 0) >= 1;
        s->waited = clear ? s->waited + frame_time : 0;
        s->influence = s->waited > 0.3F ? 10 : 0;
    }
}

int main(void) {
    static session s = {.caster.cast = cast_at_nothing, .halflife = 0.2F};
    s.view = orb_view_defaults();
    s.view.lens.projection = ORB_PROJECTION_ORTHOGRAPHIC;
    for (int i = 0; i < room_count; ++i) {
        s.rooms[i] = (orb_box){{25 * (float)i, 0, -20}, {25 * (float)(i + 1), 20, 0}};
        s.volumes[i] = (orb_volume){.min = s.rooms[i].min, .max = s.rooms[i].max};
    }
    orb_position_composer_def composer = orb_position_composer_defaults();
    composer.dead_zone = (orb_vec2){0.1F, 0.1F};
    const orb_pixel_snap_def snap = orb_pixel_snap_defaults();
    const orb_clear_shot_def clear_shot = orb_clear_shot_defaults();
    if (orb_position_composer_init(&s.composer, &composer) ||
        orb_confiner_init(&s.confiner,
                          &(orb_confiner_def){s.rooms, room_count, .axes = snap.axes}) ||
        orb_pixel_snap_init(&s.snap, &snap) ||
        orb_zone_init(&s.zone, &(orb_zone_def){s.volumes, room_count, 10, 0.5F}) ||
        orb_clear_shot_init(&s.clear_shot, &clear_shot)) {
        return 1;
    }
    contender rows[][2] = {
        {{"position composer", run_composer, &s, 0}, {"plain", run_plain_composer, &s, 0}},
        {{"confiner of 8", run_confiner, &s, 0}, {"plain", run_plain_confiner, &s, 0}},
        {{"pixel snap", run_snap, &s, 0}, {"plain", run_plain_snap, &s, 0}},
        {{"zone of 8", run_zone, &s, 0}, {"plain", run_plain_zone, &s, 0}},
        {{"clear shot", run_clear_shot, &s, 0}, {"plain", run_plain_clear_shot, &s, 0}},
    };
    race_pairs(rows, sizeof rows / sizeof rows[0], rounds, frames);
    return 0;
}
