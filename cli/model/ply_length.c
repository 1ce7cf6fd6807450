// Assimp's reader never returns from a PLY file that stops within its header, and makes up the rest
// of one that stops later. So the file's length is compared with its header first.
#include "model.h"

#include <stdlib.h>
#include <string.h>

static double size_of_type(const char *type) {
    return strstr(type, "char") || strchr(type, '8')      ? 1
           : strstr(type, "short") || strstr(type, "16")  ? 2
           : strstr(type, "double") || strstr(type, "64") ? 8
                                                          : 4;
}

// The least that the header promises. A face has at least three corners.
typedef struct ply_promise {
    double lines, bytes;
    bool is_text;
} ply_promise;

static bool read_header(FILE *file, ply_promise *promise) {
    double count = 0;
    for (char line[1024]; fgets(line, sizeof line, file);) {
        char words[5][32] = {""};
        sscanf(line, "%31s %31s %31s %31s %31s", words[0], words[1], words[2], words[3], words[4]);
        if (strcmp(words[0], "end_header") == 0) {
            return true;
        }
        if (strcmp(words[0], "format") == 0) {
            promise->is_text = strcmp(words[1], "ascii") == 0;
        } else if (strcmp(words[0], "element") == 0) {
            count = strtod(words[2], NULL);
            promise->lines += count;
        } else if (strcmp(words[0], "property") == 0) {
            const bool is_list = strcmp(words[1], "list") == 0;
            const double corners = is_list && strstr(words[4], "vertex_ind") ? 3 : 0;
            promise->bytes +=
                count * (size_of_type(words[1 + is_list]) + corners * size_of_type(words[3]));
        }
    }
    return false;
}

static double lines_left(FILE *file) {
    char block[1 << 16];
    size_t lines = 0;
    char last = '\n';
    while (!feof(file) && !ferror(file)) {
        const size_t size = fread(block, 1, sizeof block, file);
        for (size_t i = 0; i < size; i++) {
            last = block[i];
            lines += last == '\n';
        }
    }
    return (double)(lines + (last != '\n'));
}

bool model_ply_is_whole(FILE *file) {
    ply_promise promise = {0};
    if (fseek(file, 0, SEEK_SET) != 0 || !read_header(file, &promise)) {
        return false;
    }
    if (promise.is_text) {
        return lines_left(file) >= promise.lines;
    }
    const long start = ftell(file);
    return fseek(file, 0, SEEK_END) == 0 && (double)(ftell(file) - start) >= promise.bytes;
}
