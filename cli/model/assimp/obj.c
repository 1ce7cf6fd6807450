// 5.2, and in part later versions: the reader skips an indented line and one after a byte order
// mark, and refuses a number such as .5 and a vertex with four colour values. It is given only the
// positions, faces and names, in their plainest form.
#include "mend.h"

#include <stdlib.h>
#include <string.h>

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

static void add_line(mended_file *to, const char *line) {
    line += strspn(line, blanks);
    if (strcspn(line, blanks) != 1 || !strchr("vflpog", *line)) {
        return;
    }
    const bool is_name = *line == 'o' || *line == 'g';
    add(to, line, is_name ? strlen(line) : 1);
    add_numbers(to, line + 1, is_name ? 0 : *line == 'v' ? 3 : SIZE_MAX);
    add(to, "\n", 1);
}

mended_file mend_obj(FILE *file, size_t size) {
    static const char mark[] = "\xEF\xBB\xBF",
                      heading[] = "# The reader refuses a very short file.\n";
    char *text = cli_allocate(size + 1, 1);
    size = fread(text, 1, size, file);
    // A backslash joins two lines.
    for (char *at = text; (at = strchr(at, '\\')); at++) {
        memset(at, ' ', at[1] == '\n' ? 2 : at[1] == '\r' ? 2 + (at[2] == '\n') : 0);
    }
    // At worst, each " ." becomes " 0.".
    mended_file copy = {cli_allocate(size + size / 2 + sizeof heading + 2, 1)};
    add(&copy, heading, strlen(heading));
    for (char *line = text + (strncmp(text, mark, 3) == 0 ? 3 : 0); line < text + size;) {
        const size_t length = strcspn(line, "\r\n");
        line[length] = '\0';
        add_line(&copy, line);
        line += length + 1;
    }
    free(text);
    return copy;
}
