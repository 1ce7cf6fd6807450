#include "turntable_fit.h"

#include <math.h>
#include <orbital/math.h>

static const double turntable_padding = 0.1;

static double radians(double degrees) { return degrees * (double)ORB_PI / 180; }

// For the three faces of the padded frustum, the reach is the distance at which a vertex touches
// it.
turntable_fit turntable_fit_begin(double pitch, double fov, double aspect) {
    const double sine = sin(radians(pitch));
    const double cosine = cos(radians(pitch));
    const double steep = 1 / ((1 - turntable_padding) * tan(radians(fov) / 2));
    const double none = -(double)INFINITY;
    return (turntable_fit){.top = {fabs(cosine - sine * steep), sine + cosine * steep, none},
                           .bottom = {fabs(cosine + sine * steep), sine - cosine * steep, none},
                           .side = {hypot(cosine, steep / aspect), sine, none},
                           .camera = {cosine, sine, none}};
}

static void reach_toward(struct turntable_plane *plane, double radius, double height) {
    const double reach = radius * plane->across + height * plane->along;
    plane->reach = reach > plane->reach ? reach : plane->reach;
}

void turntable_fit_add(turntable_fit *fit, double radius, double height) {
    reach_toward(&fit->top, radius, height);
    reach_toward(&fit->bottom, radius, height);
    reach_toward(&fit->side, radius, height);
    reach_toward(&fit->camera, radius, height);
}

// The clip planes leave room for a floor and a backdrop.
turntable_camera turntable_fit_camera(const turntable_fit *fit, double radius) {
    const double front = fit->camera.reach;
    const double distance =
        fmax(fmax(fit->top.reach, fit->bottom.reach), fmax(fit->side.reach, front + radius / 100));
    return (turntable_camera){.distance = distance,
                              .min_distance = distance / 1000,
                              .near_clip = (distance - front) / 10,
                              .far_clip = 10 * (distance + radius)};
}
