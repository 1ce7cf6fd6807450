// orbital review.
#include "shots.h"

#include <math.h>
#include <stdio.h>

static const char review_help[] =
    "usage: orbital review SHOT [OPTION]...\n"
    "\n"
    "Plays a shot file, and names what a viewer would notice: when, which camera, how much, and\n"
    "the setting that usually mends it. The kinds are out-of-picture, clipped, hidden,\n"
    "inside-obstacle, jump, whip, spin and roll. A SHOT of \"-\" is standard input.\n"
    "\n" CLI_PLAY_HELP "  --size WxH         in pixels, such as 1080x1920, as for bake\n"
    "  --json             print a list of objects\n"
    "\n"
    "The exit status is 0 with no finding, and 3 with some.\n"
    "\n"
    "Example:\n"
    "  orbital review examples/shots/chase.json\n";

// Angles are in degrees, as in a shot file.
static double figure_of(const orb_finding *finding) {
    const bool is_angular =
        finding->unit == ORB_UNIT_ANGLE || finding->unit == ORB_UNIT_ANGLE_PER_SECOND;
    return (double)finding->value * (is_angular ? (double)orb_degrees(1) : 1);
}

static const char *unit_of(const orb_finding *finding) {
    switch (finding->unit) {
    case ORB_UNIT_ANGLE:
        return " degrees";
    case ORB_UNIT_ANGLE_PER_SECOND:
        return " degrees a second";
    case ORB_UNIT_SECONDS:
        return " s";
    default:
        return "";
    }
}

// As a JSON string, which also keeps control characters from a terminal.
static bool print_quoted(const char *text) {
    char piece[256] = "\"";
    size_t length = 1;
    for (const unsigned char *c = (const unsigned char *)text; *c; ++c) {
        const char *plain = *c == '"' || *c == '\\' ? "\\%c" : "%c";
        length += (size_t)snprintf(piece + length, sizeof piece - length,
                                   *c < ' ' || *c == 0x7F ? "\\u%04x" : plain, *c);
        // A piece ends between two characters of UTF-8.
        if (length > sizeof piece - 16 && (c[1] & 0xC0) != 0x80) {
            if (cli_print(piece) != cli_ok) {
                return false;
            }
            piece[length = 0] = '\0';
        }
    }
    return cli_print(piece) == cli_ok && cli_print("\"") == cli_ok;
}

static bool print_finding(const orb_finding *finding, const char *camera, bool as_json) {
    const char *kind = orb_enum_name(orb_finding_kind_enum(), (int32_t)finding->kind);
    char before[1024];
    char after[1024];
    if (as_json) {
        snprintf(before, sizeof before,
                 "\n  {\"kind\": \"%s\", \"start\": %.4f, \"end\": %.4f, \"camera\": ", kind,
                 finding->start, finding->end);
        snprintf(after, sizeof after, ", \"value\": %.6g, \"measure\": \"%s\", \"advice\": \"%s\"}",
                 figure_of(finding), orb_finding_measure(finding), orb_finding_advice(finding));
    } else {
        snprintf(before, sizeof before, "%.2f to %.2f s, camera ", finding->start, finding->end);
        snprintf(after, sizeof after, ": %s: %s is %.*g%s; %s\n", kind,
                 orb_finding_measure(finding), fabs(figure_of(finding)) < 999 ? 3 : 6,
                 fabs(figure_of(finding)) < 999 ? figure_of(finding) : round(figure_of(finding)),
                 unit_of(finding), orb_finding_advice(finding));
    }
    return cli_print(before) == cli_ok && print_quoted(camera) && cli_print(after) == cli_ok;
}

static cli_status print_findings(const orb_bake *bake, bool as_json) {
    const size_t count = orb_bake_finding_count(bake);
    bool good = !as_json || cli_print("[") == cli_ok;
    for (size_t i = 0; good && i < count; ++i) {
        good =
            (!as_json || i == 0 || cli_print(",") == cli_ok) &&
            print_finding(orb_bake_finding_at(bake, i), orb_bake_finding_camera(bake, i), as_json);
    }
    if (!good || (as_json && cli_print(count != 0 ? "\n]\n" : "]\n") != cli_ok)) {
        return cli_failed;
    }
    return count != 0 ? cli_findings : cli_ok;
}

static bool play_through(orb_bake *bake, const char *path) {
    const size_t count = orb_bake_frame_count(bake);
    for (size_t i = 0; i < count; ++i) {
        cli_progress(i, count);
        const orb_status status = orb_bake_step(bake);
        if (status != ORB_OK) {
            cli_say("%.4000s: at %.9g s: %s", path, orb_bake_frame_time(bake, i),
                    orb_status_text(status));
            return false;
        }
    }
    cli_clear_progress();
    return true;
}

static cli_status run_review(char **words) {
    cli_shot_job job = {.def = orb_bake_defaults()};
    bool as_json = false;
    cli_option options[] = {
        CLI_PLAY_OPTIONS(&job),
        {"--size", cli_read_size, &job.def},
        {"--json", NULL, &as_json},
    };
    cli_status status = cli_parse_shots("review", words, options, CLI_COUNT(options), 1);
    if (status != cli_ok) {
        return status;
    }
    status = cli_open_shot(&job, words[0]) && play_through(job.bake, job.path)
                 ? print_findings(job.bake, as_json)
                 : cli_failed;
    if (status != cli_failed) {
        orb_bake_report(job.bake, &job.load);
    }
    cli_close_shot(&job);
    return status;
}

const cli_command cli_review_command = {"review", "name what looks wrong in a shot", review_help,
                                        run_review};
