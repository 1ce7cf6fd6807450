// orbital import.
#include "cameras.h"

#include "../shots.h"
#include "assimp/mend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char import_help[] =
    "usage: orbital import MODEL [OPTION]... -o SHOT.json\n"
    "\n"
    "Writes a shot to edit: nodes of a model with their bounds and keys, its empties and its "
    "cameras.\n"
    "A new camera follows what moves. If nothing does, the shot tours the model's own "
    "cameras.\n" MODEL_HELP "It may also be a NeRF's transforms.json or a COLMAP folder, for a "
    "path through some of its views.\n"
    "\n"
    "  --animation NAME   may be repeated (all that can play along with the first)\n"
    "  --node NAME        may be repeated, up to 64 times (the topmost nodes that move, or else\n"
    "                     the whole model)\n"
    "  --view NAME        a camera or an image to visit; repeat it (all cameras, by name)\n"
    "  --path             one camera that passes through the views, and does not stop at each\n"
    "  --loop             come back to the first view\n"
    "  --duration NUMBER  seconds for the tour or the path\n" MODEL_UP_HELP
    "  -o, --output FILE  a .json file, or \"-\" for standard output\n" CLI_FORCE_HELP "\n"
    "Examples:\n"
    "  orbital import hero.glb --animation Run -o run.json\n"
    "  orbital import house.glb --view Hall --view Door --view Kitchen --path -o walk.json\n";

enum { most_subjects = cli_most_texts };

typedef struct import_job {
    model loaded;
    cli_texts animations;
    view_choice views;
    bool as_path;
    cli_texts node_names;
    model_node *nodes[most_subjects];
    size_t node_count;
} import_job;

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

// Of several with that name, the first.
static bool choose_named_nodes(import_job *job) {
    const model *loaded = &job->loaded;
    for (size_t i = 0; i < job->node_names.count; i++) {
        cli_names known = {.typed = job->node_names.names[i]};
        model_node *node = loaded->nodes;
        for (; node < loaded->nodes->end && strcmp(node->name, known.typed) != 0; node++) {
            if (!fbx_is_helper(node)) {
                cli_names_add(&known, node->name);
            }
        }
        if (node == loaded->nodes->end) {
            model_refuse_name(loaded, "node", &known);
            return false;
        }
        job->nodes[job->node_count++] = node;
    }
    return true;
}

static void count_vertex(void *count, model_point point) {
    (void)point;
    ++*(size_t *)count;
}

static size_t vertices_of(const model *loaded, const model_node *node) {
    size_t count = 0;
    model_visit(loaded, node, count_vertex, &count);
    return count;
}

// A skeleton counts as a whole, whichever of its bones move.
static bool moves(const model_node *node) {
    for (const model_node *part = node; part < (node->is_bone ? node->end : node + 1); part++) {
        if (model_node_moves(part)) {
            return true;
        }
    }
    return false;
}

// In a model with any geometry, a camera or an IK handle that moves none of it does not count.
static void choose_moving_nodes(import_job *job) {
    const model *loaded = &job->loaded;
    const bool has_geometry = vertices_of(loaded, loaded->nodes) > 0;
    for (model_node *node = loaded->nodes; node < loaded->nodes->end;) {
        if (!moves(node)) {
            node = node->is_bone ? node->end : node + 1;
            continue;
        }
        if (has_geometry ? vertices_of(loaded, node) == 0 : lens_exists(&node->lens)) {
            node = node->end;
            continue;
        }
        if (job->node_count == most_subjects) {
            cli_say("%.4000s: warning: only the first %d nodes that move are imported; choose with "
                    "--node",
                    loaded->path, most_subjects);
            return;
        }
        while (fbx_is_helper(node) && node + 1 < node->end) {
            node++;
        }
        job->nodes[job->node_count++] = node;
        node = node->end;
    }
}

// The topmost nodes that have meshes, so that a product is a subject apart from its table. With too
// many, it chooses none.
static void choose_objects(import_job *job) {
    for (model_node *node = job->loaded.nodes; node < job->loaded.nodes->end;) {
        if (node->source->mNumMeshes == 0) {
            node++;
        } else if (job->node_count == most_subjects) {
            job->node_count = 0;
            return;
        } else {
            job->nodes[job->node_count++] = node;
            node = node->end;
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
    draft_add(shot, ",\n    { \"name\": %s, \"parent\": %s, \"position\": ", middle->quoted,
              followed->name.quoted);
    draft_point(shot, bounds_middle(&followed->bounds));
    draft_add(shot,
              " },\n    {\n      \"name\": %s,\n      \"components\": [\n"
              "        { \"type\": \"camera\", \"priority\": 1, \"fov\": 40, \"near_clip\": %.9g, "
              "\"far_clip\": %.9g },\n",
              camera->quoted, draft_rounded(distance / 50, 2), draft_rounded(distance * 200, 2));
    draft_add(shot,
              "        {\n          \"type\": \"dynamic-orbit\",\n          \"target\": %s,\n"
              "          \"yaw\": %.1f,\n          \"pitch\": 15,\n          \"distance\": %.9g,\n"
              "          \"min_distance\": %.9g,\n          \"target_halflife\": 0,\n"
              "          \"recenter\": true,\n          \"recenter_delay\": 0\n        },\n"
              "        { \"type\": \"look-at\", \"target\": %s }\n      ]\n    }",
              middle->quoted, (double)yaw + 0.0, draft_rounded(distance, 3),
              draft_rounded(distance / 1000, 1), middle->quoted);
}

static bool draft_subjects(import_job *job, camera_list *cameras, draft *shot) {
    const model *loaded = &job->loaded;
    const bool is_still = job->node_count == 0 || loaded->duration == 0;
    const bool tours = cameras->count > 0 && (is_still || job->views.named.count > 0);
    if (tours && job->node_count == 0) {
        choose_objects(job);
    }
    const bool is_whole = job->node_count == 0;
    job->nodes[0] = is_whole ? loaded->nodes : job->nodes[0];
    job->node_count += is_whole;
    subject *subjects = cli_allocate(job->node_count, sizeof *subjects);
    draft_names names = {0};
    const cli_title title = cli_title_of(loaded->path);
    for (size_t i = 0; i < job->node_count; i++) {
        subjects[i] =
            subject_of(loaded, job->nodes[i],
                       draft_new_name(&names, is_whole ? title.text : job->nodes[i]->name));
    }
    const double duration = tours ? cameras_duration(loaded, cameras, &job->views)
                            : job->views.duration > 0 ? job->views.duration
                                                      : loaded->duration;
    draft_add(shot, "  \"duration\": %.9g,\n%s  \"nodes\": [", duration,
              job->views.loop ? "  \"loop\": true,\n" : "");
    bool good = true;
    for (size_t i = 0; good && i < job->node_count; i++) {
        good = subject_draft(&subjects[i], loaded, loaded->duration, shot);
    }
    if (good && is_whole && !tours && subjects->bounds.vertex_count == 0) {
        cli_say("%.4000s: it has no geometry, and nothing that moves", loaded->path);
        good = false;
    }
    const draft_name middle = tours ? (draft_name){""} : draft_new_name(&names, "aim");
    const draft_name camera = tours ? (draft_name){""} : draft_new_name(&names, "camera");
    good = good && cameras_draft(loaded, cameras, subjects, job->node_count, &names, shot);
    if (good && !tours) {
        draft_follower(shot, loaded, subjects, &middle, &camera);
    }
    draft_add(shot, "\n  ]");
    if (good && tours) {
        cameras_draft_tour(cameras, &job->views, duration, shot);
    }
    draft_add(shot, "\n}\n");
    draft_release_names(&names);
    free(subjects);
    return good;
}

static bool draft_path_of_cameras(const import_job *job, const camera_list *cameras, draft *shot) {
    if (cameras->count < 2) {
        cli_say("--path: it needs two cameras or more, and %.4000s gives %lu. Blender exports "
                "cameras only if asked to",
                job->loaded.path, (unsigned long)cameras->count);
        return false;
    }
    still_view views[most_views];
    for (size_t i = 0; i < cameras->count; i++) {
        views[i] = camera_view(cameras->nodes[i]);
    }
    draft_path(shot, views, cameras->count, &job->views);
    return true;
}

static bool draft_model(import_job *job, const char *path, model_up up, cli_names *left_out,
                        draft *shot) {
    if (!model_load(&job->loaded, path, up) ||
        !model_animate(&job->loaded, &job->animations, left_out) || !choose_named_nodes(job)) {
        return false;
    }
    model_choose_origin(&job->loaded);
    if (job->node_count == 0) {
        choose_moving_nodes(job);
    }
    camera_list *cameras = cli_allocate(1, sizeof *cameras);
    draft_begin(shot, &job->loaded);
    const bool good = cameras_choose(&job->loaded, &job->views, cameras) &&
                      (job->as_path ? draft_path_of_cameras(job, cameras, shot)
                                    : draft_subjects(job, cameras, shot));
    free(cameras);
    return good;
}

// In Blender's axes, which are nerfstudio's.
static bool draft_dataset(import_job *job, const char *path, draft *shot) {
    job->loaded = (model){.path = path, .axes = orb_axes_blender(), .metres_per_unit = 1};
    still_view views[most_views] = {0};
    if (!dataset_read(path, &job->views, views, &job->loaded.origin)) {
        return false;
    }
    draft_begin(shot, &job->loaded);
    draft_path(shot, views, job->views.named.count, &job->views);
    return true;
}

static cli_status run_import(char **words) {
    import_job job = {0};
    model_up up = model_up_usual;
    cli_outputs outputs = {.only_shots = true};
    cli_option options[] = {
        model_animation_option(&job.animations),
        {"--view", cli_read_another, &job.views.named, .repeats = true},
        {"--path", NULL, &job.as_path},
        {"--loop", NULL, &job.views.loop},
        {"--duration", cli_read_positive, &job.views.duration},
        {"--node", cli_read_another, &job.node_names, .repeats = true},
        model_up_option(&up),
        {"--output", read_shot_path, &outputs, .letter = 'o', .required = true},
        {"--force", NULL, &outputs.force},
    };
    cli_status status = model_parse("import", words, options, CLI_COUNT(options));
    if (status != cli_ok) {
        return status;
    }
    draft shot = {0};
    cli_names left_out = {.typed = ""};
    status = cli_failed;
    if (cli_check_outputs(&outputs, words[0]) &&
        (dataset_is_named(words[0]) ? draft_dataset(&job, words[0], &shot)
                                    : draft_model(&job, words[0], up, &left_out, &shot))) {
        const orb_bake_def def = orb_bake_defaults();
        status = draft_write(&shot, &job.loaded, &outputs, &def);
    }
    if (status == cli_ok && job.loaded.loses_lens_keys) {
        cli_say("%.4000s: warning: of a lens's keys, only linear ones of the field of view in glTF "
                "are imported; key the others in the shot",
                job.loaded.path);
    }
    if (status == cli_ok && left_out.list[0]) {
        cli_say("%.4000s: warning: some animations cannot play along with its first. For one of "
                "those, give --animation%s",
                job.loaded.path, left_out.list);
    }
    free(shot.text);
    model_release(&job.loaded);
    return status;
}

const cli_command cli_import_command = {"import", "make a shot from a model's bounds and animation",
                                        import_help, run_import};
