/// @file
/// The addresses of CUDA's allocations. Linux puts nothing here, so host code that follows a device
/// pointer faults.
#pragma once

#include <cstdint>

namespace sim {

constexpr std::uint64_t arena_start = 0x3000'0000'0000;
constexpr std::uint64_t arena_end = 0x5000'0000'0000;
constexpr bool in_arena(std::uint64_t address) {
  return address >= arena_start && address < arena_end;
}

}  // namespace sim
