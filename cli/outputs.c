#include "outputs.h"

#include "origin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- Which format goes where ----

typedef struct file_format {
    const char *name;
    const char *ending; // empty for a folder
} file_format;

static const file_format formats[] = {{"csv", "csv"},
                                      {"gltf", "gltf"},
                                      {"glb", "glb"},
                                      {"svg", "svg"},
                                      {"py", "py"},
                                      {"usda", "usda"},
                                      {"chan", "chan"},
                                      {"csv-full", "csv"},
                                      {"nerfstudio-path", "json"},
                                      {"nerf-transforms", "json"},
                                      {"colmap", ""}};
static const file_format shot_format = {"shot", "json"};

static const struct {
    const char *format, *file, *binary_file;
} colmap_parts[] = {{"colmap-cameras", "cameras.txt", "cameras.bin"},
                    {"colmap-images", "images.txt", "images.bin"},
                    {"colmap-points", "points3D.txt", "points3D.bin"}};

static const file_format *format_named(const char *name) {
    for (size_t i = 0; name && i < CLI_COUNT(formats); i++) {
        if (cli_same_name(formats[i].name, name)) {
            return &formats[i];
        }
    }
    return NULL;
}

// Null when neither the ending nor --format tells.
static const file_format *format_of(const cli_outputs *outputs, const char *path) {
    const file_format *chosen = format_named(outputs->format);
    const char *dot = path ? strrchr(path, '.') : NULL;
    const char *ending = dot && !strpbrk(dot, " -_") ? dot + 1 : NULL;
    if (chosen && ending && cli_same_name(chosen->ending, ending)) {
        return chosen;
    }
    if (outputs->only_shots ||
        (outputs->shot && ending && cli_same_name(shot_format.ending, ending))) {
        return &shot_format;
    }
    const file_format *named = format_named(ending);
    if (named && strcmp(named->name, named->ending) == 0) {
        return named;
    }
    return chosen || path ? chosen : formats;
}

static size_t output_count(const cli_outputs *outputs) {
    return outputs->count ? outputs->count : 1;
}

bool cli_check_outputs(const cli_outputs *outputs, const char *input) {
    const file_format *chosen = format_named(outputs->format);
    bool is_used = !chosen;
    for (size_t i = 0; i < output_count(outputs); i++) {
        const char *path = outputs->paths[i];
        const file_format *format = format_of(outputs, path);
        if (!format) {
            cli_say(
                "-o: \"%.4000s\" has no known ending; choose from .csv, .gltf, .glb, .svg, .py, "
                ".usda%s, or give --format",
                path, outputs->shot ? ", .chan or .json" : " or .chan");
            return false;
        }
        if (path && input && os_same_file(path, input)) {
            cli_say(
                "-o: \"%.4000s\" is the file being read, which would be lost; choose another name",
                path);
            return false;
        }
        if (!path && !*format->ending) {
            cli_say("--format: %s is a folder of files; name one with -o", format->name);
            return false;
        }
        is_used = is_used || format == chosen;
    }
    if (!is_used) {
        cli_say("--format: no output is %s, since each one's ending names another format",
                chosen->name);
    }
    return is_used;
}

bool cli_outputs_need_frames(const cli_outputs *outputs) {
    for (size_t i = 0; i < output_count(outputs); i++) {
        if (format_of(outputs, outputs->paths[i]) != &shot_format) {
            return true;
        }
    }
    return false;
}

bool cli_read_format(const cli_option *option, const char *text) {
    ((cli_outputs *)option->value)->format = text;
    if (format_named(text)) {
        return true;
    }
    cli_names known = {.typed = text};
    for (size_t i = 0; i < CLI_COUNT(formats); i++) {
        cli_names_add(&known, formats[i].name);
    }
    cli_say("--format: unknown value \"%.100s\"%s", text, cli_names_advice(&known));
    return false;
}

bool cli_read_size(const cli_option *option, const char *text) {
    orb_bake_def *def = option->value;
    char *end;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > ORB_BAKE_MAX_PIXELS ||
        height > ORB_BAKE_MAX_PIXELS) {
        cli_say("--size: \"%.100s\" is not a width and a height from 1 to %d, such as 1920x1080",
                text, ORB_BAKE_MAX_PIXELS);
        return false;
    }
    def->width = (uint32_t)width;
    def->height = (uint32_t)height;
    return true;
}

bool cli_read_output(const cli_option *option, const char *path) {
    cli_outputs *outputs = option->value;
    for (size_t i = 0; i < outputs->count; i++) {
        if (strcmp(outputs->paths[i] ? outputs->paths[i] : "-", path) == 0) {
            return true;
        }
    }
    if (outputs->count == cli_most_outputs) {
        cli_say("-o: at most %d files can be written at once", cli_most_outputs);
        return false;
    }
    outputs->paths[outputs->count++] = strcmp(path, "-") == 0 ? NULL : path;
    return true;
}

// ---- What is there already ----

// The caller frees it.
static char *path_in(const char *folder, const char *file) {
    const size_t size = strlen(folder) + strlen(file) + 2;
    char *path = cli_allocate(size, 1);
    snprintf(path, size, "%s/%s", folder, file);
    return path;
}

static bool may_replace_file(const char *path, const char *shot) {
    const cli_origin origin = cli_origin_of(path, shot);
    if (origin == cli_origin_none || origin == cli_origin_orbital) {
        return true;
    }
    cli_say("-o: \"%.4000s\" %s, so nothing was written; choose another name, or give --force to "
            "replace it",
            path,
            origin == cli_origin_edited       ? "has been edited since Orbital wrote it"
            : origin == cli_origin_unreadable ? "cannot be read to see whether Orbital wrote it"
                                              : "is not marked as a file that Orbital wrote");
    return false;
}

static bool has_binary_model(const char *folder) {
    bool found = false;
    for (size_t i = 0; !found && i < CLI_COUNT(colmap_parts); i++) {
        char *path = path_in(folder, colmap_parts[i].binary_file);
        found = os_is_file(path);
        free(path);
    }
    return found;
}

static bool may_write_in_folder(const char *folder) {
    bool good = true;
    for (size_t i = 0; good && i < CLI_COUNT(colmap_parts); i++) {
        char *path = path_in(folder, colmap_parts[i].file);
        good = may_replace_file(path, NULL);
        free(path);
    }
    if (good && has_binary_model(folder)) {
        cli_say(
            "-o: \"%.4000s\" holds a COLMAP model in .bin files, so nothing was written; choose "
            "another folder, or give --force to write the text files beside them",
            folder);
        return false;
    }
    return good;
}

// Names every output that is in the way, so that --force holds no surprise.
static bool may_replace_all(const cli_outputs *outputs) {
    bool good = true;
    for (size_t i = 0; !outputs->force && i < outputs->count; i++) {
        const char *path = outputs->paths[i];
        if (path) {
            const bool is_folder = !*format_of(outputs, path)->ending;
            good &= is_folder ? may_write_in_folder(path) : may_replace_file(path, outputs->shot);
        }
    }
    return good;
}

// ---- Writing ----

typedef struct destination {
    const char *path;
    const char *format;
    os_output *file;
    uint32_t checksum;
    char *own_path; // within a folder
    bool is_baked;
} destination;

typedef struct destinations {
    destination all[cli_most_outputs * CLI_COUNT(colmap_parts)];
    size_t count;
    const char *new_folders[cli_most_outputs];
    size_t new_folder_count;
} destinations;

static const char *name_of(const destination *to) {
    return to->path ? to->path : "standard output";
}

// Passes on success, and reports a failure of the system.
static bool check(const destination *to, bool succeeded) {
    if (!succeeded) {
        cli_say("cannot write %.4000s: %s", name_of(to), os_error());
    }
    return succeeded;
}

static bool write_bytes(void *context, const void *bytes, size_t size) {
    destination *to = context;
    to->checksum = cli_checksum(to->checksum, bytes, size);
    if (!to->path) {
        cli_clear_progress(); // the rows may be going to the same terminal
    }
    return check(to, os_output_write(to->file, bytes, size));
}

// It gets `text` if that is not null, and otherwise the frames.
static bool open_destination(destination *to, const char *format, orb_bake *bake,
                             const char *text) {
    to->format = format;
    to->file = os_output_open(to->path);
    if (!check(to, to->file != NULL)) {
        return false;
    }
    if (text) {
        return write_bytes(to, text, strlen(text));
    }
    to->is_baked = true;
    const orb_status status = orb_bake_add_output(bake, format, write_bytes, to);
    if (status != ORB_OK) {
        cli_say("cannot write %.4000s: %s", name_of(to), orb_status_text(status));
    }
    return status == ORB_OK;
}

static bool open_folder(destinations *files, const char *path, orb_bake *bake) {
    bool is_new;
    bool good = check(&(destination){path}, os_make_folder(path, &is_new));
    if (good && is_new) {
        files->new_folders[files->new_folder_count++] = path;
    }
    if (has_binary_model(path)) {
        cli_say("warning: %.4000s: COLMAP reads the .bin files there, and not the text ones", path);
    }
    for (size_t i = 0; good && i < CLI_COUNT(colmap_parts); i++) {
        destination *to = &files->all[files->count++];
        to->path = to->own_path = path_in(path, colmap_parts[i].file);
        good = open_destination(to, colmap_parts[i].format, bake, NULL);
    }
    return good;
}

static bool open_output(destinations *files, const cli_outputs *outputs, const char *path,
                        orb_bake *bake) {
    const file_format *format = format_of(outputs, path);
    if (!*format->ending) {
        return open_folder(files, path, bake);
    }
    destination *to = &files->all[files->count++];
    to->path = path;
    return open_destination(to, format->name, bake, format == &shot_format ? outputs->shot : NULL);
}

static bool write_frames(orb_bake *bake, const char *subject, cli_frame_source *source,
                         void *context) {
    const size_t count = orb_bake_frame_count(bake);
    orb_status status = ORB_OK;
    for (size_t index = 0; status == ORB_OK && index < count; index++) {
        cli_progress(index, count);
        status = source(context, bake, index);
        if (status != ORB_OK && status != ORB_ERROR_IO) { // write_bytes has reported that
            cli_say("%.4000s: cannot bake the frame at %.9g s: %s", subject,
                    orb_bake_frame_time(bake, index), orb_status_text(status));
        }
    }
    return status == ORB_OK;
}

static bool close_all(const destination *all, size_t count) {
    for (const destination *to = all; to < all + count; to++) {
        if (!check(to, cli_seal(to->file, to->format, to->checksum) && os_output_close(to->file))) {
            return false;
        }
    }
    return true;
}

static bool commit_all(const destination *all, size_t count, const orb_bake *bake) {
    for (size_t i = 0; i < count; i++) {
        if (!check(&all[i], os_output_commit(all[i].file))) {
            return false;
        }
    }
    for (size_t i = 0, baked = 0; i < count; i++) {
        const char *warning = all[i].is_baked ? orb_bake_output_warning(bake, baked++) : NULL;
        if (warning) {
            cli_say("warning: %.4000s: %s", name_of(&all[i]), warning);
        }
    }
    return true;
}

void cli_refuse_bake(orb_status status, double duration, double fps, const char *what_to_lower) {
    if (status == ORB_ERROR_OUT_OF_RANGE) {
        cli_say("%.9g s at %.9g fps is more than %d million frames; lower %s", duration, fps,
                ORB_BAKE_MAX_FRAMES / 1000000, what_to_lower);
    } else {
        cli_say("cannot bake: %s", orb_status_text(status));
    }
}

cli_status cli_write_bake(const cli_outputs *outputs, orb_bake *bake, const char *subject,
                          cli_frame_source *source, void *context) {
    destinations files = {0};
    bool good = may_replace_all(outputs);
    for (size_t i = 0; i < output_count(outputs) && good; i++) {
        good = open_output(&files, outputs, outputs->paths[i], bake);
    }
    // The old files are looked at again, since one may have been saved during a long bake.
    good = good && (!bake || write_frames(bake, subject, source, context)) &&
           close_all(files.all, files.count) && may_replace_all(outputs) &&
           commit_all(files.all, files.count, bake);
    for (size_t i = 0; i < files.count; i++) {
        os_output_free(files.all[i].file);
        free(files.all[i].own_path);
    }
    for (size_t i = 0; !good && i < files.new_folder_count; i++) {
        os_remove_empty_folder(files.new_folders[i]);
    }
    cli_clear_progress();
    return good ? cli_ok : cli_failed;
}
