#include "options.h"
#include "os.h"

#include <stdio.h>
#include <string.h>

static const cli_command *const commands[] = {
    &cli_blend_command,  &cli_bake_command,      &cli_check_command,  &cli_review_command,
    &cli_schema_command, &cli_turntable_command, &cli_import_command,
};

static const char *usage(void) {
    static char text[2048];
    size_t length = (size_t)snprintf(text, sizeof text,
                                     "Orbital moves cameras around their subject.\n\n"
                                     "usage: orbital COMMAND [OPTION]...\n\n");
    for (size_t i = 0; i < CLI_COUNT(commands); i++) {
        length += (size_t)snprintf(text + length, sizeof text - length, "  %-10s %s\n",
                                   commands[i]->name, commands[i]->summary);
    }
    snprintf(text + length, sizeof text - length,
             "\n"
             "  orbital COMMAND --help   a command's options, with examples\n"
             "  orbital --version\n"
             "\n"
             "Examples:\n"
             "  orbital turntable teapot.glb -o teapot.svg -o teapot.py\n"
             "  orbital blend --from 5,1,0 --to -5,2,0 -o blend.svg -o blend.glb\n"
             "  orbital bake examples/shots/face-off.json -o face-off.svg -o face-off.py\n"
             "\n"
             "Exit status: 0, 1 for bad input or a failed write, 2 for bad usage, 3 for a review's "
             "findings.\n");
    return text;
}

static const cli_command *find_command(const char *name) {
    cli_names known = {.typed = name};
    for (size_t i = 0; i < CLI_COUNT(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            return commands[i];
        }
        cli_names_add(&known, commands[i]->name);
    }
    cli_say("unknown command \"%.100s\"%s", name, cli_names_advice(&known));
    return NULL;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static cli_status print_help(const char *topic) {
    if (!topic) {
        return cli_print(usage());
    }
    const cli_command *command = find_command(topic);
    return command ? cli_print(command->help) : cli_bad_usage;
}

static cli_status run(char **words) {
    if (!words[0]) {
        os_write_message(usage());
        return cli_bad_usage;
    }
    if (asks_for_help(words[0]) || strcmp(words[0], "help") == 0) {
        return print_help(words[1]);
    }
    if (strcmp(words[0], "--version") == 0) {
        char line[64];
        snprintf(line, sizeof line, "orbital %s\n", orb_version());
        return cli_print(line);
    }
    for (char **word = words + 1; *word && strcmp(*word, "--") != 0; word++) {
        if (asks_for_help(*word)) {
            return print_help(words[0]);
        }
    }
    const cli_command *command = find_command(words[0]);
    return command ? command->run(words + 1) : cli_bad_usage;
}

// The command never calls setlocale, so the C library reads numbers the same way everywhere.
int main(int argc, char **argv) {
    char **words = os_start(argv);
    if (!words) {
        cli_say("cannot read the command line: %s", os_error());
        return cli_failed;
    }
    return (int)run(argc > 0 ? words + 1 : words);
}
