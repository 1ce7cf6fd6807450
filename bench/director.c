// A director's step, against its number of cameras, of rules, and of past interruptions. Every step
// gives each camera a view and interrupts the blend, so that it also looks a rule up.
#include "timing.h"

#include <orbital/orbital.h>
#include <stdio.h>
#include <stdlib.h>

enum { steps_a_run = 64 };

typedef struct studio {
    orb_director director;
    orb_director_def def;
    orb_view views[2];
    int32_t turn;
} studio;

static void run_studio(void *context) {
    studio *s = context;
    const int32_t cameras = (int32_t)s->def.camera_capacity;
    for (int step = 0; step < steps_a_run; ++step) {
        for (int32_t i = 0; i < cameras; ++i) {
            orb_director_set_view(&s->director, i, &s->views[i % 2]);
        }
        orb_director_set_priority(&s->director, s->turn, 0);
        s->turn = s->turn + 1 < cameras ? s->turn + 1 : 0;
        orb_director_set_priority(&s->director, s->turn, 1);
        orb_director_output output;
        orb_director_step(&s->director, 1.0F / 60, &output);
    }
}

static void open_studio(studio *s, uint32_t cameras, uint32_t rules, int interruptions) {
    *s = (studio){.def = {calloc(cameras, sizeof(orb_camera_slot)), cameras,
                          calloc(rules, sizeof(orb_rule_slot)), rules, orb_axes_gltf()}};
    if (orb_director_init(&s->director, &s->def) != ORB_OK) {
        exit(1);
    }
    for (int i = 0; i < 2; ++i) {
        s->views[i] = orb_view_defaults();
        s->views[i].pose.position = (orb_vec3){i ? 5 : -3, 2, 4};
        s->views[i].pivot.valid = true;
        orb_look_rotation(s->views[i].pose.position, s->views[i].pivot.point, NULL,
                          &s->views[i].pose.rotation);
    }
    for (uint32_t i = 0; i < cameras; ++i) {
        orb_director_add_camera(&s->director, (int32_t)i, 0);
    }
    for (uint32_t i = 0; i < rules; ++i) {
        orb_director_set_rule(&s->director, (int32_t)(i / 1000), (int32_t)(i % 1000), NULL);
    }
    for (int i = 0; i < interruptions; i += steps_a_run) {
        run_studio(s);
    }
}

int main(void) {
    static const struct {
        const char *name;
        uint32_t cameras, rules;
        int interruptions;
    } rows[] = {{"10 cameras, 1 rule", 10, 1, 0},
                {"... with 1,000,000 rules", 10, 1000000, 0},
                {"... after 1,000,000 interruptions", 10, 1, 1000000},
                {"100 cameras", 100, 1, 0},
                {"1,000 cameras", 1000, 1, 0}};
    enum { count = sizeof rows / sizeof *rows };
    static studio studios[count];
    contender field[count];
    for (int i = 0; i < count; ++i) {
        open_studio(&studios[i], rows[i].cameras, rows[i].rules, rows[i].interruptions);
        field[i] = (contender){rows[i].name, run_studio, &studios[i]};
    }
    race(field, count, 100);
    for (int i = 0; i < count; ++i) {
        printf("%-34s %8.0f ns a step  %6.2fx\n", field[i].name,
               field[i].seconds / (double)steps_a_run * 1e9, field[i].seconds / field[0].seconds);
        free(studios[i].def.cameras);
        free(studios[i].def.rules);
    }
    return 0;
}
