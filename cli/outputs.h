// Writes one bake to every -o file. No old file is replaced until all the new ones are whole, and
// none that Orbital did not write is replaced without --force.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "options.h"

#include <orbital/bake.h>

enum { cli_most_outputs = 64 };

// Start from zeros. With no file, CSV goes to standard output.
typedef struct cli_outputs {
    const char *paths[cli_most_outputs]; // null for standard output
    size_t count;
    const char *format; // --format's, or null
    const char *shot;   // the text that a file which ends in .json gets, if any may
    bool only_shots;    // every output gets that text
    bool force;
} cli_outputs;

// The options that every command which bakes has, and their lines of help.
cli_reader cli_read_output, cli_read_format, cli_read_size;
// clang-format off
#define CLI_OUTPUT_OPTIONS(outputs, def)                                                           \
    {"--output", cli_read_output, (outputs), .letter = 'o', .repeats = true},                      \
    {"--format", cli_read_format, (outputs)},                                                      \
    {"--force", NULL, &(outputs)->force},                                                          \
    {"--size", cli_read_size, (def)},                                                              \
    {"--importer", cli_read_choice, &(def)->importer, orb_importer_enum()}
#define CLI_FORCE_HELP                                                                             \
    "  --force            replace a file that Orbital did not write, or that was edited since\n"
#define CLI_OUTPUT_HELP                                                                            \
    "  -o, --output FILE  may be repeated. The ending picks the format: .csv, .gltf, .glb,\n"      \
    "                     .usda, .chan, .svg (a picture) or .py (a Blender script). Without\n"     \
    "                     it, or for \"-\", CSV goes to standard output.\n"                        \
    "  --format NAME      one of those, or csv-full, nerfstudio-path, nerf-transforms or colmap\n" \
    "                     (a folder), for each output whose ending names no other\n"               \
    "  --size WxH         in pixels, such as 1080x1920; it gives every camera its aspect\n"        \
    "  --importer NAME    unity or unreal: glTF in the axes that its importer expects\n"         \
    CLI_FORCE_HELP
// clang-format on

// Whether each output has a format and none is the file `input`, which may be null; or else says
// why not. Call it before any slow work.
bool cli_check_outputs(const cli_outputs *outputs, const char *input);
// Whether any of them needs frames, and not just the shot's text.
bool cli_outputs_need_frames(const cli_outputs *outputs);

// Gives the bake its frame `index`. Frames are asked for in order.
typedef orb_status cli_frame_source(void *context, orb_bake *bake, size_t index);

// Says why orb_bake_create refused. `what_to_lower` is such as "--duration or --fps".
void cli_refuse_bake(orb_status status, double duration, double fps, const char *what_to_lower);

// Shows progress, and says what went wrong or what a format left out. `subject` names what is
// baked. `bake` may be null if no output needs frames.
cli_status cli_write_bake(const cli_outputs *outputs, orb_bake *bake, const char *subject,
                          cli_frame_source *source, void *context);

#endif
