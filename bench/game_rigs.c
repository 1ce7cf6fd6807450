// Collision, shake, group and framing, each beside the few lines that a game would otherwise have.
// The rivals check no input and do less: one cast, a sum of sines, a centred sphere.
#include "timing.h"

#include <math.h>
#include <orbital/collision.h>
#include <orbital/framing.h>
#include <orbital/group.h>
#include <orbital/math.h>
#include <orbital/shake.h>

enum { frames = 1000, rounds = 200, member_count = 8 };
static const float frame_time = 1.0F / 60;

typedef struct session {
    orb_caster caster;
    orb_collision collision;
    orb_shake shake;
    orb_group group;
    orb_framing framing;
    orb_group_member members[member_count];
    orb_view view;
    float distance, time, halflife;
    volatile orb_pose shown;
} session;

// A wall at z = 4, as cheap as a cast can be, so that the rigs' own cost shows.
static float cast_at_wall(void *context, orb_vec3 from, orb_vec3 to, float radius) {
    (void)context;
    const float gap = fabsf(4 - from.z) - radius;
    return gap < fabsf(to.z - from.z) ? gap / fabsf(to.z - from.z) : 1;
}

static float swing(int frame) { return 3 + (float)(frame % 100) * 0.03F; }

static void run_collision(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        orb_collision_step(&s->collision, (orb_vec3){1, 2, swing(i)}, (orb_vec3){0, 0, 0},
                           &s->caster, frame_time, &s->view.pose.position);
    }
}

static void run_plain_collision(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        const orb_vec3 eye = {1, 2, swing(i)};
        const float length = sqrtf(eye.x * eye.x + eye.y * eye.y + eye.z * eye.z);
        const float limit = length * s->caster.cast(NULL, (orb_vec3){0, 0, 0}, eye, 0.15F);
        const float alpha = 1 - exp2f(-frame_time / s->halflife);
        s->distance = fminf(limit, s->distance + (limit - s->distance) * alpha);
        const float share = s->distance / length;
        s->shown.position = (orb_vec3){eye.x * share, eye.y * share, eye.z * share};
    }
}

static void run_shake(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        orb_pose shaken;
        orb_shake_step(&s->shake, s->view.pose, frame_time, &shaken);
    }
}

static void run_plain_shake(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        s->time = fmodf(s->time + frame_time, 100);
        float n[6];
        for (int k = 0; k < 6; ++k) {
            n[k] = 0.03F * (sinf(s->time * (float)(31 + 3 * k)) + sinf(s->time * (float)(53 + k)));
        }
        const orb_pose pose = s->view.pose;
        s->shown.position = orb_vec3_add(
            pose.position, orb_quat_rotate(pose.rotation, (orb_vec3){n[0], n[1], n[2]}));
        s->shown.rotation =
            orb_quat_mul(pose.rotation, orb_quat_normalize((orb_quat){n[3], n[4], n[5], 1}));
    }
}

static void run_group(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        s->members[i % member_count].target.x = swing(i);
        orb_group_bounds bounds;
        orb_group_step(&s->group, &bounds);
    }
}

static void run_plain_group(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        s->members[i % member_count].target.x = swing(i);
        orb_vec3 sum = {0, 0, 0};
        float total = 0;
        for (const orb_group_member *m = s->members; m < s->members + member_count; ++m) {
            sum = (orb_vec3){sum.x + m->target.x * m->weight, sum.y + m->target.y * m->weight,
                             sum.z + m->target.z * m->weight};
            total += m->weight;
        }
        const orb_vec3 center = {sum.x / total, sum.y / total, sum.z / total};
        float radius = 0;
        for (const orb_group_member *m = s->members; m < s->members + member_count; ++m) {
            const orb_vec3 d = {m->target.x - center.x, m->target.y - center.y,
                                m->target.z - center.z};
            radius = fmaxf(radius, sqrtf(d.x * d.x + d.y * d.y + d.z * d.z) + m->radius);
        }
        s->shown = (orb_pose){center, {0, 0, 0, radius}};
    }
}

static void run_framing(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        orb_view view = s->view;
        orb_framing_step(&s->framing, (orb_vec3){0, 0, -9}, swing(i), frame_time, &view);
    }
}

static void run_plain_framing(void *context) {
    session *s = context;
    for (int i = 0; i < frames; ++i) {
        const orb_lens *lens = &s->view.lens;
        const float half = atanf(0.9F * tanf(lens->fov / 2) * fminf(lens->aspect, 1));
        const float alpha = 1 - exp2f(-frame_time / s->halflife);
        s->distance += (fmaxf(swing(i) / sinf(half), 1) - s->distance) * alpha;
        s->shown.position = orb_quat_rotate(s->view.pose.rotation, (orb_vec3){0, 0, s->distance});
    }
}

int main(void) {
    static session s = {.caster.cast = cast_at_wall, .halflife = 0.2F};
    s.view = orb_view_defaults();
    for (int i = 0; i < member_count; ++i) {
        s.members[i] = (orb_group_member){{0, (float)i, 1}, 1, 0.5F};
    }
    const orb_collision_def collision = orb_collision_defaults();
    orb_shake_def shake = orb_shake_defaults();
    shake.angle = 0.05F;
    orb_framing_def framing = orb_framing_defaults();
    framing.halflife = s.halflife;
    if (orb_collision_init(&s.collision, &collision) || orb_shake_init(&s.shake, &shake) ||
        orb_group_init(&s.group, &(orb_group_def){s.members, member_count}) ||
        orb_framing_init(&s.framing, &framing)) {
        return 1;
    }
    contender rows[][2] = {
        {{"collision", run_collision, &s, 0}, {"plain", run_plain_collision, &s, 0}},
        {{"shake", run_shake, &s, 0}, {"plain", run_plain_shake, &s, 0}},
        {{"group of 8", run_group, &s, 0}, {"plain", run_plain_group, &s, 0}},
        {{"framing", run_framing, &s, 0}, {"plain", run_plain_framing, &s, 0}},
    };
    race_pairs(rows, sizeof rows / sizeof rows[0], rounds, frames);
    return 0;
}
