/// @file
/// The device's address space. Every allocation and every shared or local variable lies far from
/// all others, so an address that has left its array still tells which array that was.
#pragma once

#include <cstdint>

#include "engine/lanes.hpp"
#include "runtime/arena.hpp"

namespace sim::addresses {

constexpr std::uint64_t functions_start = 0x2e00'0000'0000;

/// Shared addresses have 32 bits: a variable's number from 1, then an offset from a bias.
constexpr std::uint64_t shared_window = 0x2f00'0000'0000;
constexpr unsigned shared_offset_bits = 20;
constexpr std::uint64_t shared_bias = 0x60000;
/// A matrix descriptor holds a shared address modulo this.
constexpr std::uint32_t shared_places = 1U << 18;
constexpr std::uint32_t most_shared_variables = 4095;
constexpr bool is_shared(std::uint64_t address) { return (address >> 32) == (shared_window >> 32); }
constexpr std::uint64_t shared_address(std::uint64_t variable) {
  return ((variable + 1) << shared_offset_bits) + shared_bias;
}
constexpr std::uint32_t shared_variable(std::uint64_t address) {
  return (static_cast<std::uint32_t>(address) >> shared_offset_bits) - 1;
}

/// Local addresses, generic or not: a tag, the frame, the variable, an offset from a bias.
constexpr unsigned local_tag_shift = 60;
constexpr unsigned local_frame_shift = 40;
constexpr unsigned local_variable_shift = 28;
constexpr std::uint64_t local_bias = 1ULL << (local_variable_shift - 1);
constexpr std::uint32_t most_local_variables = 1U << (local_frame_shift - local_variable_shift);
constexpr bool is_local(std::uint64_t address) { return (address >> local_tag_shift) == 1; }
constexpr std::uint64_t frame_address(std::uint64_t frame) {
  return (1ULL << local_tag_shift) | (frame << local_frame_shift);
}
/// To be added to a frame's address.
constexpr std::uint64_t local_address(std::uint64_t variable, std::uint64_t offset) {
  return (variable << local_variable_shift) + local_bias + offset;
}
constexpr std::uint64_t local_frame(std::uint64_t address) {
  return (address & low_bits(local_tag_shift)) >> local_frame_shift;
}
constexpr std::uint64_t local_variable(std::uint64_t address) {
  return (address & low_bits(local_frame_shift)) >> local_variable_shift;
}

}  // namespace sim::addresses
