// The camera of a model viewer, driven here by a script in place of a window's events.
#include <orbital/viewer.h>
#include <stdio.h>

static orb_viewer viewer;
static orb_vec2 cursor;

static orb_status open_model(orb_vec3 low, orb_vec3 high, float width, float height) {
    orb_viewer_def def = orb_viewer_defaults();
    def.orbit.pitch = orb_radians(20);
    def.min_pivot = low; // panning cannot lose the model
    def.max_pivot = high;
    def.relative_clip = true; // nor can the clipping planes, whatever its size
    def.lens.near_clip = 0.01F;
    def.lens.far_clip = 100;
    const orb_status status = orb_viewer_init(&viewer, &def);
    if (status != ORB_OK) {
        return status;
    }
    orb_viewer_set_viewport(&viewer, width, height);
    return orb_viewer_fit_box(&viewer, low, high, 0.1F, 0);
}

static void on_button(bool down) { (down ? orb_viewer_grab : orb_viewer_release)(&viewer); }

static void on_move(orb_vec2 pixel, bool left, bool right) {
    const orb_vec2 from = cursor;
    orb_viewer_screen_from_pixel(&viewer, pixel, &cursor);
    if (left) {
        orb_viewer_rotate(&viewer, from, cursor);
    } else if (right) {
        orb_viewer_pan(&viewer, from, cursor);
    }
}

static void on_wheel(float notches) { orb_viewer_zoom(&viewer, orb_exp2(notches / 4), cursor); }

static int frames_drawn;

static void draw(orb_mat4 world_to_view, orb_mat4 projection) {
    (void)world_to_view;
    (void)projection;
    ++frames_drawn;
}

// Returns false when the program can sleep until its next event.
static bool on_frame(float dt) {
    orb_view view;
    bool changed = false;
    orb_viewer_step(&viewer, dt, &view, &changed);
    if (changed) {
        orb_mat4 projection;
        orb_projection_matrix(&view.lens, ORB_DEPTH_MINUS_ONE_TO_ONE, NULL, &projection);
        draw(orb_view_matrix(&view, NULL), projection);
    }
    return !orb_viewer_at_rest(&viewer);
}

static orb_vec3 wait_for_rest(const char *after) {
    frames_drawn = 0;
    while (on_frame(1.0F / 60)) {
    }
    const orb_vec3 eye = orb_viewer_get_view(&viewer).pose.position;
    printf("%-6s %3d frames drawn, eye at %.2f %.2f %.2f\n", after, frames_drawn, (double)eye.x,
           (double)eye.y, (double)eye.z);
    return eye;
}

int main(void) {
    if (open_model((orb_vec3){-2, 0, -1}, (orb_vec3){2, 3, 1}, 1920, 1080) != ORB_OK) {
        return 1;
    }
    const orb_vec3 first = wait_for_rest("open");
    const orb_view home = orb_viewer_get_view(&viewer);

    on_move((orb_vec2){900, 500}, false, false);
    on_button(true);
    for (int frame = 1; frame <= 20; ++frame) {
        on_move((orb_vec2){900 + 10 * (float)frame, 500}, true, false);
        on_frame(1.0F / 60);
    }
    on_button(false);
    wait_for_rest("drag");

    on_wheel(3);
    wait_for_rest("wheel");

    orb_viewer_fly_to(&viewer, &home, 0.8F);
    return orb_vec3_length(orb_vec3_sub(wait_for_rest("home"), first)) < 0.001F ? 0 : 1;
}
