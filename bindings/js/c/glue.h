// What TypeScript cannot do by calling Orbital's own functions: all that depends on the size or the
// layout of a struct. It knows only that vectors, quaternions and matrices are runs of floats.
#ifndef ORB_WEB_GLUE_H
#define ORB_WEB_GLUE_H

#include "reflect/field.h"

#include <orbital/director.h>

#ifdef __wasm__
#define WEB_EXPORT(type, name) __attribute__((export_name(#name))) type name
#else
// Only linters compile it natively.
#define WEB_EXPORT(type, name) __attribute__((used)) static type name
#endif

// Arguments and results that are not plain numbers pass through slots of this size.
enum { web_slot_bytes = 512 };
#define WEB_FITS_A_SLOT(type) _Static_assert(sizeof(type) <= web_slot_bytes, #type " must fit")

// Results of several numbers are listed here. src/wasm.ts reads them straight after the call.
enum { web_most_results = 32 };
extern double web_results[web_most_results];

// Lists a view, in the order that src/view.ts reads. Returns the place after it.
double *web_list_view(double *results, const orb_view *view);

// Lists what a director or a world's channel says beside its view, in the order of src/view.ts.
void web_list_frame(const orb_view *view, uint32_t events, bool blending, float progress);

static inline double web_address(const void *pointer) { return (double)(uintptr_t)pointer; }

#endif
