#include "raster.h"

#include <math.h>
#include <string.h>

// The near plane can add one to a face's four.
enum { most_corners = 5 };

void raster_begin(raster *target, const orb_view *view) {
    target->view = orb_view_matrix(view, NULL);
    orb_projection_matrix(&view->lens, ORB_DEPTH_ZERO_TO_ONE, NULL, &target->projection);
    target->near_clip = view->lens.near_clip;
    memset(target->nearness, 0, sizeof target->nearness);
}

static orb_vec3 transformed(const orb_mat4 *matrix, orb_vec3 p) {
    const float *m = matrix->m;
    return (orb_vec3){m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                      m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                      m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
}

// From view space to pixels, with the nearness in z.
static orb_vec3 projected(const raster *target, orb_vec3 point) {
    const orb_vec3 clip = transformed(&target->projection, point);
    const float nearness = -1 / point.z;
    return (orb_vec3){(1 + clip.x * nearness) * (float)CANVAS_WIDTH / 2,
                      (1 - clip.y * nearness) * (float)CANVAS_HEIGHT / 2, nearness};
}

// The first of `count` pixels whose centre is at or beyond `edge`.
static int first_pixel(float edge, int count) {
    return (int)fminf(fmaxf(ceilf(edge - 0.5F), 0), (float)count);
}

static void fill_row(raster *target, int y, orb_vec3 left, orb_vec3 right, uint32_t surface) {
    const int end = first_pixel(right.x, CANVAS_WIDTH);
    const float slope = (right.z - left.z) / (right.x - left.x);
    for (int x = first_pixel(left.x, CANVAS_WIDTH); x < end; ++x) {
        const float nearness = left.z + ((float)x + 0.5F - left.x) * slope;
        if (nearness > target->nearness[y][x]) {
            target->nearness[y][x] = nearness;
            target->surface[y][x] = surface;
        }
    }
}

static void fill_polygon(raster *target, const orb_vec3 *corners, int count, uint32_t surface) {
    float top = CANVAS_HEIGHT;
    float bottom = 0;
    for (int i = 0; i < count; ++i) {
        top = fminf(top, corners[i].y);
        bottom = fmaxf(bottom, corners[i].y);
    }
    const int end = first_pixel(bottom, CANVAS_HEIGHT);
    for (int y = first_pixel(top, CANVAS_HEIGHT); y < end; ++y) {
        const float middle = (float)y + 0.5F;
        orb_vec3 left = {CANVAS_WIDTH, 0, 0};
        orb_vec3 right = {0};
        // Edges that run down are on the left, so a face seen from behind fills nothing.
        for (int i = 0; i < count; ++i) {
            const orb_vec3 a = corners[i];
            const orb_vec3 b = corners[(i + 1) % count];
            if (a.y <= middle && middle < b.y) {
                left = orb_vec3_lerp(a, b, (middle - a.y) / (b.y - a.y));
            } else if (b.y <= middle && middle < a.y) {
                right = orb_vec3_lerp(b, a, (middle - b.y) / (a.y - b.y));
            }
        }
        fill_row(target, y, left, right, surface);
    }
}

void raster_face(raster *target, const orb_vec3 *corners, int count, uint32_t surface) {
    orb_vec3 visible[most_corners + 1];
    int visible_count = 0;
    for (int i = 0; i < count && visible_count < most_corners; ++i) {
        const orb_vec3 a = transformed(&target->view, corners[i]);
        const orb_vec3 b = transformed(&target->view, corners[(i + 1) % count]);
        const float a_ahead = -a.z - target->near_clip;
        const float b_ahead = -b.z - target->near_clip;
        if (a_ahead > 0) {
            visible[visible_count++] = projected(target, a);
        }
        if ((a_ahead > 0) != (b_ahead > 0)) {
            const orb_vec3 crossing = orb_vec3_lerp(a, b, a_ahead / (a_ahead - b_ahead));
            visible[visible_count++] = projected(target, crossing);
        }
    }
    fill_polygon(target, visible, visible_count, surface);
}
