/// @file
/// The common operations, which run on all 32 lanes at once. They have no effect but their result,
/// so decoded code can be tidied around them. `vectors/arithmetic.hpp` says what each does.
#pragma once

#include <cstdint>

// clang-format off
#define SIM_FOR_EACH_VECTOR_OPERATION(DO) \
  DO(copy_32) DO(copy_64) DO(add_32) DO(add_64) DO(subtract_32) DO(subtract_64) \
  DO(multiply_add_32) DO(multiply_add_64) DO(multiply_add_wide_s32) DO(multiply_add_wide_u32) \
  DO(scaled_add_s32) DO(scaled_add_u32) DO(and_32) DO(and_64) DO(or_32) DO(or_64) DO(xor_32) \
  DO(xor_64) DO(select_32) DO(select_64) DO(shift_left_32) DO(shift_left_64) DO(shift_right_s32) \
  DO(shift_right_u32) DO(minimum_s32) DO(minimum_u32) DO(maximum_s32) DO(maximum_u32) \
  DO(halve_s32) DO(halve_u32) DO(rest_s32) DO(rest_u32) DO(quotient_s32) DO(quotient_u32) \
  DO(remainder_s32) DO(remainder_u32) DO(extend_s32) DO(extend_u32) DO(shared_to_generic) \
  DO(compare_s32) DO(compare_u32) DO(compare_s64) DO(compare_u64) DO(compare_f32) DO(add_f32) \
  DO(subtract_f32) DO(multiply_f32) DO(fused_f32) DO(divide_f32) DO(reciprocal_f32) DO(root_f32) \
  DO(minimum_f32) DO(maximum_f32) DO(negate_f32) DO(magnitude_f32) DO(float_of_s32) \
  DO(float_of_u32) DO(truncate_f32) DO(saturate_f32) DO(fused_down_f32) DO(power_of_two_f32) \
  DO(reciprocal_root_f32) DO(float_of_f16) DO(half_of_f32) DO(high_word) \
  DO(with_low_word) DO(with_high_word) DO(address_in_tile) DO(extend_short_s) \
  DO(extend_short_u) DO(multiply_add_wide_s16) DO(multiply_add_wide_u16) \
  DO(multiply_add_high_s32) DO(multiply_add_high_u32)
// clang-format on

namespace sim {

#define SIM_NAME(name) name,
enum class Operator : std::uint8_t {
  SIM_FOR_EACH_VECTOR_OPERATION(SIM_NAME)  //
  read_fixed,       ///< Reads what cannot change while a thread runs, such as its block's position.
  block_position,   ///< The commonest of those.
  read_for_launch,  ///< The same, where threads at one position in any block read the same.
  load_words,       ///< The commonest accesses, of elements of 32 bits.
  store_words,
  other,
  // Only for `Instruction::steps`.
  branch_ahead,
  meet,
  stop
};
#undef SIM_NAME

constexpr bool has_only_a_result(Operator operation) { return operation < Operator::load_words; }

/// A comparison's `mode` is the set of outcomes for which it holds.
namespace outcome {
constexpr std::uint8_t less = 1;
constexpr std::uint8_t equal = 2;
constexpr std::uint8_t greater = 4;
constexpr std::uint8_t unordered = 8;
}  // namespace outcome

}  // namespace sim
