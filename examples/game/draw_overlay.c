#include "draw.h"

#include <math.h>
#include <string.h>

enum { ink = 0xFFFFFF, panel = 0x141827, accent = 0xFFC53D };
enum { margin = 12, bar_height = 52, map_scale = 3, map_size = 2 * LEVEL_REACH * map_scale };
enum { map_left = CANVAS_WIDTH - margin - map_size };

static void draw_keys(canvas *picture) {
    enum { columns = 6 };
    static const char *const keys[][2] = {{"WASD", "walk"},   {"mouse", "look"}, {"space", "jump"},
                                          {"wheel", "zoom"},  {"E", "bomb"},     {"P", "pause"},
                                          {"shift", "aim"},   {"V", "own eyes"}, {"F", "lock-on"},
                                          {"C", "cut-scene"}, {"R", "respawn"}};
    static const int column_x[columns] = {24, 180, 350, 520, 700, 850};
    const int top = CANVAS_HEIGHT - bar_height;
    canvas_rectangle(picture, 0, top, CANVAS_WIDTH, bar_height, panel, 0.75F);
    for (int i = 0; i < (int)(sizeof keys / sizeof keys[0]); ++i) {
        const int y = top + 8 + i / columns * 22;
        const int x = canvas_text(picture, column_x[i % columns], y, 2, keys[i][0], accent);
        canvas_text(picture, x + 10, y, 2, keys[i][1], ink);
    }
}

// With a bar beneath it that fills as the blend runs.
static void draw_name(canvas *picture, const char *name, float progress) {
    const int width = 18 * (int)strlen(name) + 21;
    canvas_rectangle(picture, margin, margin, width, 41, panel, 0.75F);
    canvas_text(picture, margin + 12, margin + 9, 3, name, ink);
    canvas_rectangle(picture, margin, margin + 38, (int)((float)width * progress), 3, accent, 1);
}

static orb_vec2 on_map(orb_vec3 point) {
    return (orb_vec2){(float)map_left + (point.x + (float)LEVEL_REACH) * (float)map_scale,
                      (float)margin + (point.z + (float)LEVEL_REACH) * (float)map_scale};
}

static void draw_dot(canvas *picture, orb_vec3 point, float radius, uint32_t color) {
    const orb_vec2 at = on_map(point);
    canvas_ring(picture, at.x, at.y, radius, radius, color);
}

static void draw_map(canvas *picture, const game *state, const orb_view *view) {
    for (const block *b = level_blocks; b < level_blocks + level_block_count; ++b) {
        const orb_vec2 low = on_map(b->low);
        const orb_vec2 high = on_map(b->high);
        const uint32_t color = b->kind == BLOCK_GROUND ? panel : 0xB8C0D8;
        canvas_rectangle(picture, (int)low.x, (int)low.y, (int)(high.x - low.x),
                         (int)(high.y - low.y), color, b->low.y > 0 ? 0.25F : 0.8F);
    }
    // The two edges of what the camera sees.
    for (int i = 1; i <= 12; ++i) {
        const float depth = (float)i * 0.3F;
        draw_dot(picture, orb_view_from_screen(view, (orb_vec2){-1, 0}, depth, NULL), 0.7F, accent);
        draw_dot(picture, orb_view_from_screen(view, (orb_vec2){1, 0}, depth, NULL), 0.7F, accent);
    }
    draw_dot(picture, view->pose.position, 2.5F, accent);
    draw_dot(picture, state->drone, 3, DRONE_COLOR);
    draw_dot(picture, state->head, 3, color_mix(HERO_COLOR, ink, 0.3F));
}

static void draw_sight(canvas *picture, orb_vec2 screen, float radius, uint32_t color) {
    if (fabsf(screen.x) < 1 && fabsf(screen.y) < 1) {
        const float x = (1 + screen.x) * (float)CANVAS_WIDTH / 2;
        const float y = (1 - screen.y) * (float)CANVAS_HEIGHT / 2;
        canvas_ring(picture, x, y, radius + 1, 3.5F, panel);
        canvas_ring(picture, x, y, radius, 1.5F, color);
    }
}

void draw_overlay(canvas *picture, const game *state, const cameras *all, bool paused) {
    const orb_view *view = &all->output.view;
    orb_vec2 drone;
    if (state->mode == MODE_SHOULDER || state->mode == MODE_FIRST_PERSON) {
        draw_sight(picture, (orb_vec2){0, 0}, 7, ink);
    } else if (state->mode == MODE_LOCK_ON &&
               orb_view_to_screen(view, state->drone, NULL, &drone, NULL) == ORB_OK) {
        draw_sight(picture, drone, 90 - 50 * all->output.progress, accent);
    }
    if (state->mode == MODE_CUT_SCENE) {
        const int height = bar_height + margin;
        canvas_rectangle(picture, 0, 0, CANVAS_WIDTH, height, 0, 1);
        canvas_rectangle(picture, 0, CANVAS_HEIGHT - height, CANVAS_WIDTH, height, 0, 1);
        canvas_text(picture, CANVAS_WIDTH - 132, CANVAS_HEIGHT - 38, 2, "C to skip", accent);
    } else {
        draw_keys(picture);
        draw_map(picture, state, view);
    }
    draw_name(picture, cameras_live_name(all), all->output.progress);
    if (paused) {
        canvas_rectangle(picture, CANVAS_WIDTH / 2 - 132, margin, 264, 30, panel, 0.75F);
        canvas_text(picture, CANVAS_WIDTH / 2 - 113, margin + 8, 2, "paused - esc quits", ink);
    }
}
