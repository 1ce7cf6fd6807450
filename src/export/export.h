// The writers: a clip goes in frame by frame, and a file's bytes come out through a sink.
//
//     orb_export_open(format, &clip, sink, allocator, &writer);
//     orb_export_frame(writer, &frame); // once for each of orb_clip_frame_count(&clip)
//     orb_export_finish(writer);
//     orb_export_destroy(writer);
//
// They open no file, read no locale and need no Jansson, so they also run in a browser.
#ifndef ORB_EXPORT_EXPORT_H
#define ORB_EXPORT_EXPORT_H

#include <orbital/bake.h>
#include <orbital/volume.h>

// The values of orb_bake_format_enum.
typedef enum orb_export_format {
    ORB_EXPORT_CSV = 0,
    ORB_EXPORT_GLTF = 1,
    ORB_EXPORT_GLB = 2,
    ORB_EXPORT_SVG = 3,
    ORB_EXPORT_BLENDER = 4,
    ORB_EXPORT_USD = 5,
    ORB_EXPORT_CHAN = 6,
    ORB_EXPORT_FULL_CSV = 7,
    ORB_EXPORT_NERFSTUDIO = 8,
    ORB_EXPORT_TRANSFORMS = 9,
    ORB_EXPORT_COLMAP_CAMERAS = 10,
    ORB_EXPORT_COLMAP_IMAGES = 11,
    ORB_EXPORT_COLMAP_POINTS = 12
} orb_export_format;

// `write` takes all of the bytes, or returns false.
typedef struct orb_sink {
    bool (*write)(void *context, const void *bytes, size_t size);
    void *context;
} orb_sink;

// Something to show in the SVG's stills.
typedef struct orb_clip_subject {
    const char *name;
    orb_vec3 corners[ORB_BOX_CORNERS]; // as orb_node_get_corners gives them; all alike for a point
} orb_clip_subject;

// What the SVG writer can ask about a shot. Each function may be null.
typedef struct orb_clip_scene {
    // Lists the subjects as they stand in the frame being written. Start with the null handle.
    bool (*next_subject)(const void *context, orb_node *cursor, orb_clip_subject *subject);
    // After the last frame; null past the last finding.
    const orb_finding *(*finding_at)(const void *context, size_t index);
    const void *context;
} orb_clip_scene;

// Text is UTF-8. What the pointers lead to must outlive the writer.
typedef struct orb_clip {
    const char *title; // names the camera in glTF and Blender, and heads the SVG; may be null
    orb_axes axes;     // of the frames and obstacles
    double fps, duration;
    const char *const *camera_names;
    size_t camera_count;
    const orb_volume *obstacles; // for the SVG
    size_t obstacle_count;
    orb_caster set;            // scene geometry for the SVG to outline, unless `cast` is null
    bool show_straight_line;   // in the SVG, from the first position to the last
    const orb_volume *regions; // rooms and zones, for the SVG; all finite
    size_t region_count;
    bool loop;              // the frame at the duration is left out
    bool fps_is_default;    // the bake was given no fps, so a Blender scene keeps its own
    double metres_per_unit; // 0 means 1
    double origin[3];       // is added to the frames' positions
    uint32_t width, height; // in pixels; 0 for 1080 high, at the first frame's aspect
    orb_importer importer;
    orb_clip_scene scene;
} orb_clip;

// Frames run from 0 to the duration, both included, so the last step may be a short one, unless the
// clip loops. 0 when there would be more than ORB_BAKE_MAX_FRAMES, or `fps` or `duration` is out of
// range.
size_t orb_clip_frame_count(const orb_clip *clip);
double orb_clip_frame_time(const orb_clip *clip, size_t index);

typedef struct orb_clip_frame {
    double time;
    orb_view view;
    int32_t camera; // the live camera's index in `camera_names`, or -1 for none
    bool cut;       // the view jumped since the frame before
    bool blending;
    bool is_jerk; // the jump is no real cut, as when collision pulls the camera in
    orb_vec3 up;  // the camera's reference up, in the clip's axes; zero for the axes' own
} orb_clip_frame;

typedef struct orb_export orb_export;

// A null allocator means malloc. Refuses bad axes, an obstacle that is not finite, and a clip with
// no frame count. glTF and USD hold every frame until the end; the others use fixed memory.
orb_status orb_export_open(orb_export_format format, const orb_clip *clip, orb_sink sink,
                           const orb_allocator *allocator, orb_export **writer);

// Refuses a frame too many, a time that does not rise, an unknown camera, and a view that is not
// finite or whose lens is out of range. After ORB_ERROR_IO or ORB_ERROR_OUT_OF_MEMORY every later
// call fails too.
orb_status orb_export_frame(orb_export *writer, const orb_clip_frame *frame);

// Writes the rest. Refuses a clip with frames missing, and a second call.
orb_status orb_export_finish(orb_export *writer);

// After finishing: a sentence on what this format could not carry, or null. It lives as long as
// the program.
const char *orb_export_warning(const orb_export *writer);

// At any point, finished or not. Takes null.
void orb_export_destroy(orb_export *writer);

#endif
