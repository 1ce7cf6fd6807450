// Every call to Jansson is in this file.
#include "shot/json/json.h"

#include "math/memory.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

// ---- Parsing ----

// When Jansson (2.14 at least) fails to grow its buffer for a token, it drops a byte and carries
// on, and then misreads the token or runs off its end. So it is given ["xxx...", file] instead,
// with a first string that makes the buffer grow, once and for all, where that can be checked.
typedef struct padded_text {
    const orb_json_source *source;
    size_t padding, position;
} padded_text;

// The buffer doubles from 16 bytes. The closing quote must not fall where it does so.
static size_t padding_for(size_t longest_token) {
    const size_t clearance = 8;
    size_t half = 16;
    while (2 * half < longest_token + clearance) {
        half *= 2;
    }
    return half + clearance;
}

static size_t feed_parser(void *buffer, size_t room, void *context) {
    padded_text *text = context;
    const struct {
        const char *bytes;
        size_t size;
    } parts[] = {{"[\"", 2},
                 {NULL, text->padding},
                 {"\",\n", 3},
                 {text->source->text, text->source->size},
                 {"]", text->source->is_closed}};
    size_t offset = text->position;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; offset -= parts[i++].size) {
        if (offset < parts[i].size) {
            const size_t size = parts[i].size - offset < room ? parts[i].size - offset : room;
            parts[i].bytes ? memcpy(buffer, parts[i].bytes + offset, size)
                           : memset(buffer, 'x', size);
            text->position += size;
            return size;
        }
    }
    return 0;
}

static json_t *parse_padded(const orb_json_source *source, json_error_t *error) {
    padded_text text = {source, padding_for(source->longest_token), 0};
    return json_load_callback(feed_parser, &text, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL,
                              error);
}

static const char *advice_for(const char *message) {
    static const char *const advice[][2] = {
        {"duplicate object key", "a key may be given only once"},
        {"unable to decode", "save the file as UTF-8"},
        {"end of file", "a bracket or a quote is never closed"},
        {"unexpected newline", "a quote is never closed"},
        {"invalid escape", "write a backslash as \\\\"},
        {"near '\xE2\x80", "use straight double quotes"},
        {"near '''", "use double quotes"},
        {"string or '}' expected", "a key goes in double quotes"},
        {"'}' expected", "a comma may be missing before it"},
        {"']' expected", "a comma may be missing before it"},
        {"invalid token", "write a number such as 0.5, true, false, or text in double quotes"},
    };
    for (size_t i = 0; i < sizeof advice / sizeof *advice; ++i) {
        if (strstr(message, advice[i][0])) {
            return advice[i][1];
        }
    }
    return NULL;
}

// Jansson reports some failed allocations as syntax errors. Parse again: a real error repeats.
static orb_status explain_failure(const orb_json_source *source, const json_error_t *error,
                                  orb_json_fault *fault) {
    json_error_t again;
    json_t *parsed = parse_padded(source, &again);
    const bool is_real =
        !parsed && error->line > 1 && error->text[0] != '\0' && again.position == error->position;
    json_decref(parsed);
    if (!is_real) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    *fault = (orb_json_fault){(uint32_t)error->line - 1,
                              error->column > 0 ? (uint32_t)error->column : 1};
    const enum json_error_code code = json_error_code(error);
    if (code == json_error_null_character || code == json_error_null_byte_in_key) {
        snprintf(fault->cause, sizeof fault->cause,
                 "text may not hold the null character, \\u0000; take it out");
        return ORB_ERROR_BAD_FILE;
    }
    const char *advice = advice_for(error->text);
    snprintf(fault->cause, sizeof fault->cause, "%s%s%s", error->text, advice ? "; " : "",
             advice ? advice : "");
    return ORB_ERROR_BAD_FILE;
}

// ---- Copying the tree, whose depth is limited ----

typedef struct tree_room {
    orb_json *values;
    char *strings;
} tree_room;

static void measure_tree(json_t *value, size_t *values, size_t *string_bytes) {
    *values += 1;
    *string_bytes += json_is_string(value) ? json_string_length(value) + 1 : 0;
    for (size_t i = 0; i < json_array_size(value); ++i) {
        measure_tree(json_array_get(value, i), values, string_bytes);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        *string_bytes += strlen(json_object_iter_key(at)) + 1;
        measure_tree(json_object_iter_value(at), values, string_bytes);
    }
}

static const char *copy_string(tree_room *room, const char *string) {
    const size_t size = strlen(string) + 1;
    room->strings += size;
    return memcpy(room->strings - size, string, size);
}

static void copy_tree(tree_room *room, json_t *value, orb_json *copy) {
    if (json_is_string(value)) {
        copy->kind = orb_json_string;
        copy->string = copy_string(room, json_string_value(value));
    } else if (json_is_number(value) || json_is_boolean(value)) {
        copy->kind = json_is_number(value) ? orb_json_number : orb_json_flag;
        copy->number = json_is_true(value) ? 1 : json_number_value(value);
    } else if (!json_is_null(value)) {
        orb_json *item = room->values;
        copy->kind = json_is_array(value) ? orb_json_list : orb_json_object;
        copy->count = (uint32_t)(json_array_size(value) + json_object_size(value));
        copy->items = item;
        room->values += copy->count;
        for (size_t i = 0; i < json_array_size(value); ++i) {
            copy_tree(room, json_array_get(value, i), item++);
        }
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            item->key = copy_string(room, json_object_iter_key(at));
            copy_tree(room, json_object_iter_value(at), item++);
        }
    }
}

static orb_status copy_document(json_t *root, const orb_allocator *allocator,
                                orb_json_document *document) {
    size_t values = 0;
    size_t string_bytes = 0;
    measure_tree(root, &values, &string_bytes);
    const size_t size = values * sizeof(orb_json) + string_bytes;
    orb_json *copy = orb_allocate(allocator, size, 1);
    if (!copy) {
        return ORB_ERROR_OUT_OF_MEMORY;
    }
    copy_tree(&(tree_room){copy + 1, (char *)(copy + values)}, root, copy);
    *document = (orb_json_document){copy, size};
    return ORB_OK;
}

orb_status orb_json_parse(const void *bytes, size_t size, const orb_allocator *allocator,
                          orb_json_document *document, orb_json_fault *fault) {
    orb_json_source source;
    orb_status status = orb_json_clean(bytes, size, allocator, NULL, &source, fault);
    if (status == ORB_OK) {
        json_error_t error;
        json_t *parsed = parse_padded(&source, &error);
        if (!parsed) {
            status = explain_failure(&source, &error, fault);
        } else if (json_string_length(json_array_get(parsed, 0)) !=
                   padding_for(source.longest_token)) {
            status = ORB_ERROR_OUT_OF_MEMORY;
        } else if (source.leftover.line != 0) {
            *fault = source.leftover;
            status = ORB_ERROR_BAD_FILE;
        } else {
            status = copy_document(json_array_get(parsed, 1), allocator, document);
        }
        json_decref(parsed);
    }
    orb_release(allocator, source.text, source.capacity, 1);
    return status;
}
