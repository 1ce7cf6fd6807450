#include "math/scalar.h"

#include "export/number.h"
#include "export/stream.h"

#include <stdarg.h>

void orb_stream_flush(orb_stream *out) {
    if (out->used > 0 && !out->failed) {
        out->failed = !out->sink.write(out->sink.context, out->buffer, out->used);
    }
    out->used = 0;
}

// Where the next `size` bytes go. `size` must fit in the buffer.
static char *reserve(orb_stream *out, size_t size) {
    if (sizeof out->buffer - out->used < size) {
        orb_stream_flush(out);
    }
    return out->buffer + out->used;
}

static void put_byte(orb_stream *out, char byte) {
    *reserve(out, 1) = byte;
    out->used++;
}

void orb_stream_bytes(orb_stream *out, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        put_byte(out, ((const char *)bytes)[i]);
    }
}

static void put_text(orb_stream *out, const char *text) {
    orb_stream_bytes(out, text, strlen(text));
}

typedef struct character {
    uint32_t code;
    const char *bytes;
    size_t size;
} character;

static const character replacement = {0xFFFD, "\xEF\xBF\xBD", 3};

// Takes one character from `*text`, which is not at its end.
static character take_character(const char **text) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const char *start = (*text)++;
    const unsigned char lead = (unsigned char)*start;
    if (lead < 0x80) {
        return (character){lead, start, 1};
    }
    const size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    uint32_t code = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        const unsigned char next = (unsigned char)start[i];
        if ((next & 0xC0U) != 0x80) {
            return replacement;
        }
        code = code << 6U | (next & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (lead < 0xC0 || lead > 0xF4 || code < smallest[size] || code > 0x10FFFF || surrogate) {
        return replacement;
    }
    *text = start + size;
    return (character){code, start, size};
}

static void put_quoted(orb_stream *out, const char *text) {
    put_byte(out, '"');
    while (*text) {
        const character c = take_character(&text);
        if (c.code < ' ') {
            put_text(out, c.code < 16 ? "\\u000" : "\\u001");
            put_byte(out, "0123456789abcdef"[c.code % 16]);
            continue;
        }
        if (c.code == '"' || c.code == '\\') {
            put_byte(out, '\\');
        }
        orb_stream_bytes(out, c.bytes, c.size);
    }
    put_byte(out, '"');
}

void orb_stream_csv_text(orb_stream *out, const char *text) {
    // A spreadsheet runs a cell that starts like this as a formula, even in quotes. It also splits
    // at semicolons where the decimal mark is a comma.
    const char first = text[strspn(text, " ")];
    const bool formula = first && strchr("=+-@\t\r\n", first);
    const bool quoted = formula || strpbrk(text, ",;\"\t\r\n");
    put_text(out, formula ? "\"'" : quoted ? "\"" : "");
    while (*text) {
        const character c = take_character(&text);
        if (c.code == '"') {
            put_byte(out, '"');
        }
        orb_stream_bytes(out, c.bytes, c.size);
    }
    put_text(out, quoted ? "\"" : "");
}

void orb_stream_xml_text(orb_stream *out, const char *text, size_t most_characters) {
    for (size_t count = 0; *text && count < most_characters; count++) {
        const character c = take_character(&text);
        if (c.code == '<' || c.code == '>' || c.code == '&') {
            put_text(out, c.code == '<' ? "&lt;" : c.code == '>' ? "&gt;" : "&amp;");
        } else if (c.code < ' ' || c.code == 0xFFFE || c.code == 0xFFFF) {
            put_byte(out, ' '); // XML has no way to write most of these
        } else {
            orb_stream_bytes(out, c.bytes, c.size);
        }
    }
    put_text(out, *text ? "&#8230;" : "");
}

size_t orb_text_columns(const char *text, size_t most_characters) {
    const uint32_t first_wide = 0x2E80; // East Asian scripts, and later the emoji
    size_t columns = 0;
    for (size_t count = 0; *text && count < most_characters; count++) {
        columns += take_character(&text).code >= first_wide ? 2 : 1;
    }
    return columns + (*text ? 2 : 0);
}

static size_t format_number(char *text, char conversion, double value) {
    // Far off any picture, and small enough for every renderer's fixed-point arithmetic.
    const double farthest_pixel = 1e6;
    switch (conversion) {
    case 'f':
        return orb_format_float(text, (float)value);
    case 't':
        return orb_format_rounded(text, value, 10);
    case 'd':
        return orb_format_rounded(text, value, 15);
    case 'g':
        return orb_format_rounded(text, value, 4);
    default:
        value = double_clamp(value, -farthest_pixel, farthest_pixel);
        return orb_format_decimal(text, (int64_t)double_round(value * 10), -1);
    }
}

// NOLINTBEGIN(clang-analyzer-valist.Uninitialized)
void orb_stream_print(orb_stream *out, const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') {
            put_byte(out, *format);
        } else if (*++format == 's') {
            put_text(out, va_arg(values, const char *));
        } else if (*format == 'q') {
            put_quoted(out, va_arg(values, const char *));
        } else {
            char *text = reserve(out, orb_number_capacity);
            out->used += *format == 'z'
                             ? orb_format_decimal(text, (int64_t)va_arg(values, size_t), 0)
                             : format_number(text, *format, va_arg(values, double));
        }
    }
    va_end(values);
}
// NOLINTEND(clang-analyzer-valist.Uninitialized)
