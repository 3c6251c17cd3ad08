#include <cmath>

#include "engine/isa/float_formats.hpp"
#include "engine/isa/instruction_set.hpp"
#include "engine/isa/lanewise.hpp"

namespace sim {
namespace {

using ops::Word;

// Work is done in double. With more than twice the digits of any narrower type, rounding a sum,
// product, quotient or root a second time gives what rounding once would have.
using Formula = double (*)(const Instruction&, double, double, double);
enum FloatMode : std::uint8_t { plain_mode, keeps_nan, rectified };

template <Formula Compute>
Word evaluate(const Instruction& in, const Operands& x) {
  const Type type = element_of(in.type);
  Word result = 0;
  for (unsigned shift = 0; shift < in.type.bits; shift += type.bits) {
    const auto value = [&](unsigned index) {
      return float_value(x[index] >> shift, type, in.flush_to_zero);
    };
    double computed = Compute(in, value(0), value(1), value(2));
    if (in.saturate) computed = saturated(computed);
    if (in.mode == rectified && computed <= 0) computed = 0;
    result |= round_to(computed, type, in.flush_to_zero) << shift;
  }
  return result;
}

double sum(const Instruction& /*in*/, double a, double b, double /*c*/) { return a + b; }
double difference(const Instruction& /*in*/, double a, double b, double /*c*/) { return a - b; }
double product(const Instruction& /*in*/, double a, double b, double /*c*/) { return a * b; }
double quotient(const Instruction& /*in*/, double a, double b, double /*c*/) { return a / b; }

/// `div.approx` multiplies by a reciprocal, which is zero for the largest divisors.
double fast_quotient(const Instruction& /*in*/, double a, double b, double /*c*/) {
  return std::fabs(b) > 0x1p126 ? a * std::copysign(0.0, b) : a / b;
}

double fused(const Instruction& in, double a, double b, double c) {
  if (in.type == ptx::f64) return std::fma(a, b, c);
  if (in.type == ptx::f32)
    return std::fmaf(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c));
  // The product is exact. Making an inexact sum odd keeps it off the ties of the narrow type.
  const double exact_product = a * b;
  const double total = exact_product + c;
  const double c_part = total - exact_product;
  const double lost = (exact_product - (total - c_part)) + (c - c_part);
  const bool is_even = (std::bit_cast<Word>(total) & 1) == 0;
  return std::isfinite(total) && lost != 0 && is_even ? std::nextafter(total, lost * HUGE_VAL)
                                                      : total;
}

template <bool Larger>
double extreme(const Instruction& in, double a, double b, double /*c*/) {
  if (std::isnan(a) || std::isnan(b)) return (in.mode == keeps_nan) == std::isnan(a) ? a : b;
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  return a_is_less == Larger ? b : a;
}

double magnitude(double a) { return std::fabs(a); }
double opposite(double a) { return -a; }
double reciprocal(double a) { return 1 / a; }
double root(double a) { return std::sqrt(a); }
double reciprocal_root(double a) { return 1 / std::sqrt(a); }
double sine(double a) { return std::sin(a); }
double cosine(double a) { return std::cos(a); }
double binary_logarithm(double a) { return std::log2(a); }
double power_of_two(double a) { return std::exp2(a); }
double hyperbolic_tangent(double a) { return std::tanh(a); }

template <double (*Compute)(double)>
double of_first(const Instruction& /*in*/, double a, double /*b*/, double /*c*/) {
  return Compute(a);
}

/// Approximate instructions get the correctly rounded result, which is within their error bounds.
Instruction& emit_float(Decoder& decoder, Scalar scalar, std::size_t sources) {
  const Type type = decoder.take_type();
  require(type.is_float());
  Instruction& instruction = decoder.emit_plain(scalar, type, sources);
  instruction.rounding = Rounding{decoder.take_any({"rn", "rz", "rm", "rp"}).value_or(0)};
  instruction.flush_to_zero = decoder.take("ftz");
  instruction.saturate = decoder.take("sat");
  instruction.mode = decoder.take_any({"", "NaN", "relu"}).value_or(plain_mode);
  decoder.take_any({"approx", "full"});
  return instruction;
}

template <Formula Compute, std::size_t Sources, Operator Common>
void decode_common(Decoder& decoder) {
  Instruction& instruction = emit_float(decoder, evaluate<Compute>, Sources);
  if (instruction.type != ptx::f32 || instruction.saturate || instruction.mode != plain_mode)
    return;
  constexpr bool may_flush =
      Common == Operator::power_of_two_f32 || Common == Operator::reciprocal_root_f32;
  if (instruction.flush_to_zero && !may_flush) return;
  if (instruction.rounding == Rounding::nearest) {
    use(instruction, Common).mode = instruction.flush_to_zero ? 1 : 0;
  } else if (instruction.rounding == Rounding::down && Common == Operator::fused_f32) {
    use(instruction, Operator::fused_down_f32);  // `expf` has one.
  }
}

template <double (*Compute)(double)>
void decode_unary(Decoder& decoder) {
  emit_float(decoder, evaluate<of_first<Compute>>, 1);
}

void decode_divide(Decoder& decoder) {
  if (!decoder.has("approx")) return decode_common<quotient, 2, Operator::divide_f32>(decoder);
  emit_float(decoder, evaluate<fast_quotient>, 2);
}

void decode_copy_sign(Decoder& decoder) {
  const Scalar scalar = [](const Instruction& in, const Operands& x) {
    const Word sign = Word{1} << (in.type.bits - 1);
    return (x[0] & sign) | (x[1] & ~sign);
  };
  decoder.emit_plain(scalar, decoder.take_type(), 2);
}

void decode_classify(Decoder& decoder) {
  const Scalar scalar = [](const Instruction& in, const Operands& x) -> Word {
    const double value = float_value(x[0], in.type);
    const bool is_subnormal = value != 0 && float_value(x[0], in.type, true) == 0;
    const std::array holds{std::isfinite(value),
                           std::isinf(value),
                           !std::isnan(value),
                           std::isnan(value),
                           std::isfinite(value) && !is_subnormal,
                           is_subnormal};
    return holds[in.mode] ? 1 : 0;
  };
  const std::uint8_t test =
      decoder.take_one({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  decoder.emit_plain(scalar, decoder.take_type(), 1).mode = test;
}

}  // namespace

OpcodeFamily float_arithmetic() {
  return {"Floating point (half, bfloat16, float, double)",
          {{"abs", decode_common<of_first<magnitude>, 1, Operator::magnitude_f32>},
           {"add", decode_common<sum, 2, Operator::add_f32>},
           {"copysign", decode_copy_sign},
           {"cos", decode_unary<cosine>},
           {"div", decode_divide},
           {"ex2", decode_common<of_first<power_of_two>, 1, Operator::power_of_two_f32>},
           {"fma", decode_common<fused, 3, Operator::fused_f32>},
           {"lg2", decode_unary<binary_logarithm>},
           {"mad", decode_common<fused, 3, Operator::fused_f32>},
           {"max", decode_common<extreme<true>, 2, Operator::maximum_f32>},
           {"min", decode_common<extreme<false>, 2, Operator::minimum_f32>},
           {"mul", decode_common<product, 2, Operator::multiply_f32>},
           {"neg", decode_common<of_first<opposite>, 1, Operator::negate_f32>},
           {"rcp", decode_common<of_first<reciprocal>, 1, Operator::reciprocal_f32>},
           {"rsqrt", decode_common<of_first<reciprocal_root>, 1, Operator::reciprocal_root_f32>},
           {"sin", decode_unary<sine>},
           {"sqrt", decode_common<of_first<root>, 1, Operator::root_f32>},
           {"sub", decode_common<difference, 2, Operator::subtract_f32>},
           {"tanh", decode_unary<hyperbolic_tangent>},
           {"testp", decode_classify}}};
}

}  // namespace sim
