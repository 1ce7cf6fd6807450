// What stands in for cli/model/ in a build without Assimp.
#include "command.h"
#include "shots.h"

#define NEEDS_ASSIMP "this build cannot read models; install Assimp (libassimp-dev) and build again"

static cli_status refuse_models(char **words) {
    (void)words;
    cli_say(NEEDS_ASSIMP);
    return cli_failed;
}

orb_mesh *cli_load_scene(const char *path, const orb_shot *shot) {
    (void)path, (void)shot;
    cli_say(NEEDS_ASSIMP);
    return NULL;
}

const cli_command cli_turntable_command = {"turntable", "not in this build: it needs Assimp",
                                           NEEDS_ASSIMP "\n", refuse_models};
const cli_command cli_import_command = {"import", "not in this build: it needs Assimp",
                                        NEEDS_ASSIMP "\n", refuse_models};
