// What the commands that play a shot file share.
#ifndef CLI_SHOTS_H
#define CLI_SHOTS_H

#include "outputs.h"

#include <orbital/bake.h>
#include <orbital/mesh.h>

// As cli_parse, but there must be a shot.
cli_status cli_parse_shots(const char *command, char **words, cli_option *options,
                           size_t option_count, size_t most_shots);

// The part of `path` after its folder.
const char *cli_file_name(const char *path);

// A file's name, without its folder and ending.
typedef struct cli_title {
    char text[256];
} cli_title;

cli_title cli_title_of(const char *path);

// Start from `{.def = orb_bake_defaults()}`, and read the options into the first members.
typedef struct cli_shot_job {
    orb_bake_def def;
    const char *node_name, *scene_path;
    int32_t channel;
    const char *text; // the shot, unless it is to be read from the path

    const char *path; // for messages
    orb_load_def load;
    orb_shot *shot;
    orb_mesh *scene;
    orb_bake *bake;
} cli_shot_job;

// The options that bake and review share, and their lines of help.
// clang-format off
#define CLI_PLAY_OPTIONS(job)                                                                      \
    {"--fps", cli_read_rate, &(job)->def.fps},                                                     \
    {"--speed", cli_read_positive, &(job)->def.speed},                                             \
    {"--scene", cli_read_text, (void *)&(job)->scene_path},                                        \
    {"--channel", cli_read_integer, &(job)->channel}
#define CLI_PLAY_HELP                                                                              \
    "  --fps NUMBER       frames a second, in place of the shot's\n"                               \
    "  --speed NUMBER     plays it that many times as fast (1)\n"                                  \
    "  --scene MODEL      the set, whose triangles are obstacles\n"                                \
    "  --channel NUMBER   which director, in a shot with several (0)\n"
// clang-format on

// The model's triangles in the shot's axes and unit, or null after saying why.
orb_mesh *cli_load_scene(const char *path, const orb_shot *shot);

// Loads the shot and makes its bake, or says why not. Close the job either way.
bool cli_open_shot(cli_shot_job *job, const char *path);
void cli_close_shot(cli_shot_job *job);
// Does both, with the writing of the outputs between.
cli_status cli_bake_shot(cli_shot_job *job, const char *path, const cli_outputs *outputs);

#endif
