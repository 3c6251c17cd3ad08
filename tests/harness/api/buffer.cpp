#include "harness/api/buffer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <cstring>

#include "harness/api/small_floats.hpp"

namespace harness {
namespace {

template <class T>
T load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class Signed, class Unsigned>
long double load_integer(const Element& element, const char* bytes) {
  if (element.kind == Element::Kind::signed_integer) return load<Signed>(bytes);
  return load<Unsigned>(bytes);
}

double load_real(const Element& element, const char* bytes) {
  if (element.bytes == sizeof(float)) return load<float>(bytes);
  if (element.bytes == sizeof(double)) return load<double>(bytes);
  if (element.is_bfloat16) return load<BFloat16>(bytes);
  return load<Half>(bytes);
}

/// Says yes only where `Buffer::accepts` would, with room to spare for rounding, and far sooner.
bool is_plainly_right(const Buffer& buffer, const std::string& data, std::size_t cell) {
  const Element& element = buffer.element;
  if (element.kind != Element::Kind::real) return false;
  const double actual = load_real(element, data.data() + cell * element.bytes);
  const double wanted = load_real(element, buffer.expected.data() + cell * element.bytes);
  const double own = buffer.cell_tolerances.empty() ? 0 : buffer.cell_tolerances[cell];
  const double allowed =
      own + buffer.tolerance.absolute + buffer.tolerance.relative * std::abs(wanted);
  return std::abs(actual - wanted) < 0.999 * allowed;
}

}  // namespace

std::string Buffer::elements() const {
  if (element.kind == Element::Kind::real) {
    if (element.bytes == 2) return element.is_bfloat16 ? "bfloat16s" : "half floats";
    return element.bytes == 4 ? "floats" : "doubles";
  }
  const bool is_unsigned = element.kind == Element::Kind::unsigned_integer;
  if (element.bytes == 1) return is_unsigned ? "bytes" : "signed bytes";
  const std::string sign = is_unsigned ? "unsigned " : "";
  return sign + (element.bytes == 2 ? "shorts" : element.bytes == 4 ? "ints" : "long longs");
}

std::string Buffer::cell_name(std::size_t cell) const {
  if (is_returned) return "The returned value";
  if (is_scalar) return '*' + name;
  if (cols > 0) return fmt::format("{}[{}][{}]", name, cell / cols, cell % cols);
  for (std::size_t row = 0; row < row_lengths.size(); ++row) {
    const auto row_length = static_cast<std::size_t>(row_lengths[row]);
    if (cell < row_length) return fmt::format("{}[{}][{}]", name, row, cell);
    cell -= row_length;
  }
  return fmt::format("{}[{}]", name, cell);
}

// A long double holds every 64-bit integer exactly.
long double Buffer::value(const std::string& data, std::size_t cell) const {
  const char* at = data.data() + cell * element.bytes;
  if (element.kind == Element::Kind::real) return load_real(element, at);
  switch (element.bytes) {
    case 1: return load_integer<std::int8_t, std::uint8_t>(element, at);
    case 2: return load_integer<std::int16_t, std::uint16_t>(element, at);
    case 4: return load_integer<std::int32_t, std::uint32_t>(element, at);
    default: return load_integer<std::int64_t, std::uint64_t>(element, at);
  }
}

std::string Buffer::shown(long double value) const {
  if (std::isnan(value)) return "NaN";
  if (element.kind != Element::Kind::real) return fmt::format("{:.0f}", value);
  if (element.bytes == 2) return fmt::format("{:.5g}", static_cast<float>(value));
  if (element.bytes == sizeof(float)) return fmt::format("{}", static_cast<float>(value));
  return fmt::format("{}", static_cast<double>(value));
}

bool Buffer::accepts_all(const std::string& data) const {
  if (data == expected) return true;
  for (std::size_t cell = 0, count = cells(); cell < count; ++cell) {
    if (!is_plainly_right(*this, data, cell) && !accepts(cell, value(data, cell))) return false;
  }
  return true;
}

long double Buffer::allowed_error(std::size_t cell) const {
  const double own = cell_tolerances.empty() ? 0 : cell_tolerances.at(cell);
  return own + tolerance.absolute + tolerance.relative * std::abs(value(expected, cell));
}

bool Buffer::accepts(std::size_t cell, long double actual) const {
  const long double wanted = value(expected, cell);
  if (actual == wanted) return true;
  return std::isfinite(wanted) && std::abs(actual - wanted) <= allowed_error(cell);
}

}  // namespace harness
