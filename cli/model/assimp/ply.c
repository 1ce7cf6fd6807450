// All versions: the reader never returns from a PLY file that stops within its header, and makes up
// the rest of one that stops later. So the file's length is compared with its header first.
#include "mend.h"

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
    size_t first_element; // where in the file its line starts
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
            promise->first_element = promise->first_element ? promise->first_element
                                                            : (size_t)ftell(file) - strlen(line);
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

// All versions: data that starts with a line feed or a return loses that byte to the header's last
// line. So the copy has one more element, which comes first and is a single other byte.
static mended_file pad_data(FILE *file, const ply_promise *promise, size_t start, size_t size) {
    static const char element[] = "element edge 1\nproperty uchar pad\n";
    const size_t first = promise->first_element;
    mended_file copy = {cli_allocate(size + sizeof element, 1)};
    if (fseek(file, 0, SEEK_SET) == 0) {
        copy.size = fread(copy.bytes, 1, first, file);
        memcpy(copy.bytes + copy.size, element, sizeof element - 1);
        copy.size += sizeof element - 1;
        copy.size += fread(copy.bytes + copy.size, 1, start - first, file);
        copy.bytes[copy.size++] = 'x';
        copy.size += fread(copy.bytes + copy.size, 1, size - start, file);
    }
    return copy;
}

bool mend_ply(const model *loaded, FILE *file, size_t size, mended_file *copy) {
    ply_promise promise = {0};
    const bool has_header = read_header(file, &promise);
    const size_t start = (size_t)ftell(file);
    if (!has_header || (promise.is_text ? lines_left(file) < promise.lines
                                        : (double)(size - start) < promise.bytes)) {
        cli_say("%.4000s: it is damaged or cut short: it holds less than its header promises",
                loaded->path);
        return false;
    }
    const int first = promise.is_text ? 0 : fgetc(file);
    if (first == '\n' || first == '\r') {
        *copy = pad_data(file, &promise, start, size);
    }
    return true;
}
