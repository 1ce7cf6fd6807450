/// \file
/// The version, the status codes, and the rules that hold for the whole API.
///
/// - Angles are radians and times are seconds. Lengths are in any one unit.
/// - A call that fails returns a status other than ORB_OK and changes nothing. There are two
///   exceptions: a skipped step or view is counted, and a director with no camera still steps.
/// - A call that returns a status fails on NaN and infinity, except that a limit may be infinite.
/// - A `_def` is a struct of settings. Start each from its `_defaults()`: a later release may
///   append fields and enum values. Settings are invalid if orb_table_check fails on them.
/// - Pointers must not be null unless a comment allows it.
/// - Separate objects may be used from separate threads.
///
/// The headers use these words:
/// - A *rig* places or aims a camera. Its *target* is what it follows or faces.
/// - A camera's *subject* is what it shows, and its *pivot* is the point that it goes around.
/// - The *goal* is where a rig would be with no damping, and the *lag* is how far it trails that.
///   Damping halves the lag in each *half-life*. A *rigid* rig has no damping.
/// - The *live* camera is the one being shown or blended to. A *live* field may change after init.
/// - A *frame* is one picture in time, and a *reference frame* is a coordinate system.
#ifndef ORBITAL_BASE_H
#define ORBITAL_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ORB_VERSION_MAJOR 0
#define ORB_VERSION_MINOR 3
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
    ORB_ERROR_STALE_HANDLE = 7,  ///< the handle is null, or its object was destroyed
    ORB_ERROR_CYCLE = 8,         ///< a node would come to depend on itself
    ORB_ERROR_OUT_OF_MEMORY = 9, ///< the allocator returned null
    ORB_ERROR_FIXED_FIELD = 10,  ///< the field may not change after init
    ORB_ERROR_WRONG_TYPE = 11,   ///< the field or component is of another type
    ORB_ERROR_NO_CAMERA = 12,    ///< no camera is enabled
    ORB_ERROR_BAD_FILE = 13,     ///< a shot file has faults
    ORB_ERROR_IO = 14,           ///< a read or a write failed
    ORB_ERROR_BUSY = 15          ///< a callback tried to change a world during its step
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
