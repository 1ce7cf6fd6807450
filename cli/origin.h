// Tells the files that Orbital wrote, which a command may replace, from all others.
//
// Each format is known by its exact opening, which any program that saves the file again will
// change. A format with room for it also ends in a seal, a checksum that shows an edit by hand.
#ifndef CLI_ORIGIN_H
#define CLI_ORIGIN_H

#include "os.h"

#include <stdint.h>

typedef enum cli_origin {
    cli_origin_none,    // no file, an empty one, a pipe or a device: there is nothing to lose
    cli_origin_orbital, // as Orbital wrote it, as far as its format can show
    cli_origin_edited,
    cli_origin_other,
    cli_origin_unreadable
} cli_origin;

// `shot` is the text of the shot that is to replace the file, or null.
cli_origin cli_origin_of(const char *path, const char *shot);

// Start from 0.
uint32_t cli_checksum(uint32_t checksum, const void *bytes, size_t size);

// Ends a whole output, whose bytes have that checksum. `format` is "shot" or one of the bake's.
bool cli_seal(os_output *output, const char *format, uint32_t checksum);

#endif
