// Interface elements that move around a focus. The buttons of a menu fan out from a column on the
// left of a portrait to an arc on its right. Sliding straight there, they would cover the portrait.
#include <orbital/orbital.h>
#include <stdio.h>

enum { BUTTONS = 4, FRAMES = 18 };

int main(void) {
    const orb_vec3 focus = {400, 300, 0}; // in pixels; z is not used
    const float portrait_radius = 100;

    orb_arc arcs[BUTTONS];
    for (int i = 0; i < BUTTONS; ++i) {
        const float angle = orb_radians(45 - 30 * (float)i);
        orb_arc_def def = orb_arc_defaults();
        def.a = (orb_vec3){270, 240 + 40 * (float)i, 0};
        def.b = orb_vec3_add(focus, (orb_vec3){160 * orb_cos(angle), 160 * orb_sin(angle), 0});
        def.pivot = focus;
        def.axis = (orb_vec3){0, 0, 1};
        def.side = ORB_ARC_COUNTER_CLOCKWISE; // all the same way, so that none crosses another
        if (orb_arc_init(&arcs[i], &def) != ORB_OK) {
            return 1;
        }
    }

    bool covered = false;
    for (int frame = 0; frame <= FRAMES; ++frame) {
        const float t = orb_curve_value(ORB_CURVE_BACK_OUT, (float)frame / (float)FRAMES);
        for (int i = 0; i < BUTTONS; ++i) {
            const orb_vec3 button = orb_arc_position(&arcs[i], t);
            covered = covered || orb_vec3_length(orb_vec3_sub(button, focus)) < portrait_radius;
            printf("(%3.0f, %3.0f)%s", button.x, button.y, i + 1 < BUTTONS ? "  " : "\n");
        }
    }
    return covered ? 1 : 0;
}
