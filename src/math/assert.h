// ORB_ASSERT states what cannot happen, whatever the input. It is checked in the tests and the
// fuzzer, which define ORB_ASSERTS, and costs nothing elsewhere.
#ifndef ORB_MATH_ASSERT_H
#define ORB_MATH_ASSERT_H

#ifdef ORB_ASSERTS
#include <stdio.h>
#include <stdlib.h>

_Noreturn static inline void assertion_failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: Orbital's assertion failed: %s\n", file, line, condition);
    abort();
}

#define ORB_ASSERT(condition)                                                                      \
    ((condition) ? (void)0 : assertion_failed(__FILE__, __LINE__, #condition))
#else
#define ORB_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

// Makes a call that cannot fail here, and asserts that it returned ORB_OK.
#define ORB_MUST(call)                                                                             \
    do {                                                                                           \
        const orb_status status_of_call = (call);                                                  \
        ORB_ASSERT(status_of_call == ORB_OK);                                                      \
    } while (0)

#endif
