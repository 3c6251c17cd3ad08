/// @file
/// PTX's fundamental types and state spaces.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace sim::ptx {

enum class Family : std::uint8_t { bits, unsigned_int, signed_int, floating, brain, predicate };

struct Type {
  Family family = Family::bits;
  std::uint8_t bits = 0;
  bool paired = false;  ///< Two 16-bit numbers in 32 bits.

  [[nodiscard]] constexpr unsigned bytes() const { return (bits + 7U) / 8U; }
  [[nodiscard]] constexpr bool is_signed() const { return family == Family::signed_int; }
  [[nodiscard]] constexpr bool is_float() const {
    return family == Family::floating || family == Family::brain;
  }
  constexpr bool operator==(const Type&) const = default;
};

constexpr Type pred{Family::predicate, 1};
constexpr Type b32{Family::bits, 32};
constexpr Type b64{Family::bits, 64};
constexpr Type u32{Family::unsigned_int, 32};
constexpr Type u64{Family::unsigned_int, 64};
constexpr Type s32{Family::signed_int, 32};
constexpr Type f16{Family::floating, 16};
constexpr Type f32{Family::floating, 32};
constexpr Type f64{Family::floating, 64};

enum class Space : std::uint8_t { generic, reg, param, global, constant, shared, local };
constexpr unsigned space_count = static_cast<unsigned>(Space::local) + 1;

/// Both take a name without its dot.
std::optional<Type> type_named(std::string_view name);
std::optional<Space> space_named(std::string_view name);

}  // namespace sim::ptx
