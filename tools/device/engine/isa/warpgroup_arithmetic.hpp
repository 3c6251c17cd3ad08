/// @file
/// The sums that `wgmma` forms, rounded as an H100 rounds them.
#pragma once

#include <span>

#include "engine/async_proxy.hpp"
#include "engine/wide_product.hpp"

namespace sim {

enum class FactorType : std::uint8_t { f16, bf16, tf32, e4m3, e5m2, s8, u8 };

constexpr unsigned bytes_of(FactorType type) {
  if (type == FactorType::tf32) return 4;
  return type <= FactorType::bf16 ? 2 : 1;
}

struct FactorForm {
  FactorType type;
  bool is_negated;
  bool is_transposed;
  bool is_in_registers;
};

/// A `wgmma` keeps this in `Instruction::offset`.
struct ProductForm {
  FactorForm a;
  FactorForm b;
};

/// Its warps' `WarpgroupProduct`s, in their order. Changes their accumulators.
void multiply_in_warpgroup(std::span<const WarpgroupProduct> parts, ProductForm form,
                           bool saturates);

}  // namespace sim
