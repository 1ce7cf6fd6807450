/// \file
/// The version, the status codes, and the rules that hold for the whole API.
///
/// - Angles are radians and times are seconds. Lengths are in any one unit.
/// - To "refuse" is to return a status other than ORB_OK and change nothing. There are two
///   exceptions: a skipped step or view is counted, and a director with no camera still steps.
/// - A call that returns a status refuses NaN and infinity, except that a limit may be infinite.
/// - Start every `_def` from its `_defaults()`: a later release may append fields and enum values.
/// - Pointers must not be null unless a comment allows it.
/// - Separate objects may be used from separate threads.
///
/// docs/layers.md defines the words that these headers use, such as goal, land, rigid and warp.
#ifndef ORBITAL_BASE_H
#define ORBITAL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ORB_VERSION_MAJOR 0
#define ORB_VERSION_MINOR 2
#define ORB_VERSION_PATCH 0

// The CMake package defines ORB_SHARED for a shared library, and ORB_BUILDING while it builds one.
#ifndef ORB_API
#if defined(ORB_SHARED) && defined(_WIN32) && defined(ORB_BUILDING)
#define ORB_API __declspec(dllexport)
#elif defined(ORB_SHARED) && defined(_WIN32)
#define ORB_API __declspec(dllimport)
#elif defined(ORB_SHARED) && defined(__GNUC__)
#define ORB_API __attribute__((visibility("default")))
#else
#define ORB_API
#endif
#endif

// For Orbital's own headers.
#ifdef __cplusplus
#define ORB_BEGIN_DECLS extern "C" {
#define ORB_END_DECLS }
#define ORB_CHECK_ENUM(type) static_assert(sizeof(type) == 4, #type " must be 4 bytes")
#else
#define ORB_BEGIN_DECLS
#define ORB_END_DECLS
#define ORB_CHECK_ENUM(type) _Static_assert(sizeof(type) == 4, #type " must be 4 bytes")
#endif

ORB_BEGIN_DECLS

typedef enum orb_status {
    ORB_OK = 0,
    ORB_ERROR_NOT_FINITE = 1,    ///< a NaN or an infinity, given or about to be produced
    ORB_ERROR_OUT_OF_RANGE = 2,  ///< a value outside its range, or limits the wrong way round
    ORB_ERROR_DEGENERATE = 3,    ///< geometry with no answer, such as an eye on its target
    ORB_ERROR_NOT_FOUND = 4,     ///< nothing has that name or id
    ORB_ERROR_DUPLICATE = 5,     ///< something has that name, id or type already
    ORB_ERROR_FULL = 6,          ///< the storage given, or a stated limit, is used up
    ORB_ERROR_STALE_HANDLE = 7,  ///< the handle is null, or what it named was destroyed
    ORB_ERROR_CYCLE = 8,         ///< a node would come to depend on itself
    ORB_ERROR_OUT_OF_MEMORY = 9, ///< the allocator returned null
    ORB_ERROR_FIXED_FIELD = 10,  ///< the field may not change after init
    ORB_ERROR_WRONG_TYPE = 11,   ///< the field or component is of another type
    ORB_ERROR_NO_CAMERA = 12,    ///< no camera is enabled
    ORB_ERROR_BAD_FILE = 13,     ///< a shot file has faults
    ORB_ERROR_IO = 14,           ///< a read or a write failed
    ORB_ERROR_BUSY = 15          ///< a world was to be changed from within its own step
} orb_status;
ORB_CHECK_ENUM(orb_status);

/// Where worlds, meshes, shots, bakes and orb_settings get their memory. Nothing else allocates.
/// All zero means malloc and free.
typedef struct orb_allocator {
    /// Returns memory that is aligned as malloc's is, or null. `size` is never 0.
    void *(*allocate)(void *context, size_t size);
    /// `memory` is never null, and `size` is what it was allocated with.
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} orb_allocator;

/// A short English phrase, never null, that lives as long as the program.
ORB_API const char *orb_status_text(orb_status status);

/// The version of the library that is linked, as "major.minor.patch".
ORB_API const char *orb_version(void);

ORB_END_DECLS
#endif
