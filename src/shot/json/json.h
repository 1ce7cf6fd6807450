// A parsed file, as plain values in one allocation. Only parse.c knows Jansson.
#ifndef ORB_SHOT_JSON_H
#define ORB_SHOT_JSON_H

#include <orbital/base.h>

// Limits, far above real use. A parser's tree is many times the size of its text.
enum {
    orb_json_most_mebibytes = 64,
    orb_json_most_bytes = orb_json_most_mebibytes << 20,
    orb_json_most_depth = 64,
    orb_json_most_values = 10000000
};

typedef enum orb_json_kind {
    orb_json_null,
    orb_json_flag, // its `number` is 0 or 1
    orb_json_number,
    orb_json_string,
    orb_json_list,
    orb_json_object
} orb_json_kind;

typedef struct orb_json {
    orb_json_kind kind;
    uint32_t count;  // of `items`; 0 unless it is a list or an object
    const char *key; // if it is a member of an object
    union {
        double number;
        const char *string;
        const struct orb_json *items;
    };
} orb_json;

typedef struct orb_json_document {
    orb_json *root; // an object, at the start of the allocation
    size_t size;
} orb_json_document;

typedef struct orb_json_fault {
    uint32_t line, column; // 0 when it is about the whole file
    char cause[320];
} orb_json_fault;

// ---- parse.c ----

// Fills in `fault` when it returns ORB_ERROR_BAD_FILE.
orb_status orb_json_parse(const void *bytes, size_t size, const orb_allocator *allocator,
                          orb_json_document *document, orb_json_fault *fault);

// ---- clean.c ----

// Strict JSON in UTF-8, with every token on the line and in the column where it was.
typedef struct orb_json_source {
    char *text;
    size_t size, capacity;
    size_t longest_token;
    bool is_closed;          // the text ends with its outer object
    orb_json_fault leftover; // if `line` is not 0, there was text after that object
} orb_json_source;

// Copies a file to an empty `source` as UTF-8, with any byte-order mark, and cleans nothing.
orb_status orb_json_decode(const void *file, size_t size, const orb_allocator *allocator,
                           orb_json_source *source);

// Called with the range of each token in the file, in bytes of UTF-8.
typedef void orb_json_visitor(size_t start, size_t end);

// Takes byte-order marks, UTF-16, any line ending, comments and trailing commas, and applies the
// limits. The caller releases `source->text` whatever the status. `visit` may be null.
orb_status orb_json_clean(const void *bytes, size_t size, const orb_allocator *allocator,
                          orb_json_visitor *visit, orb_json_source *source, orb_json_fault *fault);

// ---- json.c ----

// The first member whose key matches as orb_enum_parse does. Null if there is none, or if `object`
// is null or is no object.
const orb_json *orb_json_member(const orb_json *object, const char *key);

// Reads a decimal number with blanks around it, whatever the locale.
bool orb_parse_number(const char *text, double *number);

// Writes a finite number so that it reads back exactly, with a terminator.
enum { orb_exact_number_capacity = 40 };
void orb_format_exact(char *text, double number);

#endif
