#include "outputs.h"

#include "os.h"

#include <string.h>

static bool read_output(const cli_option *option, const char *path) {
    cli_outputs *outputs = option->value;
    const bool standard = strcmp(path, "-") == 0;
    const char *dot = strrchr(path, '.');
    int32_t format;
    if (!standard && (!dot || strpbrk(dot, " -_") ||
                      orb_enum_parse(orb_bake_format_enum(), dot + 1, &format) != ORB_OK)) {
        cli_say("-o: \"%.4000s\" has no known ending; choose from %s", path,
                cli_list_choices(orb_bake_format_enum(), "."));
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
    outputs->paths[outputs->count++] = standard ? NULL : path;
    return true;
}

cli_option cli_output_option(cli_outputs *outputs) {
    return (cli_option){"--output", read_output, outputs, .letter = 'o', .repeats = true};
}

typedef struct destination {
    const char *path;
    os_output *file;
} destination;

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
    const destination *to = context;
    if (!to->path) {
        cli_clear_progress(); // the rows may be going to the same terminal
    }
    return check(to, os_output_write(to->file, bytes, size));
}

static bool open_destination(destination *to, orb_bake *bake) {
    to->file = os_output_open(to->path);
    if (!check(to, to->file != NULL)) {
        return false;
    }
    const char *format = to->path ? strrchr(to->path, '.') + 1 : "csv";
    const orb_status status = orb_bake_add_output(bake, format, write_bytes, to);
    if (status != ORB_OK) {
        cli_say("cannot write %.4000s: %s", name_of(to), orb_status_text(status));
    }
    return status == ORB_OK;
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

static bool finish_all(const destination *all, size_t count, const orb_bake *bake) {
    for (size_t i = 0; i < count; i++) {
        if (!check(&all[i], os_output_close(all[i].file))) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!check(&all[i], os_output_commit(all[i].file))) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (orb_bake_output_warning(bake, i)) {
            cli_say("warning: %.4000s: %s", name_of(&all[i]), orb_bake_output_warning(bake, i));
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
    const size_t count = outputs->count ? outputs->count : 1;
    destination all[cli_most_outputs] = {{0}};
    bool good = true;
    for (size_t i = 0; i < count && good; i++) {
        all[i].path = outputs->paths[i];
        good = open_destination(&all[i], bake);
    }
    good = good && write_frames(bake, subject, source, context) && finish_all(all, count, bake);
    for (size_t i = 0; i < count; i++) {
        os_output_free(all[i].file);
    }
    cli_clear_progress();
    return good ? cli_ok : cli_failed;
}
