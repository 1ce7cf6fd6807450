// The text of a shot that is being written, laid out for a person to edit.
#ifndef CLI_MODEL_DRAFT_H
#define CLI_MODEL_DRAFT_H

#include "../outputs.h"
#include "model.h"

// Start from zeros, and free `text` at the end.
typedef struct draft {
    char *text;
    size_t size, capacity;
    bool has_nodes;
} draft;

// As printf, for a short piece.
void draft_add(draft *shot, const char *format, ...) CLI_PRINTF(2);
// To that many significant digits. "%.9g" then writes 8800, where "%.2g" would write 8.8e+03.
double draft_rounded(double number, int digits);
// In brackets, with enough digits to read back as the same floats.
void draft_floats(draft *shot, const float *numbers, size_t count);
void draft_point(draft *shot, model_point point);
void draft_bounds(draft *shot, model_point low, model_point high);
// Opens the file, and gives its axes, unit and origin.
void draft_begin(draft *shot, const model *loaded);

// Each node needs a name of its own, in UTF-8. Start from zeros.
typedef struct draft_name {
    char quoted[6 * 200 + 32];
} draft_name;

typedef struct draft_names {
    struct json_t *taken;
} draft_names;

// As near to `wanted` as the rules allow, in quotes.
draft_name draft_new_name(draft_names *names, const char *wanted);
void draft_release_names(draft_names *names);
// Starts the next node of the list, and leaves off after its name.
void draft_open_node(draft *shot, const draft_name *name);

// Loads the shot, and writes it or its frames to each output.
cli_status draft_write(const draft *shot, const model *loaded, cli_outputs *outputs,
                       const orb_bake_def *def);

#endif
