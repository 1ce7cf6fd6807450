// orbital bake, check and schema.
#include "shots.h"

#include "outputs.h"

#include <stdio.h>
#include <string.h>

static void say_diagnostic(void *context, const orb_diagnostic *diagnostic) {
    (void)context;
    cli_say("%s", diagnostic->message);
}

static const char standard_input[] = "standard input";

static orb_load_def load_def_for(const char *path) {
    orb_load_def def = orb_load_defaults();
    def.name = strcmp(path, "-") == 0 ? standard_input : path;
    def.report = say_diagnostic;
    return def;
}

static bool is_model(const char *path) {
    static const char *const endings[] = {"gltf", "glb", "fbx", "obj", "stl", "ply", "bvh"};
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; dot && i < CLI_COUNT(endings); i++) {
        if (cli_same_name(endings[i], dot + 1)) {
            return true;
        }
    }
    return false;
}

// From `text`, or else the def's file. Null after saying why.
static orb_shot *load(const orb_load_def *def, const char *text) {
    orb_shot *shot = NULL;
    const char *path = def->name == standard_input ? NULL : def->name;
    if (!text && is_model(path)) {
        cli_say("%.4000s: it is a model, not a shot; make a shot of it with \"orbital turntable\" "
                "or \"orbital import\"",
                path);
        return NULL;
    }
    const orb_status status =
        text ? orb_shot_load(text, strlen(text), def, &shot) : orb_shot_load_file(path, def, &shot);
    if (status != ORB_OK && status != ORB_ERROR_BAD_FILE && status != ORB_ERROR_IO) {
        cli_say("%.4000s: %s", def->name, orb_status_text(status));
    }
    return shot;
}

cli_status cli_parse_shots(const char *command, char **words, cli_option *options,
                           size_t option_count, size_t most_shots) {
    const cli_status status = cli_parse(command, words, options, option_count, most_shots);
    if (status == cli_ok && !words[0]) {
        cli_say("name a shot file. See \"orbital %s --help\"", command);
        return cli_bad_usage;
    }
    return status;
}

static void refuse_bake(orb_status status, const char *path, double duration, double fps) {
    char advice[4096];
    snprintf(advice, sizeof advice, "the duration or fps of %.4000s", path);
    cli_refuse_bake(status, duration, fps, advice);
}

// ---- bake ----

static const char bake_help[] =
    "usage: orbital bake SHOT [OPTION]...\n"
    "\n"
    "Plays a shot file, and writes what its director shows on each frame. A SHOT of \"-\" is\n"
    "standard input.\n"
    "\n" CLI_PLAY_HELP "  --node NAME        that node's pose in the world, in place of the "
    "director's view\n" CLI_OUTPUT_HELP "\n"
    "Examples:\n"
    "  orbital bake examples/shots/face-off.json -o face-off.svg -o face-off.glb\n"
    "  orbital bake examples/shots/product-film.json -o film.py\n"
    "  orbital bake examples/shots/chase.json --node runner --fps 10 > runner.csv\n";

static void refuse_node(const cli_shot_job *job, const orb_world *world) {
    cli_names known = {.typed = job->node_name};
    orb_node_def def;
    for (orb_node node = orb_node_next(world, (orb_node){0});
         orb_node_get_def(world, node, &def) == ORB_OK; node = orb_node_next(world, node)) {
        if (def.name[0] != '\0') {
            cli_names_add(&known, def.name);
        }
    }
    cli_say("--node: %.4000s has no node \"%.100s\"%s", job->path, job->node_name,
            cli_names_advice(&known));
}

const char *cli_file_name(const char *path) {
    const char *name = path;
    for (const char *c = path; *c; ++c) {
        name = *c == '/' || *c == '\\' ? c + 1 : name;
    }
    return name;
}

cli_title cli_title_of(const char *path) {
    const char *name = cli_file_name(path);
    const char *dot = strrchr(name, '.');
    cli_title title;
    snprintf(title.text, sizeof title.text, "%.*s",
             (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)), name);
    return title;
}

// Null after saying why.
static orb_bake *create_bake(cli_shot_job *job, orb_shot *shot) {
    const cli_title title = cli_title_of(job->path == standard_input ? "" : job->path);
    orb_bake *bake = NULL;
    const orb_status status = orb_bake_create(
        shot, job->node_name, job->node_name ? job->node_name : title.text, &job->def, &bake);
    if (status == ORB_ERROR_NOT_FOUND) {
        refuse_node(job, orb_shot_world(shot));
    } else if (status == ORB_ERROR_NO_CAMERA) {
        cli_say("%.4000s: there is no camera on channel %lu; choose another with --channel",
                job->path, (unsigned long)job->def.channel);
    } else if (status != ORB_OK) {
        refuse_bake(status, job->path,
                    (orb_shot_duration(shot) - orb_shot_time(shot)) /
                        (job->def.speed > 0 ? job->def.speed : 1),
                    job->def.fps != 0 ? job->def.fps : orb_shot_fps(shot));
    } else if (orb_shot_time(shot) > 0) {
        cli_say("%.4000s: warning: it was saved at %.9g s, which is time 0 of this bake", job->path,
                orb_shot_time(shot));
    }
    return bake;
}

bool cli_open_shot(cli_shot_job *job, const char *path) {
    if (job->channel < 0 || job->channel >= ORB_MAX_CHANNELS) {
        cli_say("--channel: %ld is not from 0 to %d", (long)job->channel, ORB_MAX_CHANNELS - 1);
        return false;
    }
    job->load = load_def_for(path);
    job->load.needs_camera = !job->node_name;
    job->path = job->load.name;
    job->def.channel = (uint32_t)job->channel;
    job->shot = load(&job->load, job->text);
    if (job->shot && job->scene_path) {
        job->scene = cli_load_scene(job->scene_path, job->shot);
        job->def.scene = orb_mesh_caster(job->scene);
    }
    job->bake = job->shot && (job->scene || !job->scene_path) ? create_bake(job, job->shot) : NULL;
    return job->bake != NULL;
}

void cli_close_shot(cli_shot_job *job) {
    orb_bake_destroy(job->bake);
    orb_mesh_destroy(job->scene);
    orb_shot_destroy(job->shot);
}

static void mention_findings(const cli_shot_job *job) {
    const size_t count = orb_bake_finding_count(job->bake);
    if (count != 0) {
        cli_say("%.4000s: %lu %s that a viewer would notice; see \"orbital review\"", job->path,
                (unsigned long)count, count == 1 ? "finding" : "findings");
    }
}

static orb_status next_frame(void *context, orb_bake *bake, size_t index) {
    (void)context;
    (void)index;
    return orb_bake_step(bake);
}

cli_status cli_bake_shot(cli_shot_job *job, const char *path, const cli_outputs *outputs) {
    const bool is_open = cli_open_shot(job, path);
    orb_bake *bake = cli_outputs_need_frames(outputs) ? job->bake : NULL;
    const cli_status status =
        is_open ? cli_write_bake(outputs, bake, job->path, next_frame, NULL) : cli_failed;
    if (status == cli_ok && bake) {
        orb_bake_report(bake, &job->load);
        mention_findings(job);
    }
    cli_close_shot(job);
    return status;
}

static cli_status run_bake(char **words) {
    cli_shot_job job = {.def = orb_bake_defaults()};
    cli_outputs outputs = {0};
    cli_option options[] = {
        CLI_PLAY_OPTIONS(&job),
        {"--node", cli_read_text, &job.node_name},
        CLI_OUTPUT_OPTIONS(&outputs, &job.def),
    };
    const cli_status status = cli_parse_shots("bake", words, options, CLI_COUNT(options), 1);
    if (status != cli_ok) {
        return status;
    }
    return cli_check_outputs(&outputs, words[0]) &&
                   (!job.scene_path || cli_check_outputs(&outputs, job.scene_path))
               ? cli_bake_shot(&job, words[0], &outputs)
               : cli_failed;
}

const cli_command cli_bake_command = {"bake", "play a shot file, and write its frames", bake_help,
                                      run_bake};

// ---- check ----

static const char check_help[] =
    "usage: orbital check SHOT...\n"
    "\n"
    "Reports every fault in each shot file, with its place and cause. Prints \"SHOT: ok\" for\n"
    "each that has none. A SHOT of \"-\" is standard input.\n"
    "\n"
    "Example:\n"
    "  orbital check examples/shots/*.json\n";

// Tried without the shot, since a saved world needs no camera.
static bool check_length(const char *path, const orb_shot *shot) {
    orb_bake_def def = orb_bake_defaults();
    def.fps = orb_shot_fps(shot);
    def.duration = orb_shot_duration(shot);
    orb_bake *bake = NULL;
    const orb_status status = orb_bake_create(NULL, NULL, NULL, &def, &bake);
    if (status != ORB_OK) {
        refuse_bake(status, path, def.duration, def.fps);
    }
    orb_bake_destroy(bake);
    return status == ORB_OK;
}

static bool check_shot(const char *path) {
    const orb_load_def def = load_def_for(path);
    orb_shot *shot = load(&def, NULL);
    const bool good = shot && check_length(def.name, shot);
    orb_shot_destroy(shot);
    return good && cli_print(def.name) == cli_ok && cli_print(": ok\n") == cli_ok;
}

static cli_status run_check(char **words) {
    cli_status status = cli_parse_shots("check", words, NULL, 0, SIZE_MAX);
    for (char **path = words; status != cli_bad_usage && *path; ++path) {
        status = check_shot(*path) ? status : cli_failed;
    }
    return status;
}

const cli_command cli_check_command = {"check", "report the faults in shot files", check_help,
                                       run_check};

// ---- schema ----

static const char schema_help[] =
    "usage: orbital schema\n"
    "\n"
    "Prints the JSON Schema of shot files. With it, an editor completes and explains each field.\n"
    "\n"
    "Example:\n"
    "  orbital schema > orbital.schema.json\n"
    "  and in a shot beside it:  \"$schema\": \"./orbital.schema.json\"\n";

static cli_status run_schema(char **words) {
    cli_status printed = cli_parse("schema", words, NULL, 0, 0);
    if (printed != cli_ok) {
        return printed;
    }
    orb_world *world = NULL;
    orb_text text = {0};
    orb_status status = orb_world_create(NULL, &world);
    status = status == ORB_OK ? orb_world_schema(world, &text) : status;
    if (status != ORB_OK) {
        cli_say("cannot make the schema: %s", orb_status_text(status));
    }
    printed = status == ORB_OK ? cli_print(text.bytes) : cli_failed;
    orb_text_release(&text);
    orb_world_destroy(world);
    return printed;
}

const cli_command cli_schema_command = {"schema", "print the JSON Schema of shot files",
                                        schema_help, run_schema};
