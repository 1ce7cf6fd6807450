// Turns off fused multiply-add for the rest of the translation unit, whatever flags the user builds
// with. Every source file of the core includes this first, before any function is defined.
#ifndef ORB_MATH_STRICT_H
#define ORB_MATH_STRICT_H

// -ffast-math would optimise away the checks for NaN, and the add-then-subtract that rounds a
// number when an angle is reduced.
#if defined(__FAST_MATH__) && defined(__clang__)
#pragma float_control(precise, on)
#elif defined(__FAST_MATH__) && defined(__GNUC__)
#pragma GCC optimize("no-fast-math")
#endif

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
// gcc ignores the standard pragma. Its straight-line vectoriser also fuses the pattern of a complex
// product even with contraction off.
#pragma GCC optimize("fp-contract=off", "no-tree-slp-vectorize")
// Inline only what is marked inline. In the one-file build, gcc would otherwise inline far more.
#pragma GCC optimize("no-inline-functions", "no-partial-inlining")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#endif
