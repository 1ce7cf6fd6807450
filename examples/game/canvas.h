// Pixels, and flat drawing on them. A colour is 0xRRGGBB, and y runs down.
#ifndef GAME_CANVAS_H
#define GAME_CANVAS_H

#include <stdint.h>

enum { CANVAS_WIDTH = 960, CANVAS_HEIGHT = 540 };

typedef struct canvas {
    uint32_t pixels[CANVAS_HEIGHT][CANVAS_WIDTH];
} canvas;

/// `a` at 0 or less, and `b` at 1 or more.
static inline uint32_t color_mix(uint32_t a, uint32_t b, float t) {
    const int share = (int)(t * 256);
    const uint32_t of_b = (uint32_t)(share < 0 ? 0 : share > 256 ? 256 : share);
    const uint32_t red_and_blue = (a & 0xFF00FF) * (256 - of_b) + (b & 0xFF00FF) * of_b;
    const uint32_t green = (a & 0xFF00) * (256 - of_b) + (b & 0xFF00) * of_b;
    return ((red_and_blue & 0xFF00FF00) | (green & 0xFF0000)) >> 8;
}

// Each of these leaves out what is off the canvas.

void canvas_rectangle(canvas *picture, int x, int y, int width, int height, uint32_t color,
                      float opacity);
/// A ring with a width of `radius` or more is a disc.
void canvas_ring(canvas *picture, float x, float y, float radius, float width, uint32_t color);
/// Letters and hyphens, in capitals 7 * `size` high. Returns the x at which the text ends.
int canvas_text(canvas *picture, int x, int y, int size, const char *text, uint32_t color);

#endif
