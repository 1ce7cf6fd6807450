// Writes the made-up clips in every format, in the current folder, for other programs to judge.
#include "clips.h"

#include <stdio.h>

static bool to_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static bool write_sample(const char *name, orb_clip clip, frame_maker *make) {
    const orb_enum *formats = orb_bake_format_enum();
    for (size_t i = 0; i < formats->count; i++) {
        char path[100];
        snprintf(path, sizeof path, "%s.%s", name, formats->items[i].name);
        FILE *file = fopen(path, "wb");
        const char *warning;
        const bool written =
            file && write_clip((orb_export_format)formats->items[i].value, &clip, make,
                               (orb_sink){to_file, file}, NULL, &warning) == ORB_OK;
        if (!file || fclose(file) != 0 || !written) {
            fprintf(stderr, "cannot write %s\n", path);
            return false;
        }
    }
    return true;
}

int main(void) {
    static const char *const names[] = {"wide", "close", "high"};
    static const orb_volume obstacles[] = {
        {.center = {-3.5F, -2, 1}, .radius = 0.9F},
        {.min = {4, -3, 0}, .max = {4.6F, 2, 3}},
        {.min = {-500, -500, -0.4F}, .max = {500, 500, 0}},
    };
    const orb_clip three_cameras = {
        "Three cameras", orb_axes_blender(), 24, 10, names, 3, obstacles, 3};
    const bool written = write_sample("film", three_cameras, film) &&
                         write_sample("turntable", clip_of(2, 30), turntable) &&
                         write_sample("still", clip_of(0, 30), turntable) &&
                         write_sample("strobe", clip_of(1, 29.97), strobe) &&
                         write_sample("slow-strobe", clip_of(1e5, 0.01), strobe) &&
                         write_sample("orthographic", clip_of(2, 30), orthographic_zoom) &&
                         write_sample("projections", clip_of(2, 30), both_projections);
    return written ? 0 : 1;
}
