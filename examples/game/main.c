// The window, the keyboard and the mouse. Only this file knows SDL.
#include "draw.h"

#include <SDL.h>
#include <stdio.h>

static const float radians_per_pixel = 0.003F, arrow_radians_per_second = 2.2F;
static const float metres_per_notch = 0.6F;
// A longer frame could carry the hero through a wall.
static const float longest_frame = 0.05F;
// For displays with no vertical sync.
static const Uint64 shortest_frame_ms = 6;

typedef struct window {
    SDL_Window *handle;
    SDL_Renderer *output;
    SDL_Texture *texture;
    bool paused, closed;
} window;

static bool open_window(window *screen) {
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    // SDL falls back on this driver, and the game would then run where nobody can see it.
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        SDL_SetError("there is no display");
        return false;
    }
    screen->handle = SDL_CreateWindow("Orbital", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      CANVAS_WIDTH, CANVAS_HEIGHT, SDL_WINDOW_RESIZABLE);
    screen->output = screen->handle ? SDL_CreateRenderer(screen->handle, -1, 0) : NULL;
    if (!screen->output) {
        return false;
    }
    SDL_RenderSetLogicalSize(screen->output, CANVAS_WIDTH, CANVAS_HEIGHT);
    SDL_SetRelativeMouseMode(SDL_TRUE);
    screen->texture = SDL_CreateTexture(screen->output, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, CANVAS_WIDTH, CANVAS_HEIGHT);
    return screen->texture != NULL;
}

static void show(const window *screen, const canvas *picture) {
    SDL_UpdateTexture(screen->texture, NULL, picture->pixels, sizeof picture->pixels[0]);
    SDL_RenderClear(screen->output);
    SDL_RenderCopy(screen->output, screen->texture, NULL, NULL);
    SDL_RenderPresent(screen->output);
}

static void press_key(window *screen, game_input *input, SDL_Scancode key) {
    input->jump |= key == SDL_SCANCODE_SPACE;
    input->lock_on |= key == SDL_SCANCODE_F;
    input->cut_scene |= key == SDL_SCANCODE_C;
    input->first_person |= key == SDL_SCANCODE_V;
    input->bomb |= key == SDL_SCANCODE_E;
    input->respawn |= key == SDL_SCANCODE_R;
    screen->closed |= key == SDL_SCANCODE_ESCAPE;
    if (key == SDL_SCANCODE_P) {
        screen->paused = !screen->paused;
        SDL_SetRelativeMouseMode(screen->paused ? SDL_FALSE : SDL_TRUE);
    }
}

static float key_axis(SDL_Scancode negative, SDL_Scancode positive) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (float)(held[positive] - held[negative]);
}

static game_input read_input(window *screen, float dt) {
    game_input input = {0};
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) {
            screen->closed = true;
        } else if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            press_key(screen, &input, event.key.keysym.scancode);
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            input.bomb |= event.button.button == SDL_BUTTON_LEFT;
            input.lock_on |= event.button.button == SDL_BUTTON_MIDDLE;
        } else if (event.type == SDL_MOUSEWHEEL) {
            input.zoom += (float)event.wheel.y * metres_per_notch;
        }
    }
    int x;
    int y;
    const Uint32 buttons = SDL_GetRelativeMouseState(&x, &y);
    const float arrow = arrow_radians_per_second * dt;
    input.look.x =
        (float)x * radians_per_pixel + key_axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) * arrow;
    input.look.y =
        (float)y * radians_per_pixel + key_axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN) * arrow;
    input.walk.x = key_axis(SDL_SCANCODE_A, SDL_SCANCODE_D);
    input.walk.y = key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W);
    input.aim = (buttons & SDL_BUTTON_RMASK) || (SDL_GetModState() & KMOD_SHIFT);
    return screen->paused
               ? (game_input){.look = input.look, .zoom = input.zoom, .respawn = input.respawn}
               : input;
}

// A line for each thing that the player has just been shown.
static void report(const game *state, const cameras *all) {
    if (state->respawned) {
        puts("respawn");
    }
    if (state->exploded) {
        puts("explosion");
    }
    if (!all->output.blending && all->output.events & (ORB_EVENT_BLEND_ENDED | ORB_EVENT_CUT)) {
        printf("camera %s\n", cameras_live_name(all));
    }
    fflush(stdout);
}

static void play(window *screen) {
    static renderer target;
    draw_prepare(&target);
    cameras all;
    cameras_create(&all);
    game state = game_start();
    game_input input = {0};
    float dt = 0;

    while (!screen->closed) {
        const Uint64 began = SDL_GetPerformanceCounter();
        cameras_step(&all, &state, &input, dt);
        const orb_view *view = &all.output.view;
        draw_models(&target.faces, &state, view);
        draw_shading(&target, &state, view);
        draw_overlay(&target.picture, &state, &all, screen->paused);
        show(screen, &target.picture);
        report(&state, &all);

        const Uint64 second = SDL_GetPerformanceFrequency();
        while ((SDL_GetPerformanceCounter() - began) * 1000 < shortest_frame_ms * second) {
            SDL_Delay(1);
        }
        const float elapsed = (float)(SDL_GetPerformanceCounter() - began) / (float)second;
        dt = elapsed < longest_frame ? elapsed : longest_frame;
        input = read_input(screen, dt);
        cameras_pause(&all, screen->paused);
        game_step(&state, &input, view, screen->paused ? 0 : dt);
    }
    cameras_destroy(&all);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        fprintf(stderr, "usage: %s\nIt takes no arguments. The keys are on its screen.\n", argv[0]);
        return 2;
    }
    window screen = {0};
    const bool opened = open_window(&screen);
    if (opened) {
        play(&screen);
    } else {
        fprintf(stderr, "Could not open a window: %s\n", SDL_GetError());
    }
    if (screen.output) {
        SDL_DestroyRenderer(screen.output);
    }
    SDL_Quit();
    return opened ? 0 : 1;
}
