// The poses of a NeRF's transforms.json, or of a COLMAP model in text or binary.
#include "views.h"

#include "../os.h"
#include "../shots.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { path_size = 4200, line_size = 1024 };

typedef struct photograph {
    model_point position;
    orb_quat rotation;
    model_lens lens;
    uint32_t camera; // COLMAP's, which has the lens
    bool found;
} photograph;

typedef struct search {
    const char *path;
    const view_choice *choice;
    photograph chosen[most_views];
    cli_names known;
} search;

// An image goes by its whole path, its file's name, or that without its ending.
static bool is_called(const char *image, const char *name) {
    const char *slash = strrchr(image, '/');
    return strcmp(image, name) == 0 || (slash && strcmp(slash + 1, name) == 0) ||
           strcmp(cli_title_of(image).text, name) == 0;
}

static void offer(search *job, const char *image, photograph view) {
    cli_names_add(&job->known, cli_title_of(image).text);
    job->known.nearest = NULL;
    for (size_t i = 0; i < job->choice->named.count; i++) {
        if (!job->chosen[i].found && is_called(image, job->choice->named.names[i])) {
            job->chosen[i] = view;
            job->chosen[i].found = true;
        }
    }
}

static model_lens lens_of_pixels(double width, double height, double focal) {
    return (model_lens){2 * atan(height / 2 / focal) * (double)orb_degrees(1),
                        .aspect = width / height};
}

// ---- NeRF ----

// A frame's own, or else the file's. 0 if neither has it.
static double setting(const json_t *root, const json_t *frame, const char *key) {
    return json_number_value(json_object_get(json_object_get(frame, key) ? frame : root, key));
}

// The first synthetic scenes give only an angle, and their images are square.
static model_lens nerf_lens(const json_t *root, const json_t *frame) {
    const double height = setting(root, frame, "h") > 0 ? setting(root, frame, "h") : 1;
    const double width = setting(root, frame, "w") > 0 ? setting(root, frame, "w") : height;
    const double focals[] = {setting(root, frame, "fl_y"), setting(root, frame, "fl_x"),
                             width / 2 / tan(setting(root, frame, "camera_angle_x") / 2)};
    return lens_of_pixels(width, height, focals[focals[0] > 0 ? 0 : focals[1] > 0 ? 1 : 2]);
}

static model_point column_of(const json_t *matrix, size_t column) {
    double numbers[3];
    for (size_t row = 0; row < 3; row++) {
        const json_t *number = json_array_get(json_array_get(matrix, row), column);
        numbers[row] = json_is_number(number) ? json_number_value(number) : (double)NAN;
    }
    return (model_point){numbers[0], numbers[1], numbers[2]};
}

static bool read_nerf(search *job) {
    json_error_t error;
    json_t *root = json_load_file(job->path, JSON_DECODE_INT_AS_REAL, &error);
    const json_t *frames = json_object_get(root, "frames");
    if (!root) {
        cli_say("%.4000s: cannot be read: %s", job->path, error.text);
    } else if (!frames) {
        cli_say("%.4000s: it is not a model, nor a NeRF's \"frames\"; if it is a shot, give it to "
                "\"orbital bake\"",
                job->path);
    }
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *frame = json_array_get(frames, i),
                     *rows = json_object_get(frame, "transform_matrix");
        const model_matrix matrix = {column_of(rows, 0), column_of(rows, 1), column_of(rows, 2),
                                     column_of(rows, 3)};
        const char *image = json_string_value(json_object_get(frame, "file_path"));
        offer(job, image ? image : "",
              (photograph){matrix.origin, model_rotation(&matrix, (orb_quat){NAN}),
                           nerf_lens(root, frame)});
    }
    json_decref(root);
    return frames != NULL;
}

// ---- COLMAP ----

// The model may be in the folder itself, or where COLMAP puts it in a project's.
static FILE *open_colmap(const char *folder, const char *name, bool *is_binary) {
    static const char *const places[] = {"", "/0", "/sparse", "/sparse/0"};
    for (size_t i = 0; i < 2 * CLI_COUNT(places); i++) {
        char path[path_size];
        *is_binary = i % 2 == 0;
        snprintf(path, sizeof path, "%.4000s%s/%s.%s", folder, places[i / 2], name,
                 *is_binary ? "bin" : "txt");
        FILE *file = os_open_to_read(path);
        if (file) {
            return file;
        }
    }
    return NULL;
}

static model_point cross(model_point a, model_point b) {
    return (model_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The numbers are a rotation, w first, and a move, from the world to a camera that looks down +Z
// with +Y down. The world's -Y becomes +Z, as it does in nerfstudio.
static photograph colmap_view(const double n[7], uint32_t camera) {
    const model_point axis = {-n[1], -n[2], -n[3]}, move = {-n[4], -n[5], -n[6]};
    const model_point across = cross(axis, move);
    const model_point eye =
        point_add_scaled(move, point_add_scaled(cross(axis, across), across, n[0]),
                         2 / (n[0] * n[0] + point_dot(axis, axis)));
    const orb_quat to_world =
        orb_quat_normalize((orb_quat){(float)axis.x, (float)axis.y, (float)axis.z, (float)n[0]});
    const orb_quat upright = orb_quat_from_axis_angle((orb_vec3){1, 0, 0}, orb_radians(-90));
    return (photograph){{eye.x, eye.z, -eye.y},
                        orb_quat_mul(upright, orb_quat_mul(to_world, (orb_quat){1, 0, 0, 0})),
                        .camera = camera};
}

// Keeps the start of a long line. False at the end of the file.
static bool read_until(FILE *file, int end, char line[line_size]) {
    size_t length = 0;
    int c;
    while ((c = fgetc(file)) != EOF && c != end) {
        line[length] = (char)c;
        length += length + 1 < line_size && c != '\r';
    }
    line[length] = '\0';
    return c != EOF || length > 0;
}

static char *read_numbers(char *at, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        numbers[i] = strtod(at, &at);
    }
    return at + strspn(at, " ");
}

// Each image has a line of its own, and then one of its points, which may be empty.
static void read_text_images(search *job, FILE *file) {
    for (char line[line_size]; read_until(file, '\n', line);) {
        if (*line && *line != '#') {
            double numbers[9];
            const char *name = read_numbers(line, numbers, CLI_COUNT(numbers));
            offer(job, name,
                  colmap_view(numbers + 1, (uint32_t)fmin(fmax(numbers[8], 0), UINT32_MAX)));
            read_until(file, '\n', line);
        }
    }
}

static bool take(FILE *file, void *value, size_t size) { return fread(value, size, 1, file) == 1; }

static void read_binary_images(search *job, FILE *file) {
    const uint64_t point_size = 24, most_points = 1U << 26U;
    uint64_t count, points = 0;
    uint32_t image, camera;
    double numbers[7];
    char name[line_size];
    for (bool good = take(file, &count, sizeof count);
         good && take(file, &image, sizeof image) && take(file, numbers, sizeof numbers) &&
         take(file, &camera, sizeof camera) && read_until(file, '\0', name) &&
         take(file, &points, sizeof points);) {
        offer(job, name, colmap_view(numbers, camera));
        good = points < most_points && fseek(file, (long)(points * point_size), SEEK_CUR) == 0;
    }
}

// By their numbers in a binary file. Those with two focal lengths have the vertical one second.
static const struct {
    const char *name;
    size_t parameters, vertical;
} colmap_models[] = {{"SIMPLE_PINHOLE", 3, 0},
                     {"PINHOLE", 4, 1},
                     {"SIMPLE_RADIAL", 4, 0},
                     {"RADIAL", 5, 0},
                     {"OPENCV", 8, 1},
                     {"OPENCV_FISHEYE", 8, 1},
                     {"FULL_OPENCV", 12, 1},
                     {"FOV", 5, 1},
                     {"SIMPLE_RADIAL_FISHEYE", 4, 0},
                     {"RADIAL_FISHEYE", 5, 0},
                     {"THIN_PRISM_FISHEYE", 12, 1}};

static void give_lens(search *job, double camera, model_lens lens) {
    for (size_t i = 0; i < job->choice->named.count; i++) {
        job->chosen[i].lens = job->chosen[i].camera == camera ? lens : job->chosen[i].lens;
    }
}

static void read_text_cameras(search *job, FILE *file) {
    for (char line[line_size]; read_until(file, '\n', line);) {
        double camera, numbers[4];
        char *name = read_numbers(line, &camera, 1);
        const size_t length = strcspn(name, " ");
        read_numbers(name + length, numbers, CLI_COUNT(numbers));
        name[length] = '\0';
        for (size_t i = 0; i < CLI_COUNT(colmap_models); i++) {
            if (strcmp(name, colmap_models[i].name) == 0) {
                give_lens(
                    job, camera,
                    lens_of_pixels(numbers[0], numbers[1], numbers[2 + colmap_models[i].vertical]));
            }
        }
    }
}

static void read_binary_cameras(search *job, FILE *file) {
    uint64_t count, size[2];
    uint32_t head[2]; // its number and its model's
    double parameters[12];
    for (const bool good = take(file, &count, sizeof count);
         good && take(file, head, sizeof head) && head[1] < CLI_COUNT(colmap_models) &&
         take(file, size, sizeof size) &&
         take(file, parameters, colmap_models[head[1]].parameters * sizeof(double));) {
        give_lens(job, head[0],
                  lens_of_pixels((double)size[0], (double)size[1],
                                 parameters[colmap_models[head[1]].vertical]));
    }
}

static bool read_colmap(search *job) {
    for (int has_images = 0; has_images < 2; has_images++) {
        bool is_binary;
        FILE *file = open_colmap(job->path, has_images ? "cameras" : "images", &is_binary);
        if (!file) {
            cli_say("%.4000s: it has COLMAP's images, but no cameras.bin or cameras.txt",
                    job->path);
            return false;
        }
        if (has_images) {
            (is_binary ? read_binary_cameras : read_text_cameras)(job, file);
        } else {
            (is_binary ? read_binary_images : read_text_images)(job, file);
        }
        fclose(file);
    }
    return true;
}

// ---- Either ----

static bool is_json(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && cli_same_name("json", dot + 1);
}

bool dataset_is_named(const char *path) {
    FILE *file = open_colmap(path, "images", &(bool){false});
    if (file) {
        fclose(file);
    }
    return file || is_json(path);
}

bool dataset_read(const char *path, const view_choice *choice, still_view *views,
                  model_point *origin) {
    search job = {path, choice, .known = {.typed = ""}};
    if (!(is_json(path) ? read_nerf(&job) : read_colmap(&job))) {
        return false;
    }
    model_bounds bounds = {0};
    for (size_t i = 0; i < choice->named.count; i++) {
        const photograph *view = &job.chosen[i];
        const orb_quat q = view->rotation;
        model_widen(&bounds, view->position);
        if (!view->found) {
            cli_say("--view: %.4000s has no image \"%.100s\"%s", path, choice->named.names[i],
                    job.known.list);
            return false;
        }
        if (!point_is_usable(view->position) || !isfinite(q.x + q.y + q.z + q.w) ||
            !(view->lens.fov > 0 && view->lens.fov < 180)) {
            cli_say("%.4000s: the image \"%.100s\" has no usable pose or lens", path,
                    choice->named.names[i]);
            return false;
        }
    }
    *origin = model_origin_for(&bounds);
    for (size_t i = 0; i < choice->named.count; i++) {
        const photograph *view = &job.chosen[i];
        views[i] = (still_view){
            {point_as_floats(point_sub(view->position, *origin)), view->rotation}, view->lens};
    }
    if (choice->named.count < 2) {
        cli_say("%.4000s: name two or more images with --view%s", path, job.known.list);
    }
    return choice->named.count >= 2;
}
