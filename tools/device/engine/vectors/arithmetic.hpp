/// @file
/// The common operations. Each is written for one lane, and the compiler vectorises it.
/// `vectors.cpp` includes this once for each instruction set.

namespace sim::HWY_NAMESPACE {
namespace {

/// A lane's value. An operation that reads or gives only `low` costs nothing for `high`.
struct Value {
  U32 low;
  U32 high;

  [[nodiscard]] HWY_INLINE S32 s32() const { return static_cast<S32>(low); }
  [[nodiscard]] HWY_INLINE float f32() const { return __builtin_bit_cast(float, low); }
  [[nodiscard]] HWY_INLINE U64 u64() const { return U64{high} << 32 | low; }
};

HWY_INLINE Value wide(U64 value) {
  return {static_cast<U32>(value), static_cast<U32>(value >> 32)};
}
HWY_INLINE U32 ones_if(bool holds) { return 0 - static_cast<U32>(holds); }
HWY_INLINE U32 choose(bool holds, U32 a, U32 b) { return b ^ ((a ^ b) & ones_if(holds)); }
HWY_INLINE bool is_nan(U32 bits) { return static_cast<S32>(bits & 0x7fffffff) > 0x7f800000; }

/// A GPU has one single-precision NaN.
HWY_INLINE U32 bits_of(float value) {
  const auto bits = __builtin_bit_cast(U32, value);
  return choose(is_nan(bits), 0x7fffffff, bits);
}

HWY_INLINE Value sum(Value a, Value b) {
  const U32 low = a.low + b.low;
  return {low, a.high + b.high - ones_if(low < a.low)};
}

/// @param distance from 0 to 31
HWY_INLINE Value shifted(Value a, unsigned distance) {
  return {a.low << distance, a.high << distance | (a.low >> 1) >> (31 - distance)};
}

HWY_INLINE Value with_sign(Value a) { return {a.low, static_cast<U32>(a.s32() >> 31)}; }

HWY_INLINE U32 signed_low_bits(Value a, unsigned count) {
  return static_cast<U32>(static_cast<S32>(a.low << (32 - count)) >> (32 - count));
}

HWY_INLINE U32 holds(unsigned outcomes, bool is_less, bool is_equal, bool is_greater) {
  // As it happens, each of these outcomes is a shift away from bit 0.
  const U32 is_unordered = ~(ones_if(is_less) | ones_if(is_equal) | ones_if(is_greater));
  return ((ones_if(is_less) & outcomes) | (ones_if(is_equal) & outcomes >> 1) |
          (ones_if(is_greater) & outcomes >> 2) | (is_unordered & outcomes >> 3)) &
         1;
}

template <class T>
HWY_INLINE U32 compare(unsigned outcomes, T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    const U32 if_equal = outcomes >> 1;
    return (if_equal ^ (ones_if(a < b) & (if_equal ^ outcomes)) ^
            (ones_if(a > b) & (if_equal ^ outcomes >> 2))) &
           1;
  }
  return holds(outcomes, a<b, a == b, a> b);
}

template <class High>
HWY_INLINE U32 compare_wide(unsigned outcomes, Value a, Value b) {
  return choose(a.high == b.high, compare(outcomes, a.low, b.low),
                compare(outcomes, static_cast<High>(a.high), static_cast<High>(b.high)));
}

/// Minus zero is the less of the zeros, and a NaN gives way to a number.
HWY_INLINE U32 extreme(Value a, Value b, bool wants_larger) {
  const auto rank = [](Value x) { return x.s32() ^ ((x.s32() >> 31) & 0x7fffffff); };
  const U32 chosen = choose((rank(a) < rank(b)) == wants_larger, b.low, a.low);
  return bits_of(
      Value{choose(is_nan(a.low), b.low, choose(is_nan(b.low), a.low, chosen)), 0}.f32());
}

/// A double holds both exactly, and their quotient closely enough never to reach the next whole
/// number. PTX leaves division by zero open; an H200 gives all ones, and the dividend as the rest.
HWY_INLINE U32 quotient(U32 a, U32 b) {
  const auto exact = [](U32 x) {
    return static_cast<double>(static_cast<S32>(x ^ 1U << 31)) + 0x1p31;
  };
  // Over 2 or more, it fits a signed integer.
  const auto whole = static_cast<U32>(static_cast<S32>(exact(a) / exact(choose(b < 2, 2, b))));
  return choose(b < 2, a | ones_if(b == 0), whole);
}

HWY_INLINE U32 signed_quotient(Value a, Value b) {
  const U32 a_sign = with_sign(a).high;
  const U32 b_sign = with_sign(b).high;
  const U32 whole = quotient((a.low ^ a_sign) - a_sign, (b.low ^ b_sign) - b_sign);
  return ((whole ^ a_sign ^ b_sign) - (a_sign ^ b_sign)) | ones_if(b.low == 0);
}

/// Towards zero, over `1 << distance`.
HWY_INLINE U32 halved(Value a, unsigned distance) {
  return static_cast<S32>(a.low + (with_sign(a).high & ((1U << distance) - 1))) >> distance;
}

HWY_INLINE U32 truncated(Value a) {
  const bool fits = static_cast<S32>(a.low & 0x7fffffff) < 0x4f000000;
  const auto whole = static_cast<U32>(static_cast<S32>(Value{a.low & ones_if(fits), 0}.f32()));
  return choose(fits | is_nan(a.low), whole, 0x7fffffff ^ with_sign(a).high);
}

HWY_INLINE float as_f32(U32 bits) { return __builtin_bit_cast(float, bits); }

HWY_INLINE U32 flushed(U32 bits, unsigned flushes) {
  return bits & ~(ones_if((bits & 0x7f800000) == 0) & ones_if(flushes != 0) & 0x7fffffff);
}

/// The product is exact in a double, and `lost` is exactly what the sum drops.
HWY_INLINE U32 fused_down(Value a, Value b, Value c) {
  const double product = static_cast<double>(a.f32()) * b.f32();
  const double total = product + c.f32();
  const double c_part = total - product;
  const double lost = (product - (total - c_part)) + (c.f32() - c_part);
  const auto nearest = static_cast<float>(total);
  const U32 bits = bits_of(nearest);
  const auto excess = __builtin_bit_cast(U64, lost - (nearest - total));
  const auto excess_high = static_cast<U32>(excess >> 32);
  // Here a double is never subnormal, and it is a NaN where the sum is not finite.
  const U32 steps_down = ones_if(excess_high > 0x80000000) & ones_if(excess_high <= 0xfff00000);
  const U32 stepped = bits + (steps_down & choose(static_cast<S32>(bits) < 0, 1, ~0U));
  // Terms that cancel give minus zero, unless both are plus zero.
  const auto total_high = static_cast<U32>(__builtin_bit_cast(U64, total) >> 32);
  return stepped | (ones_if(total_high == 0) & ((a.low ^ b.low) | c.low) & 0x80000000);
}

/// As close as a double can be, so that rounding it gives the correctly rounded float.
HWY_INLINE U32 power_of_two(Value a) {
  constexpr U32 far_enough = 0x43200000;  // 160
  const double x = as_f32(choose(static_cast<S32>(a.low & 0x7fffffff) > S32{far_enough},
                                 (a.low & 0x80000000) | far_enough, a.low));
  constexpr double rounder = 0x1.8p52;
  const double whole = x + rounder;
  const double rest = (x - (whole - rounder)) * std::numbers::ln2;
  double series = 1;
  double factorial = 1;
#pragma GCC unroll 14
  for (int term = 13; term > 0; --term) series = series * rest + (factorial *= term);
  const double scale = __builtin_bit_cast(double, (__builtin_bit_cast(U64, whole) + 1023) << 52);
  return choose(is_nan(a.low), 0x7fffffff,
                __builtin_bit_cast(U32, static_cast<float>(series / factorial * scale)));
}

HWY_INLINE U32 float_of_half(Value a) {
  const U32 magnitude = a.low & 0x7fff;
  const U32 subnormal = bits_of(static_cast<float>(static_cast<S32>(magnitude)) * 0x1p-24F);
  const U32 normal = (magnitude << 13) + choose(magnitude >= 0x7c00, 224 << 23, 112 << 23);
  return bits_of(as_f32(choose(magnitude < 0x400, subnormal, normal) | (a.low & 0x8000) << 16));
}

HWY_INLINE U32 half_of_float(Value a) {
  const U32 magnitude = a.low & 0x7fffffff;
  // Beside 0.5, a float's last place is that of a subnormal half.
  const U32 subnormal = __builtin_bit_cast(U32, as_f32(magnitude) + 0.5F) - 0x3f000000;
  const U32 normal = (magnitude - (112 << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
  const U32 finite = choose(magnitude < 113 << 23, subnormal, normal);
  return choose(is_nan(a.low), 0x7fff,
                choose(magnitude >= 143 << 23, 0x7c00, finite) | (a.low >> 16 & 0x8000));
}

// These run on idle lanes too, so they must be harmless on any bits.
#define SIM_OPERATION(name, result)                                                \
  HWY_INLINE auto name([[maybe_unused]] Value a, [[maybe_unused]] Value b,         \
                       [[maybe_unused]] Value c, [[maybe_unused]] unsigned mode) { \
    return result;                                                                 \
  }
// clang-format off
SIM_OPERATION(copy_32, a.low)
SIM_OPERATION(copy_64, a)
SIM_OPERATION(add_32, a.low + b.low)
SIM_OPERATION(add_64, sum(a, b))
SIM_OPERATION(subtract_32, a.low - b.low)
SIM_OPERATION(subtract_64, (Value{a.low - b.low, a.high - b.high + ones_if(a.low < b.low)}))
SIM_OPERATION(multiply_add_32, a.low * b.low + c.low)
SIM_OPERATION(multiply_add_64, wide(a.u64() * b.u64() + c.u64()))
SIM_OPERATION(multiply_add_wide_s32, sum(wide(S64{a.s32()} * b.s32()), c))
SIM_OPERATION(multiply_add_wide_u32, sum(wide(U64{a.low} * b.low), c))
SIM_OPERATION(scaled_add_s32, sum(shifted(with_sign(a), mode), c))
SIM_OPERATION(scaled_add_u32, sum(shifted({a.low, 0}, mode), c))
SIM_OPERATION(and_32, a.low & b.low)
SIM_OPERATION(and_64, (Value{a.low & b.low, a.high & b.high}))
SIM_OPERATION(or_32, a.low | b.low)
SIM_OPERATION(or_64, (Value{a.low | b.low, a.high | b.high}))
SIM_OPERATION(xor_32, a.low ^ b.low)
SIM_OPERATION(xor_64, (Value{a.low ^ b.low, a.high ^ b.high}))
SIM_OPERATION(select_32, choose(c.low & 1, a.low, b.low))
SIM_OPERATION(select_64, (Value{choose(c.low & 1, a.low, b.low), choose(c.low & 1, a.high, b.high)}))
SIM_OPERATION(shift_left_32, (a.low << (b.low & 31)) & ones_if(b.low < 32))
SIM_OPERATION(shift_left_64, shifted(a, mode))
SIM_OPERATION(shift_right_s32, static_cast<U32>(a.s32() >> choose(b.low < 32, b.low, 31)))
SIM_OPERATION(shift_right_u32, (a.low >> (b.low & 31)) & ones_if(b.low < 32))
SIM_OPERATION(minimum_s32, choose(a.s32() < b.s32(), a.low, b.low))
SIM_OPERATION(minimum_u32, choose(a.low < b.low, a.low, b.low))
SIM_OPERATION(maximum_s32, choose(a.s32() > b.s32(), a.low, b.low))
SIM_OPERATION(maximum_u32, choose(a.low > b.low, a.low, b.low))
SIM_OPERATION(halve_s32, halved(a, mode))
SIM_OPERATION(halve_u32, a.low >> mode)
SIM_OPERATION(rest_s32, a.low - (halved(a, mode) << mode))
SIM_OPERATION(rest_u32, a.low & ((1U << mode) - 1))
SIM_OPERATION(quotient_s32, signed_quotient(a, b))
SIM_OPERATION(quotient_u32, quotient(a.low, b.low))
SIM_OPERATION(remainder_s32, a.low - signed_quotient(a, b) * b.low)
SIM_OPERATION(remainder_u32, a.low - quotient(a.low, b.low) * b.low)
SIM_OPERATION(extend_s32, with_sign(a))
SIM_OPERATION(extend_u32, (Value{a.low, 0}))
SIM_OPERATION(extend_short_s, with_sign({signed_low_bits(a, mode), 0}))
SIM_OPERATION(extend_short_u, (Value{a.low & ((1U << mode) - 1), 0}))
SIM_OPERATION(multiply_add_wide_s16, signed_low_bits(a, 16) * signed_low_bits(b, 16) + c.low)
SIM_OPERATION(multiply_add_wide_u16, (a.low & 0xffff) * (b.low & 0xffff) + c.low)
SIM_OPERATION(multiply_add_high_s32, wide(static_cast<U64>(std::int64_t{a.s32()} * b.s32())).high + c.low)
SIM_OPERATION(multiply_add_high_u32, wide(U64{a.low} * b.low).high + c.low)
SIM_OPERATION(high_word, (Value{a.high, 0}))
SIM_OPERATION(with_low_word, (Value{b.low, a.high}))
SIM_OPERATION(with_high_word, (Value{a.low, b.low}))
SIM_OPERATION(shared_to_generic, (Value{a.low, addresses::shared_window >> 32}))
SIM_OPERATION(compare_s32, compare(mode, a.s32(), b.s32()))
SIM_OPERATION(compare_u32, compare(mode, a.low, b.low))
SIM_OPERATION(compare_s64, compare_wide<S32>(mode, a, b))
SIM_OPERATION(compare_u64, compare_wide<U32>(mode, a, b))
SIM_OPERATION(compare_f32, compare(mode, a.f32(), b.f32()))
SIM_OPERATION(add_f32, bits_of(a.f32() + b.f32()))
SIM_OPERATION(subtract_f32, bits_of(a.f32() - b.f32()))
SIM_OPERATION(multiply_f32, bits_of(a.f32() * b.f32()))
SIM_OPERATION(fused_f32, bits_of(__builtin_fmaf(a.f32(), b.f32(), c.f32())))
SIM_OPERATION(divide_f32, bits_of(a.f32() / b.f32()))
SIM_OPERATION(reciprocal_f32, bits_of(1 / a.f32()))
SIM_OPERATION(root_f32, bits_of(__builtin_sqrtf(a.f32())))
SIM_OPERATION(minimum_f32, extreme(a, b, false))
SIM_OPERATION(maximum_f32, extreme(a, b, true))
SIM_OPERATION(negate_f32, bits_of(-a.f32()))
SIM_OPERATION(magnitude_f32, bits_of(__builtin_fabsf(a.f32())))
SIM_OPERATION(float_of_s32, bits_of(static_cast<float>(a.s32())))
SIM_OPERATION(float_of_u32, bits_of(static_cast<float>(a.low)))
SIM_OPERATION(truncate_f32, truncated(a))
SIM_OPERATION(saturate_f32, choose(a.s32() > 0x3f800000, 0x3f800000, a.low) & ones_if(a.low <= 0x7f800000))
SIM_OPERATION(fused_down_f32, fused_down(a, b, c))
// For these two, the mode says whether subnormal numbers count as zero.
SIM_OPERATION(power_of_two_f32, flushed(power_of_two(a), mode))
SIM_OPERATION(reciprocal_root_f32, bits_of(static_cast<float>(1 / __builtin_sqrt(as_f32(flushed(a.low, mode))))))
SIM_OPERATION(float_of_f16, float_of_half(a))
SIM_OPERATION(half_of_f32, half_of_float(a))
// A base, a stride in cells, and a place: a line's number times a cell's bytes, and a byte in it.
SIM_OPERATION(address_in_tile, sum(a, wide(U64{b.low} * c.high + c.low)))
// clang-format on
#undef SIM_OPERATION

template <auto operation>
HWY_INLINE void lanewise(const Frame& frame, LaneValues* registers, const Instruction& instruction,
                         Lanes lanes) {
  const LaneValues& a = frame.read(instruction.sources[0].slot);
  const LaneValues& b = frame.read(instruction.sources[1].slot);
  const LaneValues& c = frame.read(instruction.sources[2].slot);
  LaneValues& result = registers[instruction.results[0]];
  const unsigned mode = instruction.mode & 31;
  constexpr bool is_wide = sizeof(operation({}, {}, {}, 0)) == sizeof(Value);
  LaneValues spare;
  LaneValues& out = lanes == all_lanes ? result : spare;
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const auto value = operation({a.low[lane], a.high[lane]}, {b.low[lane], b.high[lane]},
                                 {c.low[lane], c.high[lane]}, mode);
    if constexpr (is_wide) {
      out.low[lane] = value.low;
      out.high[lane] = value.high;
    } else {
      out.low[lane] = value;
    }
  }
  if (lanes == all_lanes) return;
  copy_words(result.low, spare.low, lanes);
  if (is_wide) copy_words(result.high, spare.high, lanes);
}

}  // namespace
}  // namespace sim::HWY_NAMESPACE
