// orbital turntable.
#include "draft.h"
#include "turntable_fit.h"

#include "../shots.h"

#include <stdlib.h>

static const char turntable_help[] =
    "usage: orbital turntable MODEL [OPTION]...\n"
    "\n"
    "Goes once round a model in a loop, as near as keeps all of it in the picture.\n" MODEL_HELP
    "\n"
    "  --duration NUMBER  seconds for the turn (8)\n"
    "  --fps NUMBER       frames a second (30)\n"
    "  --pitch NUMBER     degrees above the model, from -89 to 89 (20)\n"
    "  --fov NUMBER       the vertical field of view in degrees (35)\n"
    "  --animation NAME   keep it in the picture through this one; may be repeated (as for "
    "import)\n" MODEL_UP_HELP CLI_OUTPUT_HELP "\n"
    "An output that ends in .json gets the shot itself. Without --size, the picture is 16:9.\n"
    "\n"
    "Examples:\n"
    "  orbital turntable teapot.glb -o teapot.svg -o teapot.py\n"
    "  orbital turntable part.stl --size 1080x1080 -o part.json -o part.usda\n";

typedef struct turntable {
    double duration, fps, pitch, fov; // angles are in degrees
    double aspect;
    model_point centre, up;
    turntable_fit fit;
} turntable;

static void reach_for_vertex(void *context, model_point point) {
    turntable *table = context;
    const model_point offset = point_sub(point, table->centre);
    const double height = point_dot(offset, table->up);
    const double radius = point_length(point_add_scaled(offset, table->up, -height));
    turntable_fit_add(&table->fit, radius, height);
}

static void draft_camera(draft *shot, const turntable *table, double radius, const char *name,
                         const char *target) {
    const turntable_camera camera = turntable_fit_camera(&table->fit, radius);
    draft_add(
        shot,
        "    {\n      \"name\": %s,\n      \"components\": [\n"
        "        { \"type\": \"camera\", \"fov\": %.9g, \"aspect\": %.8g, \"near_clip\": %.9g, "
        "\"far_clip\": %.9g },\n",
        name, table->fov, table->aspect, draft_rounded(camera.near_clip, 2),
        draft_rounded(camera.far_clip, 2));
    draft_add(
        shot,
        "        {\n          \"type\": \"orbit-rig\",\n          \"target\": %s,\n"
        "          \"yaw\": { \"keys\": [[0, 0], [%.15g, 360]] },\n          \"pitch\": %.9g,\n"
        "          \"distance\": %.6g,\n          \"min_distance\": %.9g\n        },\n"
        "        { \"type\": \"look-at\", \"target\": %s }\n      ]\n    }\n",
        target, table->duration, table->pitch, camera.distance,
        draft_rounded(camera.min_distance, 1), target);
}

static bool check_size(const model *loaded, const model_bounds *bounds, double radius) {
    const double least_radius = 1e-15;
    if (bounds->vertex_count == 0 || radius < least_radius) {
        cli_say("%.4000s: it has no geometry%s", loaded->path,
                bounds->vertex_count ? " but one point" : "");
        return false;
    }
    return true;
}

// Poses a model that moves at one of evenly spaced times, or returns false after the last.
static bool pose_at_sample(const model *loaded, unsigned index) {
    const double samples_a_second = 30, most_samples = 300;
    const double last = fmin(ceil(loaded->duration * samples_a_second), most_samples);
    model_pose(loaded, last > 0 ? loaded->duration * index / last : 0);
    return index <= last;
}

static bool measure_all_poses(const model *loaded, model_bounds *bounds) {
    for (unsigned i = 0; pose_at_sample(loaded, i); i++) {
        model_bounds now;
        if (!model_measure(loaded, loaded->nodes, (model_point){0}, orb_quat_identity(), &now)) {
            return false;
        }
        const model_bounds all = i == 0 ? now : *bounds;
        *bounds = (model_bounds){
            {fmin(all.low.x, now.low.x), fmin(all.low.y, now.low.y), fmin(all.low.z, now.low.z)},
            {fmax(all.high.x, now.high.x), fmax(all.high.y, now.high.y),
             fmax(all.high.z, now.high.z)},
            now.vertex_count};
    }
    return true;
}

static bool draft_turntable(draft *shot, model *loaded, turntable *table) {
    model_choose_origin(loaded);
    model_bounds bounds = {0};
    if (!measure_all_poses(loaded, &bounds)) {
        return false;
    }
    const double radius = point_length(point_sub(bounds.high, bounds.low)) / 2;
    if (!check_size(loaded, &bounds, radius)) {
        return false;
    }
    table->centre = point_from(point_as_floats(bounds_middle(&bounds)));
    table->up = point_from(loaded->axes.up);
    table->fit = turntable_fit_begin(table->pitch, table->fov, table->aspect);
    for (unsigned i = 0; pose_at_sample(loaded, i); i++) {
        model_visit(loaded, loaded->nodes, reach_for_vertex, table);
    }

    draft_names names = {0};
    const draft_name camera = draft_new_name(&names, "camera");
    const draft_name subject = draft_new_name(&names, cli_title_of(loaded->path).text);
    draft_release_names(&names);
    draft_begin(shot, loaded);
    draft_add(
        shot,
        "  \"fps\": %.15g,\n  \"duration\": %.15g,\n  \"loop\": true,\n  \"nodes\": [\n    {\n"
        "      \"name\": %s,\n      \"position\": ",
        table->fps, table->duration, subject.quoted);
    draft_point(shot, table->centre);
    draft_add(shot, ",\n      ");
    draft_bounds(shot, point_sub(bounds.low, table->centre), point_sub(bounds.high, table->centre));
    draft_add(shot, "\n    },\n");
    draft_camera(shot, table, radius, camera.quoted, subject.quoted);
    draft_add(shot, "  ]\n}\n");
    return true;
}

static bool is_within(const char *option, double value, double least, double most) {
    if (value < least || value > most) {
        cli_say("%s: %.9g is not from %.9g to %.9g", option, value, least, most);
    }
    return value >= least && value <= most;
}

static cli_status run_turntable(char **words) {
    turntable table = {.duration = 8, .fps = 30, .pitch = 20, .fov = 35};
    cli_texts animations = {0};
    model_up up = model_up_usual;
    orb_bake_def def = orb_bake_defaults();
    cli_outputs outputs = {.shot = ""};
    cli_option options[] = {
        {"--duration", cli_read_positive, &table.duration},
        {"--fps", cli_read_rate, &table.fps},
        {"--pitch", cli_read_number, &table.pitch},
        {"--fov", cli_read_positive, &table.fov},
        model_animation_option(&animations),
        model_up_option(&up),
        CLI_OUTPUT_OPTIONS(&outputs, &def),
    };
    cli_status status = model_parse("turntable", words, options, CLI_COUNT(options));
    if (status != cli_ok) {
        return status;
    }
    if (!cli_check_outputs(&outputs, words[0]) || !is_within("--pitch", table.pitch, -89, 89) ||
        !is_within("--fov", table.fov, 0.1, 170) || !is_within("--fps", table.fps, 0.001, 1e6) ||
        !is_within("--duration", table.duration, 0.001, 1e6)) {
        return cli_failed;
    }
    def.fps = options[1].given ? table.fps : 0; // only then does it set the rate of a Blender scene
    table.aspect = def.width ? (double)def.width / def.height : 16.0 / 9;
    model loaded;
    draft shot = {0};
    status = model_load(&loaded, words[0], up) &&
                     model_animate(&loaded, &animations, &(cli_names){.typed = ""}) &&
                     draft_turntable(&shot, &loaded, &table)
                 ? draft_write(&shot, &loaded, &outputs, &def)
                 : cli_failed;
    free(shot.text);
    model_release(&loaded);
    return status;
}

const cli_command cli_turntable_command = {"turntable", "go once round a model, framed",
                                           turntable_help, run_turntable};
