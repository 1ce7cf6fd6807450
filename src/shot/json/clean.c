// Turns a file as people save it into strict JSON.
#include "shot/json/json.h"

#include "math/memory.h"

#include <stdio.h>
#include <string.h>

// ---- Encodings ----

static size_t put_utf8(char *text, uint32_t code) {
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = more; i > 0; --i, code >>= 6U) {
        text[i] = (char)(0x80U | (code & 0x3FU));
    }
    text[0] = (char)(leads[more] | code);
    return more + 1;
}

static uint32_t utf16_unit(const unsigned char *bytes, size_t high) {
    return (uint32_t)bytes[high] << 8U | bytes[1 - high];
}

// Half a surrogate pair is passed on as it is, for the parser to refuse in its place.
static size_t utf16_to_utf8(const unsigned char *bytes, size_t size, size_t high, char *text) {
    size_t length = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t code = utf16_unit(bytes + i, high);
        const uint32_t next = i + 3 < size ? utf16_unit(bytes + i + 2, high) : 0;
        if (code >> 10U == 0xD800 >> 10U && next >> 10U == 0xDC00 >> 10U) {
            code = 0x10000 + ((code & 0x3FFU) << 10U | (next & 0x3FFU));
            i += 2;
        }
        length += put_utf8(text + length, code);
    }
    return length;
}

// A file starts with a byte-order mark or ASCII, so two bytes are enough to detect UTF-16.
orb_status orb_json_decode(const void *file, size_t size, const orb_allocator *allocator,
                           orb_json_source *source) {
    const unsigned char *bytes = file;
    const bool big = size >= 2 && (bytes[0] == 0 || (bytes[0] == 0xFE && bytes[1] == 0xFF));
    const bool little = size >= 2 && (bytes[1] == 0 || (bytes[0] == 0xFF && bytes[1] == 0xFE));
    source->capacity = (big || little ? size / 2 * 3 : size) + 1;
    source->text = orb_allocate(allocator, source->capacity, 1);
    if (!source->text) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    if (big || little) {
        source->size = utf16_to_utf8(bytes, size, big ? 0 : 1, source->text);
    } else if (size != 0) {
        source->size = size;
        memcpy(source->text, bytes, size);
    }
    return ORB_OK;
}

// ---- Comments, commas and limits ----

// Works in place: `out` never passes `at`. The text has a terminator at `end`.
typedef struct cleaner {
    const char *at, *end;
    char *out;
    uint32_t line, column;
} cleaner;

static bool is_next(const cleaner *text, const char *wanted) {
    return *text->at == *wanted && strncmp(text->at, wanted, strlen(wanted)) == 0;
}

static bool at_line_end(const cleaner *text) {
    return text->at == text->end || *text->at == '\n' || *text->at == '\r';
}

static bool continues_character(char byte) { return ((unsigned char)byte & 0xC0U) == 0x80; }

static void keep_byte(cleaner *text) {
    text->column += !continues_character(*text->at);
    *text->out++ = *text->at++;
}

static void blank_character(cleaner *text) {
    const bool ends_line = at_line_end(text);
    text->at += is_next(text, "\r\n") ? 2 : 1;
    while (!ends_line && continues_character(*text->at)) {
        ++text->at;
    }
    *text->out++ = ends_line ? '\n' : ' ';
    text->line += ends_line;
    text->column = ends_line ? 1 : text->column + 1;
}

// Includes what web pages and old editors leave: no-break and zero-width spaces, byte-order marks,
// and Ctrl-Z.
static bool at_blank(const cleaner *text) {
    return *text->at == ' ' || strchr("\t\r\n\x1A", *text->at) || is_next(text, "\xC2\xA0") ||
           is_next(text, "\xE2\x80\x8B") || is_next(text, "\xEF\xBB\xBF");
}

static orb_status refuse_here(const cleaner *text, orb_json_fault *fault, const char *format,
                              int limit) {
    *fault = (orb_json_fault){text->line, text->column};
    snprintf(fault->cause, sizeof fault->cause, format, limit);
    return ORB_ERROR_BAD_FILE;
}

static orb_status blank_block_comment(cleaner *text, orb_json_fault *fault) {
    const cleaner start = *text;
    blank_character(text);
    blank_character(text);
    while (!is_next(text, "*/")) {
        if (text->at == text->end) {
            return refuse_here(&start, fault, "this comment is never closed with */", 0);
        }
        blank_character(text);
    }
    blank_character(text);
    blank_character(text);
    return ORB_OK;
}

static orb_status skip_to_token(cleaner *text, orb_json_fault *fault) {
    orb_status status = ORB_OK;
    while (text->at < text->end && status == ORB_OK) {
        if (at_blank(text)) {
            blank_character(text);
        } else if (is_next(text, "/*")) {
            status = blank_block_comment(text, fault);
        } else if (is_next(text, "//") || *text->at == '#') {
            while (!at_line_end(text)) {
                blank_character(text);
            }
        } else {
            break;
        }
    }
    return status;
}

static bool is_punctuation(char c) { return strchr("{}[],:", c) != NULL; }

static void keep_token(cleaner *text) {
    const char first = *text->at;
    keep_byte(text);
    if (first == '"') {
        for (bool escaped = false; !at_line_end(text);) {
            const char c = *text->at;
            keep_byte(text);
            if (c == '"' && !escaped) {
                return;
            }
            escaped = c == '\\' && !escaped;
        }
    } else if (!is_punctuation(first)) {
        while (!at_blank(text) && !strchr("{}[],:\"/#", *text->at)) {
            keep_byte(text);
        }
    }
}

// Up to the end of the outer object, or of the text.
static orb_status clean_object(cleaner *text, orb_json_visitor *visit, orb_json_source *source,
                               orb_json_fault *fault) {
    int depth = 0;
    int values = 0;
    char *comma = NULL; // if the last token was one, and followed a value
    char last = '{';
    orb_status status = ORB_OK;
    while (status == ORB_OK && text->at < text->end) {
        const char first = *text->at;
        const bool closes = first == '}' || first == ']';
        if (closes && comma) {
            *comma = ' ';
        }
        comma = first == ',' && !strchr("{[,:", last) ? text->out : NULL;
        last = first;
        depth += (first == '{' || first == '[') - closes;
        values += first == ',' || closes;
        if (depth > orb_json_most_depth) {
            return refuse_here(text, fault, "brackets are nested more than %d deep",
                               orb_json_most_depth);
        }
        if (values > orb_json_most_values) {
            return refuse_here(text, fault, "the file holds more than %d values",
                               orb_json_most_values);
        }
        const char *start = text->out;
        keep_token(text);
        const size_t length = (size_t)(text->out - start);
        if (visit) {
            const size_t end = (size_t)(text->at - source->text);
            visit(end - length, end);
        }
        source->longest_token = length > source->longest_token ? length : source->longest_token;
        if (depth == 0) {
            source->is_closed = true;
            break;
        }
        status = skip_to_token(text, fault);
    }
    source->size = (size_t)(text->out - source->text);
    return status;
}

orb_status orb_json_clean(const void *bytes, size_t size, const orb_allocator *allocator,
                          orb_json_visitor *visit, orb_json_source *source, orb_json_fault *fault) {
    *source = (orb_json_source){0};
    const cleaner nowhere = {0};
    if (size > orb_json_most_bytes) {
        return refuse_here(&nowhere, fault, "the file is larger than %d MiB",
                           orb_json_most_mebibytes);
    }
    orb_status status = orb_json_decode(bytes, size, allocator, source);
    if (status != ORB_OK) {
        return status;
    }
    cleaner text = {source->text, source->text + source->size, source->text, 1, 1};
    text.at += is_next(&text, "\xEF\xBB\xBF") ? 3 : 0; // editors give a BOM no column
    status = skip_to_token(&text, fault);
    if (status == ORB_OK && text.at == text.end) {
        return refuse_here(&nowhere, fault, "the file is empty", 0);
    }
    if (status == ORB_OK && *text.at != '{') {
        return refuse_here(&text, fault, "a shot file is a JSON object, which starts with {", 0);
    }
    status = status == ORB_OK ? clean_object(&text, visit, source, fault) : status;
    status = status == ORB_OK ? skip_to_token(&text, fault) : status;
    if (status == ORB_OK && text.at != text.end) {
        refuse_here(&text, &source->leftover, "there is more after the } that ends the shot", 0);
    }
    return status;
}
