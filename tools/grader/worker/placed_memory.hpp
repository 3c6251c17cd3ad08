/// @file
/// A request's allocations, placed in host or device memory between guard bands.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <string>
#include <vector>

#include "grader/worker/protocol.hpp"

namespace harness {

class PlacedMemory {
 public:
  /// To compute-sanitizer, poison is a value like any other.
  enum class Outputs : std::uint8_t { poisoned, left_unset };

  explicit PlacedMemory(const Request& request) : request_(request) {}
  ~PlacedMemory();
  PlacedMemory(const PlacedMemory&) = delete;
  PlacedMemory& operator=(const PlacedMemory&) = delete;

  /// Allocates and fills everything.
  cudaError_t place(Outputs outputs = Outputs::poisoned);

  /// 0 for `no_allocation`.
  std::uint64_t address(int allocation) const;

  /// Appends what each allocation now holds, as a reply has it.
  cudaError_t collect(std::string& reply) const;

 private:
  std::string guard_band(int allocation) const;
  void toggle_addresses(int allocation, std::string& content) const;

  const Request& request_;
  std::vector<char*> starts_;  ///< Of the first guard band.
};

}  // namespace harness
