/// @file
/// A request's allocations, placed in host or device memory between guard bands.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <cstdio>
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

  /// Allocates and fills everything. It reads all the contents, even after an error.
  cudaError_t place(std::FILE* contents, Outputs outputs = Outputs::poisoned);

  /// 0 for `no_allocation`.
  std::uint64_t address(int allocation) const;

  /// Writes what each allocation now holds, as a reply has it, or from an error on, anything.
  /// @return the first error, which may be the one given
  cudaError_t collect(std::FILE* reply, cudaError_t error);

 private:
  std::string guard_band(int allocation) const;
  cudaError_t allocate_all();
  void release_next();
  cudaError_t write(int allocation, std::size_t offset, const std::string& piece) const;
  cudaError_t read(int allocation, std::size_t offset, std::string& piece) const;
  void toggle_addresses(int allocation, std::size_t offset, std::string& piece) const;

  const Request& request_;
  std::vector<char*> starts_;  ///< Of the first guard band.
  std::size_t released_ = 0;
};

}  // namespace harness
