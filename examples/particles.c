// 100,000 particles, each on its way around a pivot of its own, with one call a frame.
#include <orbital/orbital.h>
#include <stdio.h>

enum { COUNT = 100000, FRAMES = 60 };
static orb_vec3 from[COUNT], to[COUNT], pivots[COUNT], positions[COUNT];
static float progress[COUNT];

static orb_vec3 on_unit_sphere(float yaw, float pitch) {
    return (orb_vec3){orb_cos(pitch) * orb_sin(yaw), orb_sin(pitch), orb_cos(pitch) * orb_cos(yaw)};
}

int main(void) {
    for (int i = 0; i < COUNT; ++i) {
        const int row = i / 400;
        pivots[i] = (orb_vec3){(float)(i % 400), 0, (float)row};
        from[i] = orb_vec3_add(pivots[i], on_unit_sphere((float)i, (float)i * 0.3F));
        to[i] = orb_vec3_add(pivots[i], on_unit_sphere((float)i * 1.7F, (float)i * 0.9F));
    }

    float closest = 1;
    for (int frame = 0; frame < FRAMES; ++frame) {
        for (int i = 0; i < COUNT; ++i) {
            progress[i] += (1 - (float)(i % 8) / 16) / (float)FRAMES; // each at its own pace
        }
        orb_blend_positions(positions, from, to, pivots, progress, COUNT, ORB_BLEND_SPHERICAL,
                            (orb_vec3){0, 1, 0});

        // Here you would draw them. This looks at some instead: none cuts toward its pivot.
        for (int i = frame; i < COUNT; i += FRAMES) {
            const float radius = orb_vec3_length(orb_vec3_sub(positions[i], pivots[i]));
            closest = radius < closest ? radius : closest;
        }
    }
    printf("%d particles on %s; the closest came within %.3f of its pivot.\n", COUNT,
           orb_blend_instruction_set(), closest);
    return closest > 0.999F ? 0 : 1;
}
