#include "origin.h"

#include "command.h"

#include <string.h>

// ---- The formats ----

#define SEAL_WORDS "Orbital checksum"

// The seal takes the place of `closing`, the last bytes that the writer gives.
typedef struct seal_style {
    const char *closing, *before, *after;
    bool is_blank; // its bits are spaces and tabs
} seal_style;

static const seal_style comment_seal = {"", "# " SEAL_WORDS " ", "\n"};
static const seal_style xml_seal = {"", "<!-- " SEAL_WORDS " ", " -->\n"};
static const seal_style gltf_seal = {"}\n", ",\n\"extras\":{\"" SEAL_WORDS "\":\"", "\"}}\n"};
static const seal_style nerf_seal = {"\n}\n", ",\n  \"" SEAL_WORDS "\": \"", "\"\n}\n"};
// A shot may have no unknown field, and must stay plain JSON for other programs.
static const seal_style shot_seal = {"", "", "\n", .is_blank = true};

typedef struct known_format {
    const char *name;
    // "?" is any byte, and "*" is the bytes of a line that come before the character after it.
    const char *opening;
    // A file with no seal is still Orbital's: it came through a pipe, or from release 0.2.0.
    const seal_style *seal;
    // Judges what follows the opening in a file with no seal. Null takes anything.
    bool (*rest_is_ours)(FILE *file);
} known_format;

static bool is_at_end(FILE *file) { return getc(file) == EOF; }

// Reads a number and the `end` after it. Other programs pad with zeros ("1.500000", "1e-07") or
// give all 17 digits of a double, and Orbital does neither.
static bool read_number(FILE *file, int column, int end) {
    const bool is_position = column >= 1 && column <= 3;
    const size_t most_digits = is_position ? 15 : 10;
    char text[32] = {0};
    size_t length = 0;
    for (int c = getc(file); c != end; c = getc(file)) {
        if (c <= 0 || !strchr("0123456789.e+-", c) || length + 1 == sizeof text) {
            return false;
        }
        text[length++] = (char)c;
    }
    if (length == 0 || strstr(text, "e-0") || strstr(text, "e+0")) {
        return false;
    }
    const size_t mantissa = strcspn(text, "e");
    const size_t first_digit = strspn(text, "-0.");
    return !strchr(text, '.') ||
           (mantissa > 0 && text[mantissa - 1] != '0' && mantissa - first_digit <= most_digits + 1);
}

static bool has_more(FILE *file) { return ungetc(getc(file), file) != EOF; }

static bool read_text(FILE *file, const char *text) {
    while (*text && getc(file) == (unsigned char)*text) {
        text++;
    }
    return !*text;
}

static bool are_csv_rows(FILE *file) {
    const int numbers_before_name = 9;
    while (has_more(file)) {
        for (int i = 0; i < numbers_before_name; i++) {
            if (!read_number(file, i, ',')) {
                return false;
            }
        }
        bool is_quoted = false;
        for (int c = getc(file); c != EOF && (is_quoted || c != '\n'); c = getc(file)) {
            is_quoted ^= c == '"';
        }
    }
    return true;
}

// A .chan has no heading, so every row has to be as Orbital writes one, counting from frame 0.
static bool are_chan_rows(FILE *file) {
    const int numbers_after_frame = 7;
    for (unsigned long frame = 0; has_more(file); frame++) {
        char start[32];
        snprintf(start, sizeof start, "%lu\t", frame);
        if (!read_text(file, start)) {
            return false;
        }
        for (int i = 1; i <= numbers_after_frame; i++) {
            if (!read_number(file, i, i < numbers_after_frame ? '\t' : '\n')) {
                return false;
            }
        }
    }
    return true;
}

// People write shots too, so only a seal can vouch for one.
static bool is_never_ours(FILE *file) {
    (void)file;
    return false;
}

#define CSV_OPENING "time,x,y,z,qx,qy,qz,qw,fov,camera"
#define GLTF_OPENING "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Orbital *\"},\n\""

static const known_format known_formats[] = {
    {"shot", "{\n  \"orbital\": ?,\n  \"axes\": ", &shot_seal, is_never_ours},
    {"csv", CSV_OPENING "\n", NULL, are_csv_rows},
    {"csv-full", CSV_OPENING ",cut,projection,*,*,*,*,*,*,*,*,*,*,f_stop\n", NULL, are_csv_rows},
    {"gltf", GLTF_OPENING, &gltf_seal},
    {"glb", "glTF????????????JSON" GLTF_OPENING},
    {"svg", "<svg *>\n<title>*</title>\n<desc>A camera's path from above and from the side",
     &xml_seal},
    {"py", "# A camera move written by Orbital.", &comment_seal},
    {"usda",
     "#usda 1.0\n(\n    defaultPrim = *\n    upAxis = *\n    metersPerUnit = *\n"
     "    timeCodesPerSecond = *\n    framesPerSecond = *\n    startTimeCode = 0\n"
     "    endTimeCode = *\n)\n\ndef Camera *\n{\n"
     "    uniform token[] xformOpOrder = [\"xformOp:translate\", \"xformOp:orient\"]\n",
     &comment_seal},
    {"nerfstudio-path",
     "{\n  \"camera_type\": \"perspective\",\n  \"render_width\": *\n  \"render_height\": *\n"
     "  \"fps\": *\n  \"seconds\": *\n  \"camera_path\": [\n    {\"camera_to_world\": [",
     &nerf_seal},
    {"nerf-transforms",
     "{\n  \"frames\": [\n    {\"file_path\": \"images/0000.png\", \"fl_x\": *, \"fl_y\": *, "
     "\"cx\": *, \"cy\": *, \"transform_matrix\": [[",
     &nerf_seal},
    {"colmap-cameras", "# camera model width height fx fy cx cy\n", &comment_seal},
    {"colmap-images", "# image qw qx qy qz tx ty tz camera name\n", &comment_seal},
    {"colmap-points", "# point x y z r g b error\n", &comment_seal},
    {"colmap-points", "# no points\n", &comment_seal, is_at_end}, // from 0.2.0
    {"chan", "", NULL, are_chan_rows}, // last, since its opening fits any file
};

// ---- Sealing ----

// FNV-1a, with its first state folded in so that a checksum starts from 0.
uint32_t cli_checksum(uint32_t checksum, const void *bytes, size_t size) {
    const uint32_t basis = 2166136261U;
    const uint32_t prime = 16777619U;
    uint32_t state = checksum ^ basis;
    for (size_t i = 0; i < size; i++) {
        state = (state ^ ((const unsigned char *)bytes)[i]) * prime;
    }
    return state ^ basis;
}

typedef struct seal {
    char text[80];
} seal;

// Its length depends only on the style.
static seal seal_of(const seal_style *style, uint32_t checksum) {
    char digits[33] = {0};
    if (style->is_blank) {
        for (unsigned bit = 0; bit < 32; bit++) {
            digits[bit] = checksum >> bit & 1U ? '\t' : ' ';
        }
    } else {
        snprintf(digits, sizeof digits, "%08lx", (unsigned long)checksum);
    }
    seal made;
    snprintf(made.text, sizeof made.text, "%s%s%s", style->before, digits, style->after);
    return made;
}

bool cli_seal(os_output *output, const char *format, uint32_t checksum) {
    for (size_t i = 0; i < CLI_COUNT(known_formats); i++) {
        const seal_style *style = known_formats[i].seal;
        if (style && strcmp(known_formats[i].name, format) == 0) {
            return os_output_amend(output, strlen(style->closing), seal_of(style, checksum).text);
        }
    }
    return true;
}

// ---- Recognising ----

// Leaves the file just after the opening.
static bool opens_with(FILE *file, const char *opening) {
    rewind(file);
    for (const char *wanted = opening; *wanted; wanted++) {
        int c = getc(file);
        if (*wanted == '*') {
            wanted++;
            while (c != *wanted && c != '\n' && c != EOF) {
                c = getc(file);
            }
        }
        if (c == EOF || (*wanted != '?' && c != *wanted)) {
            return false;
        }
    }
    return true;
}

static bool has_unbroken_seal(FILE *file, const seal_style *style) {
    char block[1 << 14];
    const size_t seal_size = strlen(seal_of(style, 0).text);
    uint32_t checksum = 0;
    rewind(file);
    // The last `seal_size` bytes read so far wait at the start of the block, outside the checksum.
    if (fread(block, 1, seal_size, file) < seal_size) {
        return false;
    }
    for (size_t size; (size = fread(block + seal_size, 1, sizeof block - seal_size, file)) > 0;) {
        checksum = cli_checksum(checksum, block, size);
        memmove(block, block + size, seal_size);
    }
    checksum = cli_checksum(checksum, style->closing, strlen(style->closing));
    return memcmp(block, seal_of(style, checksum).text, seal_size) == 0;
}

// Anywhere in the rest of the file, since an edit may have added lines after the seal.
static bool mentions_seal(FILE *file) {
    static const char words[] = SEAL_WORDS;
    size_t matched = 0;
    for (int c; words[matched] && (c = getc(file)) != EOF;) {
        matched = c == words[matched] ? matched + 1 : c == words[0];
    }
    return !words[matched];
}

static cli_origin origin_in_format(FILE *file, const known_format *format) {
    if (format->seal && has_unbroken_seal(file, format->seal)) {
        return cli_origin_orbital;
    }
    rewind(file);
    if (format->seal && mentions_seal(file)) {
        return cli_origin_edited;
    }
    const bool is_ours =
        opens_with(file, format->opening) && (!format->rest_is_ours || format->rest_is_ours(file));
    return is_ours ? cli_origin_orbital : cli_origin_other;
}

static cli_origin origin_of_file(FILE *file, const char *shot) {
    if (!has_more(file)) {
        return cli_origin_none;
    }
    if (shot && read_text(file, shot) && is_at_end(file)) {
        return cli_origin_orbital;
    }
    for (size_t i = 0; i < CLI_COUNT(known_formats); i++) {
        if (opens_with(file, known_formats[i].opening)) {
            return origin_in_format(file, &known_formats[i]);
        }
    }
    return cli_origin_other;
}

cli_origin cli_origin_of(const char *path, const char *shot) {
    if (!os_is_file(path)) {
        return cli_origin_none;
    }
    FILE *file = os_open_to_read(path);
    if (!file) {
        return cli_origin_unreadable;
    }
    const cli_origin origin = origin_of_file(file, shot);
    // A read that failed looks like the end of the file, and so like an empty one.
    const bool was_read = !ferror(file);
    fclose(file);
    return was_read ? origin : cli_origin_unreadable;
}
