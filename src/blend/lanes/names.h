// The kernel is compiled once for each instruction set, perhaps all in one translation unit. It is
// written with plain names, and each of these stands for that name under the current LANES prefix.
//
// To compile it, include an instruction set's header, then the kernel, then end.h. Those headers
// have no include guards.
#ifndef ORB_BLEND_LANES_NAMES_H
#define ORB_BLEND_LANES_NAMES_H

#include "blend/lanes/targets.h"

// What each instruction set provides: see scalar.h.
#define lane1 LANES(lane1)
#define lane_mask LANES(lane_mask)
#define lane_splat LANES(lane_splat)
#define lane_first LANES(lane_first)
#define lane_load LANES(lane_load)
#define lane_store LANES(lane_store)
#define lane_add LANES(lane_add)
#define lane_sub LANES(lane_sub)
#define lane_mul LANES(lane_mul)
#define lane_div LANES(lane_div)
#define lane_sqrt LANES(lane_sqrt)
#define lane_abs LANES(lane_abs)
#define lane_min LANES(lane_min)
#define lane_max LANES(lane_max)
#define lane_inverse_scale LANES(lane_inverse_scale)
#define lane_less LANES(lane_less)
#define lane_at_most LANES(lane_at_most)
#define lane_equal LANES(lane_equal)
#define lane_both LANES(lane_both)
#define lane_either LANES(lane_either)
#define lane_any LANES(lane_any)
#define lane_select LANES(lane_select)
#define lane3_load LANES(lane3_load)
#define lane3_store LANES(lane3_store)

// Vectors: see triple.h.
#define lane3 LANES(lane3)
#define lane3_splat LANES(lane3_splat)
#define lane3_first LANES(lane3_first)
#define lane3_add LANES(lane3_add)
#define lane3_sub LANES(lane3_sub)
#define lane3_scale LANES(lane3_scale)
#define lane3_divide LANES(lane3_divide)
#define lane3_dot LANES(lane3_dot)
#define lane3_cross LANES(lane3_cross)
#define lane3_select LANES(lane3_select)

// kernel_trigonometry.h
#define kernel_linear LANES(kernel_linear)
#define kernel_corrected LANES(kernel_corrected)
#define kernel_arctangent LANES(kernel_arctangent)
#define kernel_turn LANES(kernel_turn)
#define kernel_quarter_turn LANES(kernel_quarter_turn)
#define kernel_nearest_whole LANES(kernel_nearest_whole)
#define kernel_any_turn LANES(kernel_any_turn)

// kernel.h
#define kernel_span LANES(kernel_span)
#define kernel_reject LANES(kernel_reject)
#define kernel_unit LANES(kernel_unit)
#define kernel_take_out_height LANES(kernel_take_out_height)
#define kernel_opposite_tolerance LANES(kernel_opposite_tolerance)
#define kernel_tie_normal LANES(kernel_tie_normal)
#define kernel_settle_opposite LANES(kernel_settle_opposite)
#define kernel_straighten LANES(kernel_straighten)
#define kernel_offsets LANES(kernel_offsets)
#define kernel_products LANES(kernel_products)
#define kernel_nearly_opposite LANES(kernel_nearly_opposite)
#define kernel_is_special LANES(kernel_is_special)
#define kernel_settle LANES(kernel_settle)
#define kernel_measure LANES(kernel_measure)
#define kernel_angle LANES(kernel_angle)
#define kernel_angle_of LANES(kernel_angle_of)
#define kernel_sweep LANES(kernel_sweep)
#define kernel_is_early LANES(kernel_is_early)
#define kernel_from_end LANES(kernel_from_end)
#define kernel_end LANES(kernel_end)
#define kernel_unit_normal LANES(kernel_unit_normal)
#define kernel_end_of LANES(kernel_end_of)
#define kernel_splat_end LANES(kernel_splat_end)
#define kernel_point LANES(kernel_point)
#define kernel_line LANES(kernel_line)

// kernel_batch.h
#define kernel_read LANES(kernel_read)
#define kernel_write LANES(kernel_write)
#define kernel_item LANES(kernel_item)
#define kernel_arcs LANES(kernel_arcs)
#define kernel_lines LANES(kernel_lines)
#define kernel_blend LANES(kernel_blend)
#define kernel_select_end LANES(kernel_select_end)
#define kernel_sample_arcs LANES(kernel_sample_arcs)
#define kernel_sample LANES(kernel_sample)
#define kernel_table LANES(kernel_table)

#endif
