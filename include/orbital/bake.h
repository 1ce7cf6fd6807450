/// \file
/// Writes a shot's frames, or views of your own, as files for other programs. Link with
/// orbital::shot. It opens no file and reads no locale: the bytes go to a function of yours.
///
///     orb_bake_create(shot, NULL, "film", NULL, &bake);
///     orb_bake_add_output(bake, "glb", write, file); // as many as you like
///     for (size_t i = 0; status == ORB_OK && i < orb_bake_frame_count(bake); ++i)
///         status = orb_bake_step(bake);
///     orb_bake_destroy(bake);
#ifndef ORBITAL_BAKE_H
#define ORBITAL_BAKE_H

#include "review.h"
#include "shot.h"

ORB_BEGIN_DECLS

#define ORB_BAKE_MAX_FRAMES 10000000
#define ORB_BAKE_MAX_PIXELS 65536

typedef struct orb_bake orb_bake;

/// The engine that will import a glTF file. The bake allows for what that importer does to the
/// coordinates, so that a shot in that engine's axes arrives unchanged.
typedef enum orb_importer {
    ORB_IMPORTER_NONE = 0,  ///< forward stays forward
    ORB_IMPORTER_UNITY = 1, ///< it mirrors X
    ORB_IMPORTER_UNREAL = 2 ///< it swaps Y and Z
} orb_importer;
ORB_CHECK_ENUM(orb_importer);

ORB_API const orb_enum *orb_importer_enum(void);

typedef struct orb_bake_def {
    double fps;              ///< default 0: the shot's own
    double duration;         ///< default infinite. A shot's bake also stops where the shot ends
    uint32_t channel;        ///< the channel to bake; default 0
    bool straight_line;      ///< an SVG also draws a line from start to end; default false
    orb_axes axes;           ///< of your own views; default glTF's. A shot has its own
    orb_allocator allocator; ///< for a bake of your own views. A shot has its own
    /// The picture's size in pixels, up to ORB_BAKE_MAX_PIXELS; give both or neither. It sets every
    /// frame's aspect, which the shot's cameras keep afterwards. If that is narrower than a
    /// camera's own, the lens is widened for the whole shot, so that a subject with bounds is not
    /// cropped. Default 0: 1080 high, at the first frame's aspect.
    uint32_t width, height;
    orb_importer importer; ///< for glTF; default none
    double speed;          ///< a multiplier on the shot's playback speed. 0, the default, means 1
    /// Scene geometry in the shot's axes and unit, such as orb_mesh_caster gives. Collision and the
    /// review use it as well as the shot's obstacles, and an SVG outlines it. Default none.
    orb_caster scene;
} orb_bake_def;

ORB_API orb_bake_def orb_bake_defaults(void);
ORB_API const orb_table *orb_bake_table(void);
/// The names of the formats: "csv", "gltf", "glb", "svg", "py" (a script for Blender), "usda",
/// "chan", "csv-full", "nerfstudio-path", "nerf-transforms", and for the three files of a COLMAP
/// model "colmap-cameras", "colmap-images" and "colmap-points".
ORB_API const orb_enum *orb_bake_format_enum(void);

/// Makes a bake that plays `shot` on from its present time, which becomes time 0. It writes what
/// the director shows or, if `node` is not null, the pose and lens of the node with that name.
/// Destroy the bake before the shot, and have one bake of a shot at a time.
///
/// With a null `shot` you supply the views: `def` must give `fps` and `duration`, and `node` is
/// what to call your camera.
///
/// `title` is the heading of an SVG, and the camera's name in a 3D file. It and `def` may be null,
/// and strings are copied. Fails on invalid settings, more than ORB_BAKE_MAX_FRAMES
/// (ORB_ERROR_OUT_OF_RANGE) or an unknown node. With no node, it fails if the channel has no
/// camera.
ORB_API orb_status orb_bake_create(orb_shot *shot, const char *node, const char *title,
                                   const orb_bake_def *def, orb_bake **bake);
/// May be called whether or not the bake is finished. Ignores null.
ORB_API void orb_bake_destroy(orb_bake *bake);

/// Adds a file. `write` is given its bytes in order, and takes all of them or returns false. glTF
/// and USD hold every frame until the end; the other formats use fixed memory. Fails on an unknown
/// format, or once the first frame has been written (ORB_ERROR_FIXED_FIELD).
ORB_API orb_status orb_bake_add_output(orb_bake *bake, const char *format,
                                       bool (*write)(void *context, const void *bytes, size_t size),
                                       void *context);

/// At least 1.
ORB_API size_t orb_bake_frame_count(const orb_bake *bake);
/// Frames run from 0 to the duration, both included, so the last step may be a short one. A shot
/// that loops leaves that last frame out.
ORB_API double orb_bake_frame_time(const orb_bake *bake, size_t index);

/// Plays the shot to the next frame, and writes that to every output. The last frame completes the
/// files. Returns ORB_ERROR_FULL after the last frame, and ORB_ERROR_WRONG_TYPE if the bake has no
/// shot. Any other failure, such as a `write` that returned false (ORB_ERROR_IO) or a pose that has
/// overflowed, leaves the files incomplete, and every later frame fails in the same way.
ORB_API orb_status orb_bake_step(orb_bake *bake);
/// The same for a bake with no shot: `view` is the next frame. It fails if the view is not finite
/// or its lens is out of range.
ORB_API orb_status orb_bake_add_view(orb_bake *bake, const orb_view *view);

/// A bake of a shot's channel also reviews it, with the default limits, even if it has no output.
/// After the last frame the findings are complete, and in the order that they start.
ORB_API size_t orb_bake_finding_count(const orb_bake *bake);
/// Null past the last. The pointer is valid until the bake writes another frame or is destroyed.
ORB_API const orb_finding *orb_bake_finding_at(const orb_bake *bake, size_t index);
/// The name of that finding's camera, which lives as long as the bake. Null past the last.
ORB_API const char *orb_bake_finding_camera(const orb_bake *bake, size_t index);

/// After the last frame: a sentence on what an output's format could not carry, or null. Outputs
/// count from 0 in the order they were added. The text lives as long as the bake.
ORB_API const char *orb_bake_output_warning(const orb_bake *bake, size_t output);
/// After the last frame: gives `def->report` a warning for each problem in playing the shot, such
/// as a skipped step or frames with no camera. It also uses the def's `name` and `context`.
ORB_API void orb_bake_report(orb_bake *bake, const orb_load_def *def);

ORB_END_DECLS
#endif
