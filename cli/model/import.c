// orbital import.
#include "subject.h"

#include "../shots.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char import_help[] =
    "usage: orbital import MODEL [OPTION]... -o SHOT.json\n"
    "\n"
    "Writes a shot to edit: nodes of a model with their bounds and keys, and a camera that\n"
    "follows the first.\n" MODEL_HELP "\n"
    "  --animation NAME   which one (the first)\n"
    "  --node NAME        may be repeated, up to 64 times (the topmost nodes that move, or else\n"
    "                     the whole model)\n" MODEL_UP_HELP
    "  -o, --output FILE  a .json file, or \"-\" for standard output\n" CLI_FORCE_HELP "\n"
    "Example:\n"
    "  orbital import hero.glb --animation Run -o run.json\n";

enum { most_subjects = 64, most_hours = 10 };

typedef struct import_job {
    model loaded;
    const char *animation_name;
    const char *node_names[most_subjects];
    size_t node_name_count;
    const struct aiAnimation *animation;
    unsigned animation_index;
    double duration;
    model_node *nodes[most_subjects];
    size_t node_count;
} import_job;

static bool read_node_name(const cli_option *option, const char *name) {
    import_job *job = option->value;
    if (job->node_name_count == most_subjects) {
        cli_say("--node: at most %d can be imported at once", most_subjects);
        return false;
    }
    job->node_names[job->node_name_count++] = name;
    return true;
}

static bool read_shot_path(const cli_option *option, const char *path) {
    const char *dot = strrchr(path, '.');
    if (strcmp(path, "-") != 0 && (!dot || !cli_same_name("json", dot + 1))) {
        cli_say(
            "-o: \"%.4000s\" must end in .json; \"orbital bake\" makes the other formats from it",
            path);
        return false;
    }
    return cli_read_output(option, path);
}

// ---- Choosing ----

static void refuse_name(const import_job *job, const char *what, cli_names *known) {
    const char *list = known->list[0] ? known->list : "; it has none";
    if (known->nearest) {
        cli_say("--%s: %.4000s has no %s \"%.100s\" (did you mean \"%.100s\"?)%s", what,
                job->loaded.path, what, known->typed, known->nearest, list);
    } else {
        cli_say("--%s: %.4000s has no %s \"%.100s\"%s", what, job->loaded.path, what, known->typed,
                list);
    }
}

// An FBX from Blender calls the action "Run" of the object "Hero" "Hero|Run".
static const char *action_of(const char *name) {
    const char *bar = strrchr(name, '|');
    return bar ? bar + 1 : name;
}

// By its whole name, or else as the only one with that action.
static bool find_animation(import_job *job) {
    const struct aiScene *scene = job->loaded.scene;
    cli_names known = {.typed = job->animation_name};
    unsigned with_action = 0;
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const char *name = scene->mAnimations[i]->mName.data;
        if (strcmp(name, known.typed) == 0) {
            job->animation_index = i;
            return true;
        }
        if (strcmp(action_of(name), known.typed) == 0) {
            job->animation_index = i;
            with_action++;
        }
        cli_names_add(&known, name);
    }
    if (with_action != 1) {
        refuse_name(job, "animation", &known);
    }
    return with_action == 1;
}

static bool choose_animation(import_job *job) {
    if (job->animation_name && !find_animation(job)) {
        return false;
    }
    if (job->loaded.scene->mNumAnimations == 0) {
        return true;
    }
    job->animation = job->loaded.scene->mAnimations[job->animation_index];
    const double usual_ticks = 25; // Assimp's, where a file gives none
    const double ticks = job->animation->mTicksPerSecond;
    job->loaded.ticks_a_second = ticks > 0 ? ticks : usual_ticks;
    job->duration = fmax(job->animation->mDuration / job->loaded.ticks_a_second, 0);
    if (job->duration > most_hours * 3600) {
        cli_say("%.4000s: its animation is over %d hours long", job->loaded.path, most_hours);
        return false;
    }
    return true;
}

static bool set_channels(import_job *job) {
    for (unsigned i = 0; job->animation && i < job->animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = job->animation->mChannels[i];
        model_node *node = model_find(&job->loaded, channel->mNodeName.data);
        if (node) {
            node->channel = channel;
        }
    }
    return !job->animation || !job->loaded.is_gltf ||
           model_gltf_add_curves(&job->loaded, job->animation_index);
}

// Assimp puts these above an FBX node, one for each of its pivots and offsets.
static bool is_helper(const model_node *node) {
    return strstr(node->source->mName.data, "_$AssimpFbx$_") != NULL;
}

static bool choose_named_nodes(import_job *job) {
    const model *loaded = &job->loaded;
    for (size_t i = 0; i < job->node_name_count; i++) {
        model_node *node = model_find(loaded, job->node_names[i]);
        if (!node) {
            cli_names known = {.typed = job->node_names[i]};
            for (node = loaded->nodes; node < loaded->nodes->end; node++) {
                if (!is_helper(node)) {
                    cli_names_add(&known, node->source->mName.data);
                }
            }
            refuse_name(job, "node", &known);
            return false;
        }
        job->nodes[job->node_count++] = node;
    }
    return true;
}

// A skeleton counts as a whole, whichever of its bones move.
static bool moves(const model *loaded, const model_node *node) {
    for (const model_node *part = node; part < (node->is_bone ? node->end : node + 1); part++) {
        if (model_node_moves(loaded, part)) {
            return true;
        }
    }
    return false;
}

static void choose_moving_nodes(import_job *job) {
    const model *loaded = &job->loaded;
    for (model_node *node = loaded->nodes; node < loaded->nodes->end;) {
        if (!moves(loaded, node)) {
            node = node->is_bone ? node->end : node + 1;
            continue;
        }
        if (job->node_count == most_subjects) {
            cli_say("%.4000s: warning: only the first %d nodes that move are imported; choose with "
                    "--node",
                    loaded->path, most_subjects);
            return;
        }
        while (is_helper(node) && node + 1 < node->end) {
            node++;
        }
        job->nodes[job->node_count++] = node;
        node = node->end;
    }
}

// Blender, for one, exports each object's action as an animation of its own.
static void mention_other_animations(const import_job *job) {
    const struct aiScene *scene = job->loaded.scene;
    if (job->animation_name || scene->mNumAnimations < 2) {
        return;
    }
    cli_names others = {.typed = ""};
    for (unsigned i = 1; i < scene->mNumAnimations; i++) {
        cli_names_add(&others, scene->mAnimations[i]->mName.data);
    }
    cli_say("%.4000s: warning: only its first animation, \"%.100s\", was imported. For another, "
            "give --animation%s",
            job->loaded.path, job->animation->mName.data, others.list);
}

// Assimp ties keys to a node by its name alone.
static void warn_of_namesakes(const model *loaded) {
    for (const model_node *node = loaded->nodes; node < loaded->nodes->end; node++) {
        if (node->channel && node->has_namesake && !node->is_bone) {
            cli_say("%.4000s: warning: several nodes are called \"%.100s\", so the wrong one may "
                    "move; rename them",
                    loaded->path, node->source->mName.data);
            return;
        }
    }
}

// ---- Writing ----

// It looks at the middle of the subject, whose origin may be at its feet or far away.
static void draft_follower(draft *shot, const model *loaded, const subject *followed,
                           const draft_name *middle, const draft_name *camera) {
    const double radii_away = 4;
    const double distance =
        radii_away * (followed->radius > 0 ? followed->radius : 1 / loaded->metres_per_unit);
    const orb_axes *axes = &loaded->axes;
    const orb_vec3 ahead = orb_quat_rotate(followed->first_rotation, axes->forward);
    const float yaw = orb_degrees(
        orb_atan2(-orb_vec3_dot(ahead, axes->right), orb_vec3_dot(ahead, axes->forward)));
    draft_add(shot, "    { \"name\": %s, \"parent\": %s, \"position\": ", middle->quoted,
              followed->name.quoted);
    draft_point(shot, bounds_middle(&followed->bounds));
    draft_add(
        shot,
        " },\n    {\n      \"name\": %s,\n      \"components\": [\n"
        "        { \"type\": \"camera\", \"fov\": 40, \"near_clip\": %.9g, \"far_clip\": %.9g },\n",
        camera->quoted, draft_rounded(distance / 50, 2), draft_rounded(distance * 200, 2));
    draft_add(shot,
              "        {\n          \"type\": \"dynamic-orbit\",\n          \"target\": %s,\n"
              "          \"yaw\": %.1f,\n          \"pitch\": 15,\n          \"distance\": %.9g,\n"
              "          \"min_distance\": %.9g,\n          \"target_halflife\": 0,\n"
              "          \"recenter\": true,\n          \"recenter_delay\": 0\n        },\n"
              "        { \"type\": \"look-at\", \"target\": %s }\n      ]\n    }\n  ]\n}\n",
              middle->quoted, (double)yaw + 0.0, draft_rounded(distance, 3),
              draft_rounded(distance / 1000, 1), middle->quoted);
}

static bool draft_import(import_job *job, draft *shot) {
    const model *loaded = &job->loaded;
    const bool is_whole = job->node_count == 0;
    job->nodes[0] = is_whole ? loaded->nodes : job->nodes[0];
    job->node_count += is_whole;
    subject *subjects = cli_allocate(job->node_count, sizeof *subjects);
    draft_names names = {0};
    const cli_title title = cli_title_of(loaded->path);
    for (size_t i = 0; i < job->node_count; i++) {
        const char *name = is_whole ? title.text : job->nodes[i]->source->mName.data;
        subjects[i] = subject_of(loaded, job->nodes[i], draft_new_name(&names, name));
    }
    const draft_name middle = draft_new_name(&names, "aim");
    const draft_name camera = draft_new_name(&names, "camera");
    draft_release_names(&names);
    draft_begin(shot, loaded);
    draft_add(shot, "  \"duration\": %.9g,\n  \"nodes\": [\n", job->duration);
    bool good = true;
    for (size_t i = 0; good && i < job->node_count; i++) {
        good = subject_draft(&subjects[i], loaded, job->duration, shot);
    }
    if (good && is_whole && subjects->bounds.vertex_count == 0) {
        cli_say("%.4000s: it has no geometry, and nothing that moves", loaded->path);
        good = false;
    }
    if (good) {
        draft_follower(shot, loaded, subjects, &middle, &camera);
    }
    free(subjects);
    return good;
}

static cli_status run_import(char **words) {
    import_job job = {0};
    model_up up = model_up_usual;
    cli_outputs outputs = {.only_shots = true};
    cli_option options[] = {
        {"--animation", cli_read_text, (void *)&job.animation_name},
        {"--node", read_node_name, &job, .repeats = true},
        model_up_option(&up),
        {"--output", read_shot_path, &outputs, .letter = 'o', .required = true},
        {"--force", NULL, &outputs.force},
    };
    cli_status status = model_parse("import", words, options, CLI_COUNT(options));
    if (status != cli_ok) {
        return status;
    }
    draft shot = {0};
    status = cli_failed;
    if (cli_check_outputs(&outputs, words[0]) && model_load(&job.loaded, words[0], up) &&
        choose_animation(&job) && choose_named_nodes(&job) && set_channels(&job)) {
        if (job.node_count == 0) {
            choose_moving_nodes(&job);
        }
        const orb_bake_def def = orb_bake_defaults();
        status = draft_import(&job, &shot) ? draft_write(&shot, &job.loaded, &outputs, &def)
                                           : cli_failed;
    }
    if (status == cli_ok) {
        mention_other_animations(&job);
        warn_of_namesakes(&job.loaded);
    }
    free(shot.text);
    model_release(&job.loaded);
    return status;
}

const cli_command cli_import_command = {"import", "make a shot from a model's bounds and animation",
                                        import_help, run_import};
