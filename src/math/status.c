#include "math/scalar.h"

#define ORB_QUOTE(text) #text
#define ORB_DOTTED(major, minor, patch) ORB_QUOTE(major) "." ORB_QUOTE(minor) "." ORB_QUOTE(patch)

const char *orb_version(void) {
    return ORB_DOTTED(ORB_VERSION_MAJOR, ORB_VERSION_MINOR, ORB_VERSION_PATCH);
}

const char *orb_status_text(orb_status status) {
    static const char *const texts[] = {
        [ORB_OK] = "ok",
        [ORB_ERROR_NOT_FINITE] = "a value is not finite",
        [ORB_ERROR_OUT_OF_RANGE] = "a value is out of range",
        [ORB_ERROR_DEGENERATE] = "the geometry is degenerate",
        [ORB_ERROR_NOT_FOUND] = "nothing has that name or id",
        [ORB_ERROR_DUPLICATE] = "that name, id or type is taken",
        [ORB_ERROR_FULL] = "there is no room for more",
        [ORB_ERROR_STALE_HANDLE] = "the handle is null or stale",
        [ORB_ERROR_CYCLE] = "a node would depend on itself",
        [ORB_ERROR_OUT_OF_MEMORY] = "out of memory",
        [ORB_ERROR_FIXED_FIELD] = "the field may not change after init",
        [ORB_ERROR_WRONG_TYPE] = "the field or component is of another type",
        [ORB_ERROR_NO_CAMERA] = "no camera is enabled",
        [ORB_ERROR_BAD_FILE] = "the shot file has faults",
        [ORB_ERROR_IO] = "a read or a write failed",
        [ORB_ERROR_BUSY] = "the world cannot be changed during its own step",
    };
    return (size_t)status < ORB_COUNT(texts) ? texts[status] : "unknown status";
}
