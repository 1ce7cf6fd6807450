// One animated camera, as glTF with its buffer in base64, or as GLB.
#include "export/gltf.h"

#include <string.h>

typedef struct gltf_track {
    size_t offset, width; // in a key: the first byte, and how many floats
    const char *type;
    const char *target; // the inside of a channel's "target"
} gltf_track;

#define GLTF_POINTER(path)                                                                         \
    "\"path\":\"pointer\",\"extensions\":{\"KHR_animation_pointer\":{\"pointer\":\"/cameras/"      \
    "0/" path "\"}}"

static const gltf_track gltf_time = {offsetof(orb_gltf_key, time), 1, "SCALAR", NULL};
static const gltf_track gltf_position = {offsetof(orb_gltf_key, pose.position), 3, "VEC3",
                                         "\"node\":0,\"path\":\"translation\""};
static const gltf_track gltf_rotation = {offsetof(orb_gltf_key, pose.rotation), 4, "VEC4",
                                         "\"node\":0,\"path\":\"rotation\""};

#define GLTF_LENS_TRACK(member, path)                                                              \
    { offsetof(orb_gltf_key, member), 1, "SCALAR", GLTF_POINTER(path) }

enum { gltf_lens_tracks = 4 };

static const gltf_track gltf_perspective[gltf_lens_tracks] = {
    GLTF_LENS_TRACK(yfov, "perspective/yfov"), GLTF_LENS_TRACK(aspect, "perspective/aspectRatio"),
    GLTF_LENS_TRACK(znear, "perspective/znear"), GLTF_LENS_TRACK(zfar, "perspective/zfar")};
static const gltf_track gltf_orthographic[gltf_lens_tracks] = {
    GLTF_LENS_TRACK(xmag, "orthographic/xmag"), GLTF_LENS_TRACK(ymag, "orthographic/ymag"),
    GLTF_LENS_TRACK(znear, "orthographic/znear"), GLTF_LENS_TRACK(zfar, "orthographic/zfar")};

enum { gltf_pose_tracks = 3, gltf_most_tracks = gltf_pose_tracks + gltf_lens_tracks };

// Each track has an accessor and a buffer view of its own. The first is the time.
typedef struct gltf_document {
    const orb_gltf_keys *keys;
    const char *title;
    const double *origin; // null for none. Keys are floats, so it goes on a parent node
    const gltf_track *tracks[gltf_most_tracks];
    size_t track_count;
    size_t buffer_size;
} gltf_document;

static const char *track_bytes(const orb_gltf_keys *keys, const gltf_track *track, size_t key) {
    return (const char *)&keys->items[key] + track->offset;
}

static size_t track_size(const orb_gltf_keys *keys, const gltf_track *track) {
    return keys->count * track->width * sizeof(float);
}

static void add_track(gltf_document *document, const gltf_track *track) {
    document->tracks[document->track_count++] = track;
    document->buffer_size += track_size(document->keys, track);
}

static void add_track_if_it_changes(gltf_document *document, const gltf_track *track) {
    const orb_gltf_keys *keys = document->keys;
    for (size_t i = 1; i < keys->count; i++) {
        if (memcmp(track_bytes(keys, track, i), track_bytes(keys, track, 0), sizeof(float)) != 0) {
            add_track(document, track);
            return;
        }
    }
}

static const char *gltf_warning(const orb_export *writer, const gltf_document *document) {
    if (writer->clip.importer == ORB_IMPORTER_NONE && orb_axes_handedness(&writer->clip.axes) < 0) {
        return "the shot's axes are left-handed, and Unity's or Unreal's importer will turn the "
               "move; give --importer unity or --importer unreal";
    }
    if (document->keys->has_perspective && (writer->lens_has & orb_has_orthographic)) {
        return "a glTF camera has one projection, so the orthographic frames became perspective "
               "ones; for Blender, use the Blender script (.py)";
    }
    return document->track_count > gltf_pose_tracks
               ? "the lens changes through KHR_animation_pointer, which three.js ignores, as does "
                 "Blender before 4.2; for an older Blender, use the Blender script (.py)"
               : NULL;
}

static bool has_zfar(const orb_gltf_keys *keys) {
    return keys->has_far_plane || !keys->has_perspective;
}

static gltf_document plan_document(orb_export *writer) {
    gltf_document document = {.keys = writer->state,
                              .title = export_title(writer),
                              .origin = export_has_origin(writer) ? writer->origin : NULL};
    orb_gltf_close_loop(writer);
    add_track(&document, &gltf_time);
    add_track(&document, &gltf_position);
    add_track(&document, &gltf_rotation);
    const gltf_track *lens = document.keys->has_perspective ? gltf_perspective : gltf_orthographic;
    for (size_t i = 0; i < gltf_lens_tracks; i++) {
        if (lens[i].offset != offsetof(orb_gltf_key, zfar) || has_zfar(document.keys)) {
            add_track_if_it_changes(&document, &lens[i]);
        }
    }
    writer->warning = gltf_warning(writer, &document);
    return document;
}

static void put_camera(orb_stream *out, const gltf_document *document) {
    const orb_gltf_key *first = document->keys->items;
    orb_stream_print(out, "\"cameras\":[{\"name\":%q,", document->title);
    if (document->keys->has_perspective) {
        orb_stream_print(out,
                         "\"type\":\"perspective\",\"perspective\":{\"yfov\":%f,\"aspectRatio\":%f",
                         first->yfov, first->aspect);
    } else {
        orb_stream_print(out, "\"type\":\"orthographic\",\"orthographic\":{\"xmag\":%f,\"ymag\":%f",
                         first->xmag, first->ymag);
    }
    orb_stream_print(out, ",\"znear\":%f", first->znear);
    if (has_zfar(document->keys)) {
        orb_stream_print(out, ",\"zfar\":%f", first->zfar);
    }
    orb_stream_print(out, "}}],\n");
}

static void put_animation(orb_stream *out, const gltf_document *document) {
    orb_stream_print(out, "\"animations\":[{\"name\":%q,\"channels\":[", document->title);
    for (size_t i = 1; i < document->track_count; i++) {
        orb_stream_print(out, "%s\n {\"sampler\":%z,\"target\":{%s}}", i > 1 ? "," : "", i - 1,
                         document->tracks[i]->target);
    }
    orb_stream_print(out, "],\"samplers\":[");
    for (size_t i = 1; i < document->track_count; i++) {
        orb_stream_print(out, "%s\n {\"input\":0,\"output\":%z,\"interpolation\":\"LINEAR\"}",
                         i > 1 ? "," : "", i);
    }
    orb_stream_print(out, "]}],\n");
}

static void put_accessors(orb_stream *out, const gltf_document *document) {
    const orb_gltf_keys *keys = document->keys;
    const size_t gl_float = 5126;
    orb_stream_print(out, "\"accessors\":[");
    for (size_t i = 0; i < document->track_count; i++) {
        orb_stream_print(out,
                         "%s\n {\"bufferView\":%z,\"componentType\":%z,\"count\":%z,\"type\":%q",
                         i ? "," : "", i, gl_float, keys->count, document->tracks[i]->type);
        if (i == 0) {
            orb_stream_print(out, ",\"min\":[%f],\"max\":[%f]", keys->items[0].time,
                             keys->items[keys->count - 1].time);
        }
        orb_stream_print(out, "}");
    }
    orb_stream_print(out, "],\n\"bufferViews\":[");
    size_t offset = 0;
    for (size_t i = 0; i < document->track_count; i++) {
        const size_t size = track_size(keys, document->tracks[i]);
        orb_stream_print(out, "%s\n {\"buffer\":0,\"byteOffset\":%z,\"byteLength\":%z}",
                         i ? "," : "", offset, size);
        offset += size;
    }
    orb_stream_print(out, "],\n");
}

// Stops inside the buffer's object, where the two containers differ.
static void put_json(orb_stream *out, const gltf_document *document) {
    const orb_vec3 p = document->keys->items[0].pose.position;
    const orb_quat q = document->keys->items[0].pose.rotation;
    orb_stream_print(out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Orbital %s\"},\n",
                     orb_version());
    if (document->track_count > gltf_pose_tracks) {
        orb_stream_print(out, "\"extensionsUsed\":[\"KHR_animation_pointer\"],\n");
    }
    // glTF allows no component of a node's rotation past 1, even by rounding.
    orb_stream_print(out,
                     "\"scene\":0,\"scenes\":[{\"nodes\":[%z]}],\n\"nodes\":[{\"name\":%q,"
                     "\"camera\":0,\"translation\":[%f,%f,%f],\"rotation\":[%f,%f,%f,%f]}",
                     (size_t)(document->origin != NULL), document->title, p.x, p.y, p.z,
                     float_clamp(q.x, -1, 1), float_clamp(q.y, -1, 1), float_clamp(q.z, -1, 1),
                     float_clamp(q.w, -1, 1));
    if (document->origin) {
        orb_stream_print(out, ",{\"name\":\"Origin\",\"children\":[0],\"translation\":[%d,%d,%d]}",
                         document->origin[0], document->origin[1], document->origin[2]);
    }
    orb_stream_print(out, "],\n");
    put_camera(out, document);
    put_animation(out, document);
    put_accessors(out, document);
    orb_stream_print(out, "\"buffers\":[{\"byteLength\":%z", document->buffer_size);
}

// Takes 32-bit words, and writes them little-endian, plainly or in base64.
typedef struct gltf_encoder {
    orb_stream *out;
    bool base64;
    uint64_t bits; // the low `bit_count` are not yet written as base64
    unsigned bit_count;
} gltf_encoder;

static void put_base64_digits(gltf_encoder *encoder) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[8];
    size_t size = 0;
    while (encoder->bit_count >= 6) {
        encoder->bit_count -= 6;
        text[size++] = digits[encoder->bits >> encoder->bit_count & 63U];
    }
    orb_stream_bytes(encoder->out, text, size);
}

static void put_word(gltf_encoder *encoder, uint32_t word) {
    const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8U), (uint8_t)(word >> 16U),
                             (uint8_t)(word >> 24U)};
    if (!encoder->base64) {
        orb_stream_bytes(encoder->out, bytes, sizeof bytes);
        return;
    }
    for (size_t i = 0; i < sizeof bytes; i++) {
        encoder->bits = encoder->bits << 8U | bytes[i];
    }
    encoder->bit_count += 32;
    put_base64_digits(encoder);
}

static void pad_base64(gltf_encoder *encoder) {
    if (encoder->bit_count > 0) {
        const unsigned missing = 6 - encoder->bit_count;
        encoder->bits <<= missing;
        encoder->bit_count = 6;
        put_base64_digits(encoder);
        orb_stream_bytes(encoder->out, "==", missing / 2);
    }
}

static void put_buffer(gltf_encoder *encoder, const gltf_document *document) {
    for (size_t i = 0; i < document->track_count; i++) {
        const gltf_track *track = document->tracks[i];
        for (size_t key = 0; key < document->keys->count && !encoder->out->failed; key++) {
            for (size_t part = 0; part < track->width; part++) {
                uint32_t word;
                memcpy(&word, track_bytes(document->keys, track, key) + part * sizeof word,
                       sizeof word);
                put_word(encoder, word);
            }
        }
    }
}

static void gltf_finish(orb_export *writer) {
    const gltf_document document = plan_document(writer);
    gltf_encoder encoder = {.out = &writer->out, .base64 = true};
    put_json(&writer->out, &document);
    orb_stream_print(&writer->out, ",\"uri\":\"data:application/octet-stream;base64,");
    put_buffer(&encoder, &document);
    pad_base64(&encoder);
    orb_stream_print(&writer->out, "\"}]}\n");
}

static bool count_bytes(void *total, const void *bytes, size_t size) {
    (void)bytes;
    *(size_t *)total += size;
    return true;
}

// GLB gives the JSON's size first. Nothing has been written yet, so the stream is free for a dry
// run.
static size_t measure_json(orb_stream *out, const gltf_document *document) {
    const orb_sink sink = out->sink;
    size_t size = 0;
    out->sink = (orb_sink){count_bytes, &size};
    put_json(out, document);
    orb_stream_flush(out);
    out->sink = sink;
    return size;
}

static void glb_finish(orb_export *writer) {
    static const char padded_end[] = "}]}   ";
    const size_t headers_size = 12 + 8 + 8; // the file's, and its two chunks'
    orb_stream *out = &writer->out;
    const gltf_document document = plan_document(writer);
    const size_t open_size = measure_json(out, &document);
    const size_t json_size = (open_size + strlen(padded_end)) / 4 * 4;
    gltf_encoder encoder = {.out = out};

    orb_stream_print(out, "glTF");
    put_word(&encoder, 2);
    put_word(&encoder, (uint32_t)(headers_size + json_size + document.buffer_size));
    put_word(&encoder, (uint32_t)json_size);
    orb_stream_print(out, "JSON");
    put_json(out, &document);
    orb_stream_bytes(out, padded_end, json_size - open_size);
    put_word(&encoder, (uint32_t)document.buffer_size);
    orb_stream_bytes(out, "BIN", 4);
    put_buffer(&encoder, &document);
}

// Unity's and Unreal's importers convert axes. These are the file's axes that come out as the
// engine's right and forward.
static orb_axes gltf_axes(const orb_clip *clip) {
    orb_axes axes = orb_axes_gltf();
    if (clip->importer == ORB_IMPORTER_UNITY) {
        axes.right = (orb_vec3){-1, 0, 0};
        axes.forward = (orb_vec3){0, 0, 1};
    } else if (clip->importer == ORB_IMPORTER_UNREAL) {
        axes.right = (orb_vec3){0, 0, 1};
        axes.forward = (orb_vec3){1, 0, 0};
    }
    return axes;
}

const orb_export_writer orb_gltf_writer = {
    .state_size = sizeof(orb_gltf_keys),
    .frame = orb_gltf_add_frame,
    .finish = gltf_finish,
    .release = orb_gltf_release_keys,
    .axes = gltf_axes,
    .in_metres = true,
    .lacks = orb_has_shift | orb_has_blur,
};

const orb_export_writer orb_glb_writer = {
    .state_size = sizeof(orb_gltf_keys),
    .frame = orb_gltf_add_frame,
    .finish = glb_finish,
    .release = orb_gltf_release_keys,
    .axes = gltf_axes,
    .in_metres = true,
    .lacks = orb_has_shift | orb_has_blur,
};
