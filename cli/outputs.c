#include "outputs.h"

#include "os.h"

#include <string.h>

static bool read_output(const cli_option *option, const char *path) {
    cli_outputs *outputs = option->value;
    const bool standard = strcmp(path, "-") == 0;
    const char *dot = strrchr(path, '.');
    int32_t format = ORB_EXPORT_CSV;
    if (!standard && (!dot || strpbrk(dot, " -_") ||
                      orb_enum_parse(orb_export_format_enum(), dot + 1, &format) != ORB_OK)) {
        cli_say("-o: \"%.4000s\" has no known ending; choose from %s", path,
                cli_list_choices(orb_export_format_enum(), "."));
        return false;
    }
    for (size_t i = 0; i < outputs->count; i++) {
        if (strcmp(outputs->paths[i] ? outputs->paths[i] : "-", path) == 0) {
            return true;
        }
    }
    if (outputs->count == cli_most_outputs) {
        cli_say("-o: at most %d files can be written at once", cli_most_outputs);
        return false;
    }
    outputs->paths[outputs->count] = standard ? NULL : path;
    outputs->formats[outputs->count++] = (orb_export_format)format;
    return true;
}

cli_option cli_output_option(cli_outputs *outputs) {
    return (cli_option){"--output", read_output, outputs, .letter = 'o', .repeats = true};
}

typedef struct destination {
    const char *path;
    os_output *file;
    orb_export *writer;
} destination;

static const char *name_of(const destination *to) {
    return to->path ? to->path : "standard output";
}

// Passes on success, and reports anything else.
static bool check(const destination *to, orb_status status) {
    if (status != ORB_OK) {
        cli_say("cannot write %.4000s: %s", name_of(to),
                status == ORB_ERROR_IO ? os_error() : orb_status_text(status));
    }
    return status == ORB_OK;
}

static bool check_system(const destination *to, bool succeeded) {
    return check(to, succeeded ? ORB_OK : ORB_ERROR_IO);
}

static bool write_bytes(void *context, const void *bytes, size_t size) {
    const destination *to = context;
    if (!to->path) {
        cli_clear_progress(); // the rows may be going to the same terminal
    }
    return os_output_write(to->file, bytes, size);
}

static bool open_destination(destination *to, orb_export_format format, const orb_clip *clip) {
    to->file = os_output_open(to->path);
    return check_system(to, to->file != NULL) &&
           check(to, orb_export_open(format, clip, (orb_sink){write_bytes, to}, NULL, &to->writer));
}

static bool write_frames(destination *all, size_t count, const orb_clip *clip,
                         cli_frame_source *source, void *context) {
    const size_t frame_count = orb_clip_frame_count(clip);
    for (size_t index = 0; index < frame_count; index++) {
        cli_progress(index, frame_count);
        orb_clip_frame frame = {.time = orb_clip_frame_time(clip, index)};
        if (!source(context, index, &frame)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            if (!check(&all[i], orb_export_frame(all[i].writer, &frame))) {
                return false;
            }
        }
    }
    return true;
}

static bool finish_all(destination *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!check(&all[i], orb_export_finish(all[i].writer)) ||
            !check_system(&all[i], os_output_close(all[i].file))) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!check_system(&all[i], os_output_commit(all[i].file))) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (orb_export_warning(all[i].writer)) {
            cli_say("warning: %.4000s: %s", name_of(&all[i]), orb_export_warning(all[i].writer));
        }
    }
    return true;
}

bool cli_check_length(const orb_clip *clip, const char *what_to_lower) {
    if (orb_clip_frame_count(clip) > 0) {
        return true;
    }
    cli_say("%.9g s at %.9g fps is more than %d million frames; lower %s", clip->duration,
            clip->fps, ORB_CLIP_MAX_FRAMES / 1000000, what_to_lower);
    return false;
}

cli_status cli_write_clip(const cli_outputs *outputs, const orb_clip *clip,
                          cli_frame_source *source, void *context) {
    const size_t count = outputs->count ? outputs->count : 1;
    destination all[cli_most_outputs] = {{0}};
    bool good = true;
    for (size_t i = 0; i < count && good; i++) {
        all[i].path = outputs->paths[i];
        good = open_destination(&all[i], outputs->formats[i], clip);
    }
    good = good && write_frames(all, count, clip, source, context) && finish_all(all, count);
    for (size_t i = 0; i < count; i++) {
        orb_export_destroy(all[i].writer);
        os_output_free(all[i].file);
    }
    cli_clear_progress();
    return good ? cli_ok : cli_failed;
}
