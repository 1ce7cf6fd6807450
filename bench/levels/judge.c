#include "judge.h"

enum { lunge_frames = frames_a_second / 10 };

bool is_pop(const film_frame *film, int frame) {
    return fabsf(film[frame].distance - film[frame - 1].distance) > 1;
}

static bool is_lunging(const film_frame *film, int frame) {
    for (int back = 1; back <= lunge_frames && back <= frame; ++back) {
        if (fabsf(film[frame].distance - film[frame - back].distance) > 1) {
            return true;
        }
    }
    return false;
}

// Casts a ray between each pair of the five points that the eye and the near plane's corners make.
static bool is_clipped(const orb_mesh *mesh, const orb_view *view) {
    orb_vec3 points[5] = {view->pose.position};
    for (int i = 0; i < 4; ++i) {
        const orb_vec2 corner = {i % 2 ? 1 : -1, i / 2 ? 1 : -1};
        points[i + 1] = orb_view_from_screen(view, corner, view->lens.near_clip, NULL);
        for (int k = 0; k <= i; ++k) {
            if (!is_clear(mesh, points[k], points[i + 1], 0)) {
                return true;
            }
        }
    }
    return false;
}

static bool shows(const orb_view *view, orb_vec3 point) {
    orb_vec2 at;
    return orb_view_to_screen(view, point, NULL, &at, NULL) == ORB_OK && fabsf(at.x) <= 1 &&
           fabsf(at.y) <= 1;
}

void judge_film(const orb_mesh *mesh, const moment *script, const film_frame *film, int frames,
                verdict *total) {
    for (int frame = 1; frame < frames; ++frame) {
        const film_frame *now = &film[frame];
        ++total->frames;
        total->pops += is_pop(film, frame);
        total->lunges += is_lunging(film, frame) && !is_lunging(film, frame - 1);
        total->close += now->distance < 0.5F;
        total->hidden += !is_clear(mesh, now->view.pose.position, script[frame].head, 0);
        total->clipped += is_clipped(mesh, &now->view);
        total->lost +=
            now->distance >= 1 && (!shows(&now->view, script[frame].head) ||
                                   (now->foe.valid && !shows(&now->view, now->foe.point)));
        total->casts += now->casts;
        total->most_casts = now->casts > total->most_casts ? now->casts : total->most_casts;
        total->distance += now->distance;
    }
}
