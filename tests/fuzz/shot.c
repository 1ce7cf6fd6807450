// libFuzzer's target: load a shot, play it, save it, and play on beside the saved copy.
#include <math.h>
#include <orbital/bake.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "fuzz: %s\n", what);
        abort();
    }
}

static void read_message(void *must_be_silent, const orb_diagnostic *diagnostic) {
    require(strlen(diagnostic->message) > 0, "a diagnostic says nothing");
    require(!must_be_silent || diagnostic->is_warning, diagnostic->message);
}

static bool discard(void *context, const void *bytes, size_t size) {
    (void)context;
    (void)bytes;
    (void)size;
    return true;
}

// A few frames from the first half, in a format that the input picks.
static void bake_start(orb_shot *shot, size_t choice, const orb_load_def *def) {
    const double frames = 7;
    orb_bake_def how = orb_bake_defaults();
    how.duration = fmin(fmax(orb_shot_duration(shot) - orb_shot_time(shot), 0) / 2, 3);
    how.fps = frames / fmax(how.duration, 0.1);
    orb_bake *bake;
    if (orb_bake_create(shot, NULL, NULL, &how, &bake) != ORB_OK) {
        return;
    }
    const orb_enum *formats = orb_bake_format_enum();
    const char *format = formats->items[choice % formats->count].name;
    orb_status status = orb_bake_add_output(bake, format, discard, NULL);
    while (status == ORB_OK) {
        status = orb_bake_step(bake);
    }
    orb_bake_report(bake, def);
    orb_bake_destroy(bake);
}

static void require_same_future(orb_shot *shot, orb_shot *copy) {
    const float steps[] = {0.01F, 0, 0.3F, 1, 100};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; ++i) {
        orb_channel_output shown[2];
        orb_shot_step(shot, steps[i]);
        orb_shot_step(copy, steps[i]);
        orb_world_get_output(orb_shot_world(shot), 0, &shown[0]);
        orb_world_get_output(orb_shot_world(copy), 0, &shown[1]);
        require(memcmp(&shown[0].view.pose, &shown[1].view.pose, sizeof(orb_pose)) == 0 &&
                    memcmp(&shown[0].view.lens, &shown[1].view.lens, sizeof(orb_lens)) == 0,
                "the saved copy went another way");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    orb_load_def def = orb_load_defaults();
    def.report = read_message;
    orb_shot *shot;
    const orb_status status = orb_shot_load(bytes, size, &def, &shot);
    require(status == ORB_OK || status == ORB_ERROR_BAD_FILE, orb_status_text(status));
    if (status != ORB_OK) {
        return 0;
    }
    bake_start(shot, size, &def);
    orb_text saved;
    if (orb_shot_save(shot, &saved) == ORB_OK) {
        orb_shot *copy;
        def.context = shot;
        require(orb_shot_load(saved.bytes, saved.size, &def, &copy) == ORB_OK,
                "a save did not load");
        require_same_future(shot, copy);
        orb_shot_destroy(copy);
        orb_text_release(&saved);
    }
    orb_shot_destroy(shot);
    return 0;
}
