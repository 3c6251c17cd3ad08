#include "grader/worker/placed_memory.hpp"

#include <cstring>

#include "grader/worker/backend.hpp"

namespace harness {
namespace {

constexpr std::size_t host_guard_bytes = 256;

bool is_pageable(const Allocation& allocation) {
  return allocation.on_host && !allocation.is_pinned;
}

std::size_t guard_size(const Allocation& allocation) {
  return is_pageable(allocation) ? host_guard_bytes : backend::guard_bytes();
}

cudaError_t allocate(const Allocation& allocation, void** start) {
  const std::size_t bytes = allocation.content.size() + 2 * guard_size(allocation);
  if (!allocation.on_host) return cudaMalloc(start, bytes);
  if (allocation.is_pinned) return cudaMallocHost(start, bytes);
  *start = backend::allocate_on_host(bytes, host_guard_bytes);
  return *start != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
}

}  // namespace

PlacedMemory::~PlacedMemory() {
  for (std::size_t index = 0; index < starts_.size(); ++index) {
    if (request_.allocations[index].is_pinned) {
      cudaFreeHost(starts_[index]);
    } else if (request_.allocations[index].on_host) {
      backend::free_on_host(starts_[index]);
    } else {
      cudaFree(starts_[index]);
    }
  }
}

cudaError_t PlacedMemory::place(Outputs outputs) {
  for (const Allocation& allocation : request_.allocations) {
    void* start = nullptr;
    if (const cudaError_t error = allocate(allocation, &start)) return error;
    starts_.push_back(static_cast<char*>(start));
    if (!is_pageable(allocation)) backend::name(start, allocation);
  }
  for (int index = 0; index < std::ssize(starts_); ++index) {
    const Allocation& allocation = request_.allocations[index];
    std::string content = allocation.content;
    if (allocation.is_garbage && outputs == Outputs::left_unset) continue;
    toggle_addresses(index, content);
    const std::string whole = guard_band(index) + content + guard_band(index);
    if (const cudaError_t error = backend::copy(allocation, starts_[index], whole.data(),
                                                whole.size(), cudaMemcpyHostToDevice)) {
      return error;
    }
    if (allocation.is_garbage && !allocation.on_host) backend::mark_unset(starts_[index]);
  }
  // The answer may use a stream that does not wait for these copies.
  return cudaDeviceSynchronize();
}

std::uint64_t PlacedMemory::address(int allocation) const {
  if (allocation == no_allocation) return 0;
  return reinterpret_cast<std::uint64_t>(starts_[allocation]) +
         guard_size(request_.allocations[allocation]);
}

cudaError_t PlacedMemory::collect(std::string& reply) const {
  for (int index = 0; index < std::ssize(starts_); ++index) {
    const Allocation& allocation = request_.allocations[index];
    const std::string guard = guard_band(index);
    std::string whole(allocation.content.size() + 2 * guard.size(), '\0');
    if (const cudaError_t error = backend::copy(allocation, whole.data(), starts_[index],
                                                whole.size(), cudaMemcpyDeviceToHost)) {
      return error;
    }
    std::string content = whole.substr(guard.size(), allocation.content.size());
    toggle_addresses(index, content);
    reply += whole.starts_with(guard) && whole.ends_with(guard) ? '\0' : '\1';
    reply += content;
  }
  return cudaSuccess;
}

// Bands differ from each other, so that copying one over another shows. As floats they are large
// but finite, so that a sum of two differs from both.
std::string PlacedMemory::guard_band(int allocation) const {
  std::string band;
  band.assign(guard_size(request_.allocations[allocation]),
              static_cast<char>(0x61 + allocation % 23));
  return band;
}

// XOR turns a table of zeros into its addresses, and an unchanged table back into zeros.
void PlacedMemory::toggle_addresses(int allocation, std::string& content) const {
  char* entry = content.data();
  for (const int target : request_.allocations[allocation].targets) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, entry, sizeof bits);
    bits ^= address(target);
    std::memcpy(entry, &bits, sizeof bits);
    entry += sizeof bits;
  }
}

}  // namespace harness
