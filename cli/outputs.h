// Writes one bake to every -o file. No old file is replaced until all the new ones are whole.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "options.h"

#include <orbital/bake.h>

enum { cli_most_outputs = 64 };

// Start from zeros. With no file, CSV goes to standard output.
typedef struct cli_outputs {
    const char *paths[cli_most_outputs]; // null for standard output
    size_t count;
} cli_outputs;

// The -o option, and its lines of help.
cli_option cli_output_option(cli_outputs *outputs);
#define CLI_OUTPUT_HELP                                                                            \
    "  -o, --output FILE  may be repeated. The ending picks the format: .csv, .gltf, .glb,\n"      \
    "                     .svg (a picture) or .py (a Blender script). Without it, or for\n"        \
    "                     \"-\", CSV goes to standard output.\n"

// Gives the bake its frame `index`. Frames are asked for in order.
typedef orb_status cli_frame_source(void *context, orb_bake *bake, size_t index);

// Says why orb_bake_create refused. `what_to_lower` is such as "--duration or --fps".
void cli_refuse_bake(orb_status status, double duration, double fps, const char *what_to_lower);

// Shows progress, and says what went wrong or what a format left out. `subject` names what is
// baked.
cli_status cli_write_bake(const cli_outputs *outputs, orb_bake *bake, const char *subject,
                          cli_frame_source *source, void *context);

#endif
