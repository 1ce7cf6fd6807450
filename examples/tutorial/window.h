// A window, the mouse, and boxes drawn as lines. Your engine has its own.
#include "orbital.h"
#include <SDL.h>

enum { width = 960, height = 540 };
static SDL_Renderer *renderer;
static orb_vec2 mouse; // how far it moved in this frame, right and down
static float dt;       // the seconds since the last frame

// False once the window is closed, or Esc is pressed.
static bool next_frame(void) {
    static Uint64 last;
    if (!renderer) {
        SDL_Window *window;
        if (SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer) != 0) {
            SDL_Log("%s", SDL_GetError());
            return false;
        }
        SDL_SetRelativeMouseMode(SDL_TRUE);
        last = SDL_GetTicks64();
    }
    SDL_RenderPresent(renderer);
    SDL_SetRenderDrawColor(renderer, 20, 26, 38, 255);
    SDL_RenderClear(renderer);
    SDL_Delay(8);
    mouse = (orb_vec2){0, 0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            return false;
        }
        if (event.type == SDL_MOUSEMOTION) {
            mouse.x += (float)event.motion.xrel;
            mouse.y += (float)event.motion.yrel;
        }
    }
    const Uint64 now = SDL_GetTicks64();
    dt = (float)(now - last) / 1000;
    last = now;
    return !SDL_GetKeyboardState(NULL)[SDL_SCANCODE_ESCAPE];
}

// In short pieces, so that those behind the camera can be left out.
static void draw_line(const orb_view *view, orb_vec3 from, orb_vec3 to) {
    for (int i = 0; i < 64; ++i) {
        orb_vec2 a, b;
        if (!orb_view_to_screen(view, orb_vec3_lerp(from, to, (float)i / 64), NULL, &a, NULL) &&
            !orb_view_to_screen(view, orb_vec3_lerp(from, to, (float)(i + 1) / 64), NULL, &b,
                                NULL)) {
            SDL_RenderDrawLineF(renderer, (1 + a.x) * width / 2, (1 - a.y) * height / 2,
                                (1 + b.x) * width / 2, (1 - b.y) * height / 2);
        }
    }
}

static void draw_box(const orb_view *view, orb_vec3 min, orb_vec3 max) {
    SDL_SetRenderDrawColor(renderer, 220, 228, 240, 255);
    for (int i = 0; i < 4; ++i) {
        const orb_vec3 a = i < 2 ? min : max, b = i % 2 ? min : max;
        draw_line(view, (orb_vec3){min.x, a.y, b.z}, (orb_vec3){max.x, a.y, b.z});
        draw_line(view, (orb_vec3){a.x, min.y, b.z}, (orb_vec3){a.x, max.y, b.z});
        draw_line(view, (orb_vec3){a.x, b.y, min.z}, (orb_vec3){a.x, b.y, max.z});
    }
}
