// Diagnostics: where, what, and what to do.
#include "shot/read/reader.h"

#include "export/number.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct sentence {
    char text[2048];
    size_t length;
} sentence;

static void add_bytes(sentence *to, const char *bytes, size_t size) {
    const size_t room = sizeof to->text - 1 - to->length;
    size = size < room ? size : room;
    memcpy(to->text + to->length, bytes, size);
    to->length += size;
    to->text[to->length] = '\0';
}

// Long text is cut between two characters, so that what follows it still shows.
static void add_cut(sentence *to, const char *text, size_t most) {
    size_t size = 0;
    while (text[size] != '\0' && size < most) {
        ++size;
    }
    while (size > 0 && text[size] != '\0' && ((unsigned char)text[size] & 0xC0U) == 0x80) {
        --size;
    }
    add_bytes(to, text, size);
    add_bytes(to, "...", text[size] != '\0' ? 3 : 0);
}

static void add(sentence *to, const char *text) { add_cut(to, text, sizeof to->text / 3); }

static void add_quoted(sentence *to, const char *text) {
    const size_t longest_name = 100;
    add(to, "\"");
    add_cut(to, text, longest_name);
    add(to, "\"");
}

static void start(sentence *to) {
    to->length = 0;
    to->text[0] = '\0';
}

static void deliver(const orb_load_def *def, orb_diagnostic diagnostic) {
    sentence message;
    start(&message);
    diagnostic.file = def->name ? def->name : "";
    add(&message, diagnostic.file);
    if (diagnostic.line != 0) {
        char place[32];
        snprintf(place, sizeof place, "%s%lu:%lu", message.length ? ":" : "",
                 (unsigned long)diagnostic.line, (unsigned long)diagnostic.column);
        add(&message, place);
    }
    add(&message, message.length ? ": " : "");
    add(&message, diagnostic.is_warning ? "warning: " : "");
    const size_t before_place = message.length;
    if (diagnostic.node[0] != '\0') {
        add(&message, "node ");
        add_quoted(&message, diagnostic.node);
    }
    const char *parts[] = {diagnostic.component, diagnostic.field};
    for (size_t i = 0; i < ORB_COUNT(parts); ++i) {
        add(&message, parts[i][0] != '\0' && message.length != before_place ? ", " : "");
        add(&message, parts[i]);
    }
    add(&message, message.length != before_place ? ": " : "");
    add(&message, diagnostic.cause);
    if (diagnostic.nearest[0] != '\0') {
        add(&message, "; did you mean ");
        add_quoted(&message, diagnostic.nearest);
        add(&message, "?");
    }
    diagnostic.message = message.text;
    def->report(def->context, &diagnostic);
}

void orb_report_file(const orb_load_def *def, const orb_json_fault *fault) {
    if (def->report) {
        deliver(def,
                (orb_diagnostic){"", "", fault->line, fault->column, "", "", "", fault->cause, ""});
    }
}

static void report_here(orb_reader *reader, const char *cause, const char *nearest, bool warns) {
    if (!reader_goes_on(reader)) {
        return;
    }
    reader->status = warns ? reader->status : ORB_ERROR_BAD_FILE;
    reader->fault_count += !warns;
    if (!reader->def->report) {
        return;
    }
    sentence field;
    start(&field);
    for (const orb_path_step *step = reader->path; step < reader->path + reader->depth; ++step) {
        char index[16];
        snprintf(index, sizeof index, "[%lu]", (unsigned long)step->index);
        add(&field, step->key && field.length != 0 ? "." : "");
        add(&field, step->key ? step->key : index);
    }
    deliver(reader->def, (orb_diagnostic){.node = reader->node ? reader->node : "",
                                          .component = reader->component ? reader->component : "",
                                          .field = field.text,
                                          .cause = cause,
                                          .nearest = nearest ? nearest : "",
                                          .is_warning = warns});
}

void orb_warn(orb_reader *reader, const char *cause) { report_here(reader, cause, NULL, true); }

bool orb_refuse(orb_reader *reader, const char *format, ...) {
    char cause[512];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    report_here(reader, cause, NULL, false);
    return false;
}

void orb_valid_names_add(orb_valid_names *names, const char *name) {
    names->nearest = orb_suggest_name(names->typed, names->nearest, name);
    if (names->count < ORB_COUNT(names->first)) {
        names->first[names->count] = name;
    }
    ++names->count;
}

static void add_valid_names(sentence *to, const orb_valid_names *names) {
    const size_t long_enough = 540; // leaves room for one more name before `add` cuts the text
    size_t listed = 0;
    while (listed < names->count && listed < ORB_COUNT(names->first) && to->length < long_enough) {
        add(to, listed == 0 ? "; choose from " : ", ");
        add_quoted(to, names->first[listed++]);
    }
    if (listed < names->count) {
        add(to, " and ");
        add(to, orb_number_for_people((double)(names->count - listed)).text);
        add(to, " more");
    }
}

bool orb_refuse_unknown(orb_reader *reader, const char *what, const orb_valid_names *names) {
    sentence cause;
    start(&cause);
    add(&cause, what);
    add(&cause, " ");
    add_quoted(&cause, names->typed);
    if (!names->nearest) {
        add_valid_names(&cause, names);
    }
    report_here(reader, cause.text, names->nearest, false);
    return false;
}

bool orb_refuse_name(orb_reader *reader, const char *what, const char *name) {
    return orb_refuse_unknown(reader, what, &(orb_valid_names){.typed = name});
}

orb_number_text orb_number_for_people(double number) {
    const int significant = 7;
    orb_number_text shown = {""};
    orb_format_rounded(shown.text, number, significant);
    return shown;
}

bool orb_refuse_kind(orb_reader *reader, const orb_json *json, const char *wanted) {
    sentence found;
    start(&found);
    if (json->kind == orb_json_string) {
        add_quoted(&found, json->string);
    } else if (json->kind == orb_json_number) {
        add(&found, orb_number_for_people(json->number).text);
    } else if (json->kind == orb_json_list) {
        add(&found, "a list of ");
        add(&found, orb_number_for_people(json->count).text);
    } else if (json->kind == orb_json_flag) {
        add(&found, json->number != 0 ? "true" : "false");
    } else {
        add(&found, json->kind == orb_json_null ? "null" : "an object");
    }
    return orb_refuse(reader, "must be %s, not %s", wanted, found.text);
}

bool orb_refuse_fault(orb_reader *reader, const orb_table *table, orb_fault fault,
                      const double *when) {
    sentence cause;
    start(&cause);
    add(&cause, fault.cause);
    const orb_field *row = orb_table_find(table, fault.field);
    const bool low = strstr(fault.cause, "its minimum") != NULL;
    if (row && (low || strstr(fault.cause, "its maximum"))) {
        const double bound = low ? row->minimum : row->maximum;
        const bool converts = field_is_angular(row) && !reader->in_state;
        add(&cause, " of ");
        add(&cause, orb_number_for_people(converts ? degrees_from_radians(bound) : bound).text);
    }
    if (when) {
        add(&cause, "; the keys break this at ");
        add(&cause, orb_number_for_people(*when).text);
        add(&cause, " s");
    }
    const char *last = reader->depth != 0 ? reader->path[reader->depth - 1].key : NULL;
    const bool names_field = fault.field[0] != '\0' && !(last && strcmp(last, fault.field) == 0);
    if (names_field) {
        enter_key(reader, fault.field);
    }
    if (fault.item != 0) {
        enter_item(reader, fault.item - 1);
    }
    report_here(reader, cause.text, NULL, false);
    reader->depth -= (uint32_t)(names_field + (fault.item != 0));
    return false;
}

bool orb_accept(orb_reader *reader, orb_status status) {
    if (status == ORB_ERROR_OUT_OF_MEMORY) {
        return reader_needs(reader, NULL) != NULL;
    }
    return status == ORB_OK || orb_refuse(reader, "is refused: %s", orb_status_text(status));
}

// Each suggestion looks at every node, so a file of misspelt names gets only so many.
bool orb_refuse_node(orb_reader *reader, const char *what, const char *typed, bool camera) {
    const size_t searches = 8;
    const size_t more_comparisons = 100000;
    const orb_world *world = reader->world;
    if (reader->nodes_searched > more_comparisons && reader->searches > searches) {
        return orb_refuse_name(reader, what, typed);
    }
    ++reader->searches;
    orb_valid_names names = {.typed = typed};
    for (orb_node node = {0}; (node = orb_node_next(world, node)).index != 0;) {
        const char *name = orb_node_name(world, node);
        ++reader->nodes_searched;
        if (name[0] != '\0' && name != reader->node && (!camera || is_camera(world, node))) {
            orb_valid_names_add(&names, name);
        }
    }
    return orb_refuse_unknown(reader, what, &names);
}
