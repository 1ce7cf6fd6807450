// A sink that keeps what it is given, and that can be told to fill up.
#ifndef TESTS_EXPORT_CAPTURE_H
#define TESTS_EXPORT_CAPTURE_H

#include "clips.h"
#include "support/check.h"

typedef struct capture {
    char bytes[4 << 20];
    size_t size, room;
    const char *warning;
} capture;

static inline bool capture_bytes(void *context, const void *bytes, size_t size) {
    capture *file = context;
    if (size > file->room - file->size) {
        return false;
    }
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    file->bytes[file->size] = '\0';
    return true;
}

static inline orb_sink capture_into(capture *file) {
    file->size = 0;
    file->room = sizeof file->bytes - 1;
    return (orb_sink){capture_bytes, file};
}

// Valid until the next call.
static inline const capture *written(orb_export_format format, orb_clip clip, frame_maker *make) {
    static capture file;
    assert_ok(write_clip(format, &clip, make, capture_into(&file), NULL, &file.warning));
    return &file;
}

static inline size_t occurrences(const capture *file, const char *text) {
    size_t count = 0;
    for (const char *at = file->bytes; (at = strstr(at, text)) != NULL; at++) {
        count++;
    }
    return count;
}

#endif
