// What a subcommand is, and how it speaks. Each has a file of its own and a line in main.c.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__GNUC__) && !defined(__MINGW32__)
#define CLI_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define CLI_PRINTF(at)
#endif

#define CLI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The exit status. cli_failed is for bad input and failed writes, and cli_findings for a review's.
typedef enum cli_status {
    cli_ok = 0,
    cli_failed = 1,
    cli_bad_usage = 2,
    cli_findings = 3
} cli_status;

typedef struct cli_command {
    const char *name;
    const char *summary; // one line, for `orbital --help`
    const char *help;    // for `orbital NAME --help`, which main.c answers
    // `words` are those after the name, in UTF-8, up to a null.
    cli_status (*run)(char **words);
} cli_command;

extern const cli_command cli_blend_command, cli_bake_command, cli_check_command, cli_review_command,
    cli_schema_command, cli_turntable_command, cli_import_command;

// One line on standard error, after "orbital: ". Control characters are shown as escapes.
void cli_say(const char *format, ...) CLI_PRINTF(1);

// Zeroed. When memory runs out, it says so and ends the program.
void *cli_allocate(size_t count, size_t size);

// Writes to standard output, or says why it could not.
cli_status cli_print(const char *text);

// Shows how far a slow job has got, if standard error is a terminal. Cheap enough for every frame.
void cli_progress(size_t done, size_t total);
void cli_clear_progress(void);

#endif
