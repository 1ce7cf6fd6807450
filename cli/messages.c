#include "command.h"
#include "os.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool progress_is_shown;

void cli_clear_progress(void) {
    if (progress_is_shown) {
        os_write_message("\r                                                  \r");
        progress_is_shown = false;
    }
}

void cli_progress(size_t done, size_t total) {
    const size_t frames_between_looks = 64;
    const double seconds_between_updates = 0.25; // a quicker job shows nothing
    static double updated;
    if (done % frames_between_looks != 0) {
        return;
    }
    const double now = os_seconds();
    if (done == 0) {
        updated = now;
    }
    if (now - updated < seconds_between_updates) {
        return;
    }
    updated = now;
    if (os_messages_go_to_terminal()) {
        char line[80];
        snprintf(line, sizeof line, "\rorbital: frame %lu of %lu (%d%%)", (unsigned long)done,
                 (unsigned long)total, (int)(100.0 * (double)done / (double)total));
        os_write_message(line);
        progress_is_shown = true;
    }
}

void cli_say(const char *format, ...) {
    enum { longest_message = 8192, longest_escape = 4 };
    char message[longest_message];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);

    char line[longest_escape * longest_message + 16] = "orbital: ";
    size_t length = strlen(line);
    for (const unsigned char *c = (const unsigned char *)message; *c; c++) {
        const bool control = *c < ' ' || *c == 0x7F;
        length +=
            (size_t)snprintf(line + length, longest_escape + 1, control ? "\\x%02x" : "%c", *c);
    }
    memcpy(line + length, "\n", 2);
    cli_clear_progress();
    os_write_message(line);
}

void *cli_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        cli_say("out of memory");
        exit(cli_failed);
    }
    return memory;
}

cli_status cli_print(const char *text) {
    os_output *output = os_output_open(NULL);
    const bool written = output && os_output_write(output, text, strlen(text));
    if (!written) {
        cli_say("cannot write to standard output: %s", os_error());
    }
    os_output_free(output);
    return written ? cli_ok : cli_failed;
}
