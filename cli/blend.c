// orbital blend: one camera move between two points.
#include "outputs.h"

#include <orbital/curve.h>

static const char help[] =
    "usage: orbital blend --from X,Y,Z --to X,Y,Z [OPTION]...\n"
    "\n"
    "Moves a camera from one point to another around a pivot, facing the pivot.\n"
    "\n"
    "  --from X,Y,Z       where the camera starts\n"
    "  --to X,Y,Z         where it ends\n"
    "  --pivot X,Y,Z      what it goes around (0,0,0)\n"
    "  --shape NAME       cylindrical (the default), spherical or linear\n"
    "  --curve NAME       linear (the default); or quad, cubic, quart, quint, sine, expo, circ,\n"
    "                     back, elastic or bounce, with -in, -out or -in-out\n"
    "  --axes NAME        gltf (the default, Y up), unity, unreal, o3de or blender\n"
    "  --duration SECONDS (1)\n"
    "  --fps NUMBER       frames a second (60)\n" CLI_OUTPUT_HELP "\n"
    "Examples:\n"
    "  orbital blend --from 5,1,0 --to -5,2,0 -o blend.svg -o blend.glb\n"
    "  orbital blend --from 0,2,6 --to 4,5,-1 --pivot 0,1,0 --shape spherical > path.csv\n"
    "  orbital blend --axes blender --from 0,-6,2 --to 3,5,1 --curve sine-in-out \\\n"
    "      --duration 4 --fps 24 -o camera.py\n";

// Enough to fill the widest lanes many times over, and few enough to stay in the cache.
enum { batch_size = 256 };

typedef struct blend_job {
    orb_bake_def def;
    orb_curve curve;
    orb_arc arc;
    orb_vec3 positions[batch_size];
    orb_view view; // of the frame before
} blend_job;

static void sample_batch(blend_job *job, const orb_bake *bake, size_t first) {
    const double duration = job->def.duration;
    float t[batch_size];
    for (size_t i = 0; i < batch_size; i++) {
        // A blend that takes no time is already over.
        const double share = duration > 0 ? orb_bake_frame_time(bake, first + i) / duration : 1;
        t[i] = orb_curve_value(job->curve, (float)share);
    }
    orb_arc_positions(&job->arc, job->positions, t, batch_size);
}

// On the pivot the camera keeps its rotation, and straight above it its heading.
static void face_pivot_from(blend_job *job, orb_vec3 position) {
    const float vertical = 1e-6F; // a sine below which the heading is rounding error
    const orb_axes *axes = &job->def.axes;
    const orb_vec3 pivot = job->view.pivot.point;
    orb_pose *pose = &job->view.pose;
    pose->position = position;
    orb_quat q;
    if (orb_look_rotation(position, pivot, axes, &q) != ORB_OK) {
        return;
    }
    const orb_vec3 back = orb_vec3_normalize(orb_vec3_sub(position, pivot));
    const orb_quat before = pose->rotation;
    if (orb_vec3_length(orb_vec3_cross(back, axes->up)) <= vertical) {
        const float pitch = orb_vec3_dot(back, axes->up) > 0 ? ORB_PI / 2 : -ORB_PI / 2;
        q = orb_rotation_from_angles((double)orb_rotation_yaw(before, axes), pitch, 0, axes);
    }
    const bool flipped = q.x * before.x + q.y * before.y + q.z * before.z + q.w * before.w < 0;
    pose->rotation = flipped ? (orb_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

static orb_status next_frame(void *context, orb_bake *bake, size_t index) {
    blend_job *job = context;
    if (index % batch_size == 0) {
        sample_batch(job, bake, index);
    }
    face_pivot_from(job, job->positions[index % batch_size]);
    return orb_bake_add_view(bake, &job->view);
}

static orb_status prepare(blend_job *job, orb_arc_def path) {
    const orb_axes *axes = &job->def.axes;
    const orb_pose ahead = {path.a, orb_rotation_from_angles(0, 0, 0, axes)};
    job->view = (orb_view){ahead, orb_lens_defaults(), {path.pivot, true}};
    // A camera that starts on or above the pivot takes its heading from where it is going.
    face_pivot_from(job, path.b);
    // Up, or down in a left-handed world, so that counter-clockwise is toward growing yaw.
    path.axis = orb_vec3_cross(axes->right, axes->forward);
    return orb_arc_init(&job->arc, &path);
}

static cli_status run(char **words) {
    blend_job job = {.def = orb_bake_defaults(), .curve = ORB_CURVE_LINEAR};
    job.def.fps = 60;
    job.def.duration = 1;
    job.def.straight_line = true;
    orb_arc_def path = orb_arc_defaults();
    orb_axes_preset axes = ORB_AXES_GLTF;
    cli_outputs outputs = {0};
    cli_option options[] = {
        {"--from", cli_read_point, &path.a, .required = true},
        {"--to", cli_read_point, &path.b, .required = true},
        {"--pivot", cli_read_point, &path.pivot},
        {"--shape", cli_read_choice, &path.shape, orb_blend_shape_enum()},
        {"--curve", cli_read_choice, &job.curve, orb_curve_enum()},
        {"--axes", cli_read_choice, &axes, orb_axes_preset_enum()},
        {"--duration", cli_read_not_negative, &job.def.duration},
        {"--fps", cli_read_rate, &job.def.fps},
        CLI_OUTPUT_OPTIONS(&outputs, &job.def),
    };
    const cli_status status = cli_parse("blend", words, options, CLI_COUNT(options), 0);
    if (status != cli_ok) {
        return status;
    }
    if (!cli_check_outputs(&outputs, NULL)) {
        return cli_failed;
    }
    job.def.axes = orb_axes_from_preset(axes);
    const orb_status prepared = prepare(&job, path);
    if (prepared != ORB_OK) {
        cli_say("--from, --to and --pivot give no arc: %s", orb_status_text(prepared));
        return cli_failed;
    }
    orb_bake *bake;
    const orb_status made = orb_bake_create(NULL, "blend", "Orbital blend", &job.def, &bake);
    if (made != ORB_OK) {
        cli_refuse_bake(made, job.def.duration, job.def.fps, "--duration or --fps");
        return cli_failed;
    }
    const cli_status written = cli_write_bake(&outputs, bake, "blend", next_frame, &job);
    orb_bake_destroy(bake);
    return written;
}

const cli_command cli_blend_command = {"blend", "move a camera between two points, around a pivot",
                                       help, run};
