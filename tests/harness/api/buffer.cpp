#include "harness/api/buffer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <cstring>

namespace harness {
namespace {

template <class T>
long double load_as(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<long double>(value);
}

/// Says yes only where `Buffer::accepts` would, with room to spare for rounding, and far sooner.
bool is_plainly_right(const Buffer& buffer, const std::string& data, std::size_t cell) {
  if (buffer.element.kind != Element::Kind::real || buffer.element.bytes != sizeof(float))
    return false;
  float actual = 0;
  float wanted = 0;
  std::memcpy(&actual, data.data() + cell * sizeof actual, sizeof actual);
  std::memcpy(&wanted, buffer.expected.data() + cell * sizeof wanted, sizeof wanted);
  const double own = buffer.cell_tolerances.empty() ? 0 : buffer.cell_tolerances[cell];
  const double allowed =
      own + buffer.tolerance.absolute + buffer.tolerance.relative * std::abs(double{wanted});
  return std::abs(double{actual} - wanted) < 0.999 * allowed;
}

}  // namespace

std::string Buffer::elements() const {
  if (element.kind == Element::Kind::real) return element.bytes == 4 ? "floats" : "doubles";
  if (element.bytes == 1) return "bytes";
  const std::string sign = element.kind == Element::Kind::unsigned_integer ? "unsigned " : "";
  return sign + (element.bytes == 4 ? "ints" : "long longs");
}

std::string Buffer::cell_name(std::size_t cell) const {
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
  const bool wide = element.bytes == 8;
  if (element.kind == Element::Kind::real) return wide ? load_as<double>(at) : load_as<float>(at);
  if (element.bytes == 1) return load_as<std::uint8_t>(at);
  if (element.kind == Element::Kind::signed_integer) {
    return wide ? load_as<std::int64_t>(at) : load_as<std::int32_t>(at);
  }
  return wide ? load_as<std::uint64_t>(at) : load_as<std::uint32_t>(at);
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
