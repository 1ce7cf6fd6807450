// orbital blend: one camera move between two points.
#include "math/axes.h"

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
    orb_clip clip;
    orb_curve curve;
    orb_arc arc;
    orb_vec3 positions[batch_size];
    orb_view view; // of the frame before
} blend_job;

static void sample_batch(blend_job *job, size_t first) {
    const orb_clip *clip = &job->clip;
    float t[batch_size];
    for (size_t i = 0; i < batch_size; i++) {
        // A blend that takes no time is already over.
        const double share =
            clip->duration > 0 ? orb_clip_frame_time(clip, first + i) / clip->duration : 1;
        t[i] = orb_curve_value(job->curve, (float)share);
    }
    orb_arc_positions(&job->arc, job->positions, t, batch_size);
}

// On the pivot the camera keeps its rotation, and straight above it its heading.
static void face_pivot_from(blend_job *job, orb_vec3 position) {
    const orb_axes *axes = &job->clip.axes;
    const orb_vec3 direction = vec3_sub(job->view.pivot.point, position);
    orb_pose *pose = &job->view.pose;
    pose->position = position;
    if (!vec3_is_zero(direction)) {
        const orb_vec3 right = quat_rotate(pose->rotation, axes_camera_right(axes));
        const orb_quat facing = orb_level_rotation(direction, right, axes);
        pose->rotation = quat_dot(facing, pose->rotation) < 0 ? quat_negate(facing) : facing;
    }
}

static bool next_frame(void *context, size_t index, orb_clip_frame *frame) {
    blend_job *job = context;
    if (index % batch_size == 0) {
        sample_batch(job, index);
    }
    face_pivot_from(job, job->positions[index % batch_size]);
    frame->view = job->view;
    return true;
}

static orb_status prepare(blend_job *job, orb_arc_def path) {
    const orb_pose ahead = {path.a, orb_rotation_from_angles(0, 0, 0, &job->clip.axes)};
    job->view = (orb_view){ahead, orb_lens_defaults(), {path.pivot, true}};
    // A camera that starts on or above the pivot takes its heading from where it is going.
    face_pivot_from(job, path.b);
    path.axis = axes_yaw_axis(&job->clip.axes);
    return orb_arc_init(&job->arc, &path);
}

static cli_status run(char **words) {
    static const char *const camera_names[] = {"blend"};
    blend_job job = {.clip = {.title = "Orbital blend",
                              .fps = 60,
                              .duration = 1,
                              .camera_names = camera_names,
                              .camera_count = 1,
                              .show_straight_line = true},
                     .curve = ORB_CURVE_LINEAR};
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
        {"--duration", cli_read_not_negative, &job.clip.duration},
        {"--fps", cli_read_positive, &job.clip.fps},
        cli_output_option(&outputs),
    };
    const cli_status status = cli_parse("blend", words, options, ORB_COUNT(options), 0);
    if (status != cli_ok) {
        return status;
    }
    if (!cli_check_length(&job.clip, "--duration or --fps")) {
        return cli_failed;
    }
    job.clip.axes = orb_axes_from_preset(axes);
    const orb_status prepared = prepare(&job, path);
    if (prepared != ORB_OK) {
        cli_say("--from, --to and --pivot give no arc: %s", orb_status_text(prepared));
        return cli_failed;
    }
    return cli_write_clip(&outputs, &job.clip, next_frame, &job);
}

const cli_command cli_blend_command = {"blend", "move a camera between two points, around a pivot",
                                       help, run};
