// Buffered output to a sink. A failure sticks, so a writer need not check each call.
#ifndef ORB_EXPORT_STREAM_H
#define ORB_EXPORT_STREAM_H

#include "export/export.h"

typedef struct orb_stream {
    orb_sink sink;
    bool failed;
    size_t used;
    char buffer[1 << 16];
} orb_stream;

void orb_stream_flush(orb_stream *out);
void orb_stream_bytes(orb_stream *out, const void *bytes, size_t size);

// Like printf, but with these conversions alone:
//   %s  the program's own text          %z  a size_t
//   %q  a user's text as a string in quotes, for both JSON and Python
//   %f  a float, to read back exactly   %t  a time, to 10 digits
//   %d  a double, to 15 digits
//   %g  a double, to 4 digits           %p  a pixel coordinate, to a tenth
void orb_stream_print(orb_stream *out, const char *format, ...);

// A user's text. In these and %q, bytes that are not UTF-8 become U+FFFD.
void orb_stream_csv_text(orb_stream *out, const char *text);
// Cut short with an ellipsis if it has more than `most_characters`.
void orb_stream_xml_text(orb_stream *out, const char *text, size_t most_characters);

// About how many Latin letters would be as wide as that text.
size_t orb_text_columns(const char *text, size_t most_characters);

#endif
