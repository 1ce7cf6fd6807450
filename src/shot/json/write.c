#include "math/scalar.h"

#include "export/number.h"
#include "math/memory.h"
#include "shot/json/write.h"

void orb_text_release(orb_text *text) {
    orb_release(&text->allocator, text->bytes, text->capacity, 1);
    *text = (orb_text){0};
}

static bool append_to_text(void *context, const void *bytes, size_t size) {
    orb_text *text = context;
    char *grown =
        orb_grow(&text->allocator, text->bytes, &text->capacity, text->size + size + 1, 1);
    if (grown) {
        memcpy(grown + text->size, bytes, size);
        text->bytes = grown;
        text->size += size;
    }
    return grown != NULL;
}

orb_json_writer *orb_json_begin(const orb_allocator *allocator) {
    orb_json_writer *out = orb_allocate(allocator, 1, sizeof *out);
    if (out) {
        out->text.allocator = *allocator;
        out->stream.sink = (orb_sink){append_to_text, &out->text};
        orb_json_open(out, NULL, '{', 0);
    }
    return out;
}

void orb_json_fail(orb_json_writer *out, orb_status status) {
    out->status = out->status == ORB_OK ? status : out->status;
}

orb_status orb_json_end(orb_json_writer *out, orb_text *text) {
    const orb_allocator allocator = out->text.allocator;
    orb_json_close(out);
    orb_stream_print(&out->stream, "\n");
    orb_stream_flush(&out->stream);
    orb_json_fail(out, out->stream.failed ? ORB_ERROR_OUT_OF_MEMORY : ORB_OK);
    const orb_status status = out->status;
    if (status == ORB_OK) {
        *text = out->text;
    } else {
        orb_text_release(&out->text);
    }
    orb_release(&allocator, out, 1, sizeof *out);
    return status;
}

static void start_line(orb_json_writer *out) {
    orb_stream_print(&out->stream, "\n");
    for (uint32_t i = 0; i < out->written_depth; ++i) {
        orb_stream_bytes(&out->stream, "  ", 2);
    }
}

static void start_item(orb_json_writer *out, const char *key) {
    if (out->written_depth == 0) {
        return;
    }
    orb_json_level *level = &out->levels[out->written_depth - 1];
    if (level->has_items) {
        orb_stream_print(&out->stream, level->one_line ? ", " : ",");
    }
    if (!level->one_line) {
        start_line(out);
    }
    level->has_items = true;
    if (key) {
        orb_stream_print(&out->stream, "%q: ", key);
    }
}

static void write_waiting_levels(orb_json_writer *out) {
    for (; out->written_depth < out->depth; ++out->written_depth) {
        const orb_json_level *level = &out->levels[out->written_depth];
        start_item(out, level->key);
        orb_stream_bytes(&out->stream, &level->bracket, 1);
    }
}

void orb_json_open(orb_json_writer *out, const char *key, char bracket, unsigned style) {
    const bool one_line =
        (style & orb_json_one_line) || (out->depth > 0 && out->levels[out->depth - 1].one_line);
    out->levels[out->depth++] = (orb_json_level){key, bracket, one_line, false};
    if (!(style & orb_json_unless_empty) && !out->muted) {
        write_waiting_levels(out);
    }
}

void orb_json_close(orb_json_writer *out) {
    const orb_json_level *level = &out->levels[--out->depth];
    if (out->written_depth <= out->depth) {
        return;
    }
    out->written_depth = out->depth;
    if (level->has_items && !level->one_line) {
        start_line(out);
    }
    orb_stream_print(&out->stream, level->bracket == '{' ? "}" : "]");
}

static void put_item(orb_json_writer *out, const char *key, const char *format, const char *text) {
    if (out->muted) {
        return;
    }
    write_waiting_levels(out);
    start_item(out, key);
    orb_stream_print(&out->stream, format, text);
}

void orb_json_put_string(orb_json_writer *out, const char *key, const char *string) {
    put_item(out, key, "%q", string);
}

void orb_json_put_raw(orb_json_writer *out, const char *key, const char *json) {
    put_item(out, key, "%s", json);
}

void orb_json_put_double(orb_json_writer *out, const char *key, double number) {
    if (double_is_nan(number)) {
        orb_json_fail(out, ORB_ERROR_NOT_FINITE);
    } else if (!double_is_finite(number)) {
        orb_json_put_string(out, key, number < 0 ? "-infinity" : "infinity");
    } else {
        char text[orb_exact_number_capacity];
        orb_format_exact(text, number);
        orb_json_put_raw(out, key, text);
    }
}

void orb_json_put_float(orb_json_writer *out, const char *key, float number) {
    if (number == 0 || !float_is_finite(number)) {
        orb_json_put_double(out, key, (double)number);
        return;
    }
    char text[orb_number_capacity + 1];
    text[orb_format_float(text, number)] = '\0';
    orb_json_put_raw(out, key, text);
}
