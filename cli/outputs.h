// Writes one clip to every -o file. No old file is replaced until all the new ones are whole.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "options.h"

#include "export/export.h"

enum { cli_most_outputs = 64 };

// Start from zeros. With no file, CSV goes to standard output.
typedef struct cli_outputs {
    const char *paths[cli_most_outputs]; // null for standard output
    orb_export_format formats[cli_most_outputs];
    size_t count;
} cli_outputs;

// The -o option, and its lines of help.
cli_option cli_output_option(cli_outputs *outputs);
#define CLI_OUTPUT_HELP                                                                            \
    "  -o, --output FILE  may be repeated. The ending picks the format: .csv, .gltf, .glb,\n"      \
    "                     .svg (a picture) or .py (a Blender script). Without it, or for\n"        \
    "                     \"-\", CSV goes to standard output.\n"

// Fills in frame `index`, which arrives zeroed but for its time. Frames are asked for in order.
// On failure it says why and returns false.
typedef bool cli_frame_source(void *context, size_t index, orb_clip_frame *frame);

// Says so if the clip has too many frames. `what_to_lower` is such as "--duration or --fps".
bool cli_check_length(const orb_clip *clip, const char *what_to_lower);

// Shows progress, and says what went wrong or what a format left out.
cli_status cli_write_clip(const cli_outputs *outputs, const orb_clip *clip,
                          cli_frame_source *source, void *context);

#endif
