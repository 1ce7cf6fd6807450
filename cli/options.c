#include "options.h"

#include <float.h>
#include <math.h>
#include <orbital/math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool cli_same_name(const char *name, const char *typed) {
    const orb_enum_item item = {0, name, name};
    return orb_enum_parse(&(orb_enum){name, &item, 1}, typed, &(int32_t){0}) == ORB_OK;
}

void cli_names_add(cli_names *names, const char *name) {
    static const char more[] = ", ...";
    names->nearest = orb_suggest_name(names->typed, names->nearest, name);
    const size_t length = strlen(names->list);
    char *end = names->list + length;
    const size_t longest_entry = 120;
    if (length + longest_entry + sizeof more <= sizeof names->list) {
        snprintf(end, longest_entry, "%s%.100s", length ? ", " : "; choose from ", name);
    } else if (strcmp(end - strlen(more), more) != 0) {
        snprintf(end, sizeof names->list - length, "%s", more);
    }
}

const char *cli_names_advice(cli_names *names) {
    if (names->nearest) {
        snprintf(names->list, sizeof names->list, "; did you mean \"%.100s\"?", names->nearest);
    }
    return names->list;
}

const char *cli_list_choices(const orb_enum *choices, const char *prefix) {
    static char list[1024];
    size_t length = 0;
    for (size_t i = 0; i < choices->count && length < sizeof list; i++) {
        const char *joint = i == 0 ? "" : i + 1 < choices->count ? ", " : " or ";
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%s%s", joint, prefix,
                                   choices->items[i].name);
    }
    return list;
}

static bool refuse(const cli_option *option, const char *text, const char *wanted) {
    cli_say("%s: \"%.100s\" is not %s", option->name, text, wanted);
    return false;
}

static const char *skip_blanks(const char *text) { return text + strspn(text, " \t"); }

// Takes a decimal number that a float can hold, and the blanks around it.
static bool take_number(const char **text, double *value) {
    const char *start = skip_blanks(*text);
    char *end;
    *value = strtod(start, &end);
    *text = skip_blanks(end);
    // strtod also knows "nan", "inf" and hexadecimal.
    const bool decimal = end > start && strspn(start, "0123456789+-.eE") >= (size_t)(end - start);
    return decimal && fabs(*value) <= (double)FLT_MAX;
}

static bool is_number(const char *text, double *value) {
    return take_number(&text, value) && !*text;
}

bool cli_read_text(const cli_option *option, const char *text) {
    *(const char **)option->value = text;
    return true;
}

bool cli_read_another(const cli_option *option, const char *text) {
    cli_texts *list = option->value;
    if (list->count == cli_most_texts) {
        cli_say("%s: at most %d can be named", option->name, cli_most_texts);
        return false;
    }
    list->names[list->count++] = text;
    return true;
}

bool cli_read_number(const cli_option *option, const char *text) {
    return is_number(text, option->value) || refuse(option, text, "a finite number, such as -2.5");
}

bool cli_read_positive(const cli_option *option, const char *text) {
    double *value = option->value;
    return (is_number(text, value) && *value >= (double)FLT_MIN) ||
           refuse(option, text, "a finite number above 0, such as 8 or 2.5");
}

bool cli_read_rate(const cli_option *option, const char *text) {
    double *value = option->value;
    double divisor = 1;
    const char *rest = text;
    const bool good = take_number(&rest, value) &&
                      (!*rest || (*rest == '/' && is_number(rest + 1, &divisor) && divisor > 0));
    *value /= good ? divisor : 1;
    return (good && *value >= (double)FLT_MIN && *value <= (double)FLT_MAX) ||
           refuse(option, text, "a finite number above 0, such as 24, 29.97 or 24000/1001");
}

bool cli_read_not_negative(const cli_option *option, const char *text) {
    double *value = option->value;
    return (is_number(text, value) && *value >= 0) ||
           refuse(option, text, "a finite number, 0 or more, such as 2.5");
}

bool cli_read_integer(const cli_option *option, const char *text) {
    double value;
    if (!is_number(text, &value) || value != round(value) || fabs(value) > INT32_MAX) {
        return refuse(option, text, "a whole number within 2147483647 of 0");
    }
    *(int32_t *)option->value = (int32_t)value;
    return true;
}

// Three numbers between commas, perhaps in the brackets that they were copied with.
static bool is_point(const char *text, double parts[3]) {
    text = skip_blanks(text);
    const int closer = *text == '(' ? ')' : *text == '[' ? ']' : 0;
    text += closer != 0;
    for (int i = 0; i < 3; i++) {
        if ((i > 0 && *text++ != ',') || !take_number(&text, &parts[i])) {
            return false;
        }
    }
    return *text == closer && (!closer || !*skip_blanks(text + 1));
}

bool cli_read_point(const cli_option *option, const char *text) {
    const float farthest = 1e15F; // as far as the blend keeps its accuracy
    double parts[3];
    if (!is_point(text, parts)) {
        return refuse(option, text, "three finite numbers X,Y,Z, such as 5,1.5,-2");
    }
    const orb_vec3 point = {(float)parts[0], (float)parts[1], (float)parts[2]};
    *(orb_vec3 *)option->value = point;
    return fmaxf(fabsf(point.x), fmaxf(fabsf(point.y), fabsf(point.z))) <= farthest ||
           refuse(option, text, "within 1e15 of the origin on each axis");
}

bool cli_read_choice(const cli_option *option, const char *text) {
    int32_t value;
    if (orb_enum_parse(option->choices, text, &value) != ORB_OK) {
        cli_names known = {.typed = text};
        for (size_t i = 0; i < option->choices->count; i++) {
            cli_names_add(&known, option->choices->items[i].name);
        }
        cli_say("%s: unknown value \"%.100s\"%s%s%s", option->name, text, cli_names_advice(&known),
                known.nearest ? " Choose from " : "",
                known.nearest ? cli_list_choices(option->choices, "") : "");
        return false;
    }
    memcpy(option->value, &value, sizeof value);
    return true;
}

typedef struct parser {
    const char *command;
    cli_option *options;
    size_t option_count;
    char **next;
} parser;

static cli_status misuse(const parser *line, const char *word, const char *complaint) {
    cli_say("%.100s %s. See \"orbital %s --help\"", word, complaint, line->command);
    return cli_bad_usage;
}

// The option that `word` names. `value` is set if the word holds that too.
static cli_option *find_option(const parser *line, const char *word, const char **value) {
    for (size_t i = 0; i < line->option_count; i++) {
        cli_option *option = &line->options[i];
        const size_t length = word[1] == option->letter ? 2 : strlen(option->name);
        if ((word[1] == option->letter || strncmp(word, option->name, length) == 0) &&
            (!word[length] || word[length] == '=')) {
            *value = word[length] ? word + length + 1 : NULL;
            return option;
        }
    }
    return NULL;
}

static cli_status refuse_unknown(const parser *line, const char *word) {
    char name[100];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const char *nearest = NULL;
    for (size_t i = 0; i < line->option_count; i++) {
        nearest = orb_suggest_name(name, nearest, line->options[i].name);
    }
    if (!nearest) {
        return misuse(line, name, "is not an option of this command");
    }
    cli_say("%s is not an option of this command; did you mean %s?", name, nearest);
    return cli_bad_usage;
}

static cli_status parse_option(parser *line, const char *word) {
    const char *value = NULL;
    cli_option *option = find_option(line, word, &value);
    if (!option) {
        return refuse_unknown(line, word);
    }
    if (option->given && !option->repeats) {
        return misuse(line, option->name, "is given twice");
    }
    if (!option->read) {
        option->given = *(bool *)option->value = true;
        return value ? misuse(line, option->name, "takes no value") : cli_ok;
    }
    if (!value) {
        if (!*line->next || strncmp(*line->next, "--", 2) == 0) {
            return misuse(line, word, "needs a value");
        }
        value = *line->next++;
    }
    option->given = true;
    return option->read(option, value) ? cli_ok : cli_failed;
}

cli_status cli_parse(const char *command, char **words, cli_option *options, size_t option_count,
                     size_t most_operands) {
    parser line = {command, options, option_count, words};
    size_t operands = 0;
    bool options_ended = false;
    while (*line.next) {
        char *word = *line.next++;
        if (options_ended || word[0] != '-' || !word[1]) {
            if (operands == most_operands) {
                return misuse(&line, word, "was not expected here");
            }
            words[operands++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else {
            const cli_status status = parse_option(&line, word);
            if (status != cli_ok) {
                return status;
            }
        }
    }
    words[operands] = NULL;
    for (size_t i = 0; i < option_count; i++) {
        if (options[i].required && !options[i].given) {
            return misuse(&line, options[i].name, "is missing");
        }
    }
    return cli_ok;
}
