// 5.2, and in part later versions: the reader skips an indented line and one after a byte order
// mark, and refuses a number such as .5 and a vertex with four colour values. It is given only the
// positions, faces and names, in their plainest form.
// All versions: it reads floats, which are half a metre apart in map coordinates. So a model that
// is wholly far out is given to it moved in.
#include "mend.h"

#include "../../shots.h"

#include <stdlib.h>
#include <string.h>

enum { longest_vertex = 64 };
static const char blanks[] = " \t";

static void add(mended_file *to, const char *bytes, size_t count) {
    memcpy(to->bytes + to->size, bytes, count);
    to->size += count;
}

// Of a face's corner, such as 1/2/3, only the vertex is kept.
static void add_numbers(mended_file *to, const char *at, size_t most) {
    for (size_t i = 0; i < most && *(at += strspn(at, blanks)) && *at != '#'; i++) {
        const size_t sign = *at == '-' || *at == '+';
        add(to, " ", 1);
        add(to, at, sign);
        add(to, "0", at[sign] == '.');
        add(to, at + sign, strcspn(at + sign, " \t/#"));
        at += strcspn(at, " \t#");
    }
}

static bool read_vertex(const char *line, model_point *point) {
    line += strspn(line, blanks);
    if (*line != 'v' || strspn(line + 1, blanks) == 0) {
        return false;
    }
    char *at;
    point->x = strtod(line + 1, &at);
    point->y = strtod(at, &at);
    point->z = strtod(at, &at);
    return true;
}

// The whole thousands that every number from `low` to `high` has.
static double common_part(double low, double high) {
    const double step = 1000;
    return step * trunc((low > 0 ? low : high < 0 ? high : 0) / step);
}

// Each line ends in a zero. Most models are found to be near at their first vertex.
static model_point find_offset(const char *text, const char *end, size_t *vertex_count) {
    model_bounds all = {0};
    model_point offset = {0}, vertex;
    for (const char *line = text; line < end && (!all.vertex_count || point_length(offset) > 0);
         line += strlen(line) + 1) {
        if (read_vertex(line, &vertex)) {
            model_widen(&all, vertex);
            offset = (model_point){common_part(all.low.x, all.high.x),
                                   common_part(all.low.y, all.high.y),
                                   common_part(all.low.z, all.high.z)};
        }
    }
    *vertex_count = all.vertex_count;
    return point_is_usable(offset) ? offset : (model_point){0};
}

static void add_line(mended_file *to, const char *line, model_point offset) {
    model_point p;
    if (point_dot(offset, offset) > 0 && read_vertex(line, &p)) {
        p = point_sub(p, offset);
        to->size += (size_t)snprintf(to->bytes + to->size, longest_vertex, "v %.9g %.9g %.9g\n",
                                     p.x, p.y, p.z);
        return;
    }
    line += strspn(line, blanks);
    if (strcspn(line, blanks) != 1 || !strchr("vflpog", *line)) {
        return;
    }
    const bool is_name = *line == 'o' || *line == 'g';
    add(to, line, is_name ? strlen(line) : 1);
    add_numbers(to, line + 1, is_name ? 0 : *line == 'v' ? 3 : SIZE_MAX);
    add(to, "\n", 1);
}

mended_file mend_obj(FILE *file, size_t size, model_point *taken_off) {
    static const char mark[] = "\xEF\xBB\xBF",
                      heading[] = "# The reader refuses a very short file.\n";
    char *text = cli_allocate(size + 1, 1);
    size = fread(text, 1, size, file);
    // A backslash joins two lines.
    for (char *at = text; (at = strchr(at, '\\')); at++) {
        memset(at, ' ', at[1] == '\n' ? 2 : at[1] == '\r' ? 2 + (at[2] == '\n') : 0);
    }
    for (char *at = text; at < text + size; at++) {
        at += strcspn(at, "\r\n");
        *at = '\0';
    }
    const char *first = text + (strncmp(text, mark, 3) == 0 ? 3 : 0);
    size_t vertex_count;
    *taken_off = find_offset(first, text + size, &vertex_count);
    // At worst, each " ." becomes " 0.".
    mended_file copy = {
        cli_allocate(size + size / 2 + sizeof heading + 2 + vertex_count * longest_vertex, 1)};
    add(&copy, heading, strlen(heading));
    for (const char *line = first; line < text + size; line += strlen(line) + 1) {
        add_line(&copy, line, *taken_off);
    }
    free(text);
    return copy;
}

// All versions: the root is named after the file, and a copy in memory has a made-up name.
void mend_obj_nodes(model *loaded) { loaded->nodes->name = cli_file_name(loaded->path); }
