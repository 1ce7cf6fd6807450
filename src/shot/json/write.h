// Writes indented JSON into memory. A failure sticks, so a caller need not check each call.
#ifndef ORB_SHOT_JSON_WRITE_H
#define ORB_SHOT_JSON_WRITE_H

#include "export/stream.h"
#include "shot/json/json.h"

#include <orbital/shot.h>

// Bits that say how a list or an object is written.
enum {
    orb_json_one_line = 1,    // with all that it holds
    orb_json_unless_empty = 2 // left out, with its key, if nothing is written in it
};

typedef struct orb_json_level {
    const char *key;
    char bracket;
    bool one_line, has_items;
} orb_json_level;

typedef struct orb_json_writer {
    orb_text text;
    orb_status status;
    bool muted;                    // while it is set, nothing is written
    uint32_t depth, written_depth; // levels beyond `written_depth` are not yet written
    orb_json_level
        levels[2 * orb_json_most_depth]; // a schema takes six for each struct in a struct
    orb_stream stream;
} orb_json_writer;

// Starts the outer object. Null when memory runs out.
orb_json_writer *orb_json_begin(const orb_allocator *allocator);
// Ends it, hands over the text unless something failed, and releases the writer.
orb_status orb_json_end(orb_json_writer *out, orb_text *text);
void orb_json_fail(orb_json_writer *out, orb_status status);

// `key` is null within a list. `bracket` is '{' or '['.
void orb_json_open(orb_json_writer *out, const char *key, char bracket, unsigned style);
void orb_json_close(orb_json_writer *out);

void orb_json_put_string(orb_json_writer *out, const char *key, const char *string);
// `json` is written as it is.
void orb_json_put_raw(orb_json_writer *out, const char *key, const char *json);
// These read back exactly. Infinity is written as a string.
void orb_json_put_double(orb_json_writer *out, const char *key, double number);
void orb_json_put_float(orb_json_writer *out, const char *key, float number);

#endif
