#include "canvas.h"

#include <ctype.h>
#include <math.h>

static void paint(canvas *picture, int x, int y, uint32_t color, float opacity) {
    if (x >= 0 && x < CANVAS_WIDTH && y >= 0 && y < CANVAS_HEIGHT) {
        picture->pixels[y][x] = color_mix(picture->pixels[y][x], color, opacity);
    }
}

void canvas_rectangle(canvas *picture, int x, int y, int width, int height, uint32_t color,
                      float opacity) {
    for (int row = y; row < y + height; ++row) {
        for (int column = x; column < x + width; ++column) {
            paint(picture, column, row, color, opacity);
        }
    }
}

void canvas_ring(canvas *picture, float x, float y, float radius, float width, uint32_t color) {
    for (int row = (int)(y - radius) - 1; row <= (int)(y + radius) + 1; ++row) {
        for (int column = (int)(x - radius) - 1; column <= (int)(x + radius) + 1; ++column) {
            const float inside = radius - hypotf((float)column - x, (float)row - y);
            paint(picture, column, row, color, fminf(inside + 0.5F, width - inside + 1));
        }
    }
}

enum { glyph_width = 5, glyph_height = 7 };

// A byte for each column, with the top in its lowest bit.
static const uint8_t *glyph_of(char character) {
    static const uint8_t letters[26][glyph_width] = {
        {126, 9, 9, 9, 126},   {127, 73, 73, 73, 54}, {62, 65, 65, 65, 34},   {127, 65, 65, 65, 62},
        {127, 73, 73, 73, 65}, {127, 9, 9, 9, 1},     {62, 65, 73, 73, 122},  {127, 8, 8, 8, 127},
        {0, 65, 127, 65, 0},   {32, 64, 64, 64, 63},  {127, 8, 20, 34, 65},   {127, 64, 64, 64, 64},
        {127, 2, 12, 2, 127},  {127, 4, 8, 16, 127},  {62, 65, 65, 65, 62},   {127, 9, 9, 9, 6},
        {62, 65, 81, 33, 94},  {127, 9, 25, 41, 70},  {38, 73, 73, 73, 50},   {1, 1, 127, 1, 1},
        {63, 64, 64, 64, 63},  {31, 32, 64, 32, 31},  {127, 32, 24, 32, 127}, {99, 20, 8, 20, 99},
        {3, 4, 120, 4, 3},     {97, 81, 73, 69, 67}};
    static const uint8_t hyphen[glyph_width] = {0, 8, 8, 8, 0};
    static const uint8_t space[glyph_width] = {0};
    const int capital = toupper((unsigned char)character);
    if (capital >= 'A' && capital <= 'Z') {
        return letters[capital - 'A'];
    }
    return character == '-' ? hyphen : space;
}

int canvas_text(canvas *picture, int x, int y, int size, const char *text, uint32_t color) {
    for (; *text; ++text, x += (glyph_width + 1) * size) {
        const uint8_t *glyph = glyph_of(*text);
        for (int column = 0; column < glyph_width; ++column) {
            for (int row = 0; row < glyph_height; ++row) {
                const float lit = (float)(glyph[column] >> row & 1);
                canvas_rectangle(picture, x + column * size, y + row * size, size, size, color,
                                 lit);
            }
        }
    }
    return x;
}
