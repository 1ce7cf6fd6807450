// Command lines. `--name value` and `--name=value` are the same, and a value may start with "-".
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "command.h"

#include <orbital/reflect.h>

typedef struct cli_option cli_option;

// Stores `text` in the option's `value`, or says what is wrong with it and returns false.
typedef bool cli_reader(const cli_option *option, const char *text);

struct cli_option {
    const char *name; // "--fps"
    cli_reader *read; // null for a switch, whose `value` is a bool
    void *value;
    const orb_enum *choices; // for cli_read_choice
    char letter;             // 'o' for "-o"; may be 0
    bool required, repeats;
    bool given; // set by cli_parse
};

cli_reader cli_read_text;         // const char *
cli_reader cli_read_number;       // double
cli_reader cli_read_positive;     // double
cli_reader cli_read_rate;         // double, above 0; it may be typed as a fraction
cli_reader cli_read_not_negative; // double
cli_reader cli_read_integer;      // int32_t
cli_reader cli_read_point;        // orb_vec3
cli_reader cli_read_choice;       // any of the library's enums

// Reads the options, and moves the other words (all of those after "--") to the front of `words`,
// up to a null. More of those than `most_operands` is bad usage. Says what is wrong, once.
cli_status cli_parse(const char *command, char **words, cli_option *options, size_t option_count,
                     size_t most_operands);

// As the library matches the names of choices: without regard to case, hyphens and underscores.
bool cli_same_name(const char *name, const char *typed);

// The valid names, for advice on one that is not. Start from `{.typed = text}`.
typedef struct cli_names {
    const char *typed, *nearest;
    char list[1024];
} cli_names;

// `name` must last until the advice is given.
void cli_names_add(cli_names *names, const char *name);
// `; did you mean "a"?`, or if none is close, `; choose from a, b, c`. Empty if there are none.
const char *cli_names_advice(cli_names *names);

// "a, b or c", with `prefix` before each name. Valid until the next call.
const char *cli_list_choices(const orb_enum *choices, const char *prefix);

// What an option that repeats was given, in order.
enum { cli_most_texts = 64 };
typedef struct cli_texts {
    const char *names[cli_most_texts];
    size_t count;
} cli_texts;

cli_reader cli_read_another;

#endif
