// Loading from a path. Nothing else in the library opens a file.
#include "shot/read/reader.h"

#include "math/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static FILE *open_to_read(const char *path) {
    enum { longest_path = 4096 };
    wchar_t wide[longest_path];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, longest_path)) {
        errno = ENOENT;
        return NULL;
    }
    return _wfopen(wide, L"rb");
}
#else
static FILE *open_to_read(const char *path) { return fopen(path, "rb"); }
#endif

// A pipe has no size to ask for, so this reads until the end, or until it is plainly too much.
static orb_status read_whole(FILE *file, orb_text *text) {
    const size_t least_read = 1 << 16;
    while (text->size <= orb_json_most_bytes && !feof(file)) {
        char *grown =
            orb_grow(&text->allocator, text->bytes, &text->capacity, text->size + least_read, 1);
        if (!grown) {
            return ORB_ERROR_OUT_OF_MEMORY;
        }
        text->bytes = grown;
        text->size += fread(grown + text->size, 1, least_read, file);
        if (ferror(file)) {
            return ORB_ERROR_IO;
        }
    }
    return ORB_OK;
}

orb_status orb_shot_load_file(const char *path, const orb_load_def *def, orb_shot **shot) {
    orb_load_def settings = def ? *def : orb_load_defaults();
    settings.name = settings.name ? settings.name : path;
    orb_text text = {.allocator = settings.allocator};
    FILE *file = path ? open_to_read(path) : stdin;
    orb_status status = file ? read_whole(file, &text) : ORB_ERROR_IO;
    if (status == ORB_ERROR_IO) {
        orb_json_fault fault = {0};
        snprintf(fault.cause, sizeof fault.cause, "cannot be read: %s", strerror(errno));
        orb_report_file(&settings, &fault);
    }
    if (path && file) {
        fclose(file);
    }
    status = status == ORB_OK ? orb_shot_load(text.bytes, text.size, &settings, shot) : status;
    orb_text_release(&text);
    return status;
}
