// Swings a camera from one side of a subject to the other, around it instead of through it.
#include <orbital/orbital.h>
#include <stdio.h>

int main(void) {
    const orb_vec3 from = {5, 1, 0}, to = {-5, 2, 0}, subject = {0, 0, 0}, up = {0, 1, 0};
    for (int frame = 0; frame <= 4; ++frame) {
        const float t = (float)frame / 4;
        const orb_vec3 eye = orb_blend_position(from, to, subject, t, ORB_BLEND_CYLINDRICAL, up);
        printf("%5.2f %5.2f %5.2f\n", eye.x, eye.y, eye.z);
    }
}
