#include "grader/worker/placed_memory.hpp"

#include <algorithm>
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
  const std::size_t bytes = allocation.bytes + 2 * guard_size(allocation);
  if (!allocation.on_host) return cudaMalloc(start, bytes);
  if (allocation.is_managed) return cudaMallocManaged(start, bytes, cudaMemAttachGlobal);
  if (allocation.is_pinned) return cudaMallocHost(start, bytes);
  *start = backend::allocate_on_host(bytes, host_guard_bytes);
  return *start != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
}

}  // namespace

PlacedMemory::~PlacedMemory() {
  while (released_ < starts_.size()) release_next();
}

void PlacedMemory::release_next() {
  const Allocation& allocation = request_.allocations[released_];
  char* start = starts_[released_++];
  if (!allocation.on_host || allocation.is_managed) {
    cudaFree(start);
  } else if (allocation.is_pinned) {
    cudaFreeHost(start);
  } else {
    backend::free_on_host(start);
  }
}

cudaError_t PlacedMemory::allocate_all() {
  for (const Allocation& allocation : request_.allocations) {
    void* start = nullptr;
    if (const cudaError_t error = allocate(allocation, &start)) return error;
    starts_.push_back(static_cast<char*>(start));
    if (!is_pageable(allocation)) backend::name(start, allocation);
  }
  return cudaSuccess;
}

cudaError_t PlacedMemory::write(int allocation, std::size_t offset,
                                const std::string& piece) const {
  if (piece.empty()) return cudaSuccess;
  return backend::copy(request_.allocations[allocation], starts_[allocation] + offset, piece.data(),
                       piece.size(), cudaMemcpyHostToDevice);
}

cudaError_t PlacedMemory::read(int allocation, std::size_t offset, std::string& piece) const {
  return backend::copy(request_.allocations[allocation], piece.data(), starts_[allocation] + offset,
                       piece.size(), cudaMemcpyDeviceToHost);
}

cudaError_t PlacedMemory::place(std::FILE* contents, Outputs outputs) {
  cudaError_t error = allocate_all();
  std::string piece;
  for (int index = 0; index < std::ssize(request_.allocations); ++index) {
    const Allocation& allocation = request_.allocations[index];
    if (allocation.filling && request_.is_sampled) continue;
    const bool is_wanted = !allocation.is_garbage || outputs == Outputs::poisoned;
    const std::string guard = guard_band(index);
    if (allocation.filling)
      piece = repeated(*allocation.filling, std::min(piece_bytes, allocation.bytes));
    for (std::size_t at = 0; at < allocation.bytes; at += piece_bytes) {
      piece.resize(std::min(piece_bytes, allocation.bytes - at));
      if (!allocation.filling && std::fread(piece.data(), piece.size(), 1, contents) != 1)
        return cudaErrorUnknown;
      if (error != cudaSuccess || !is_wanted) continue;
      toggle_addresses(index, at, piece);
      error = write(index, guard.size() + at, piece);
    }
    for (const std::size_t at : {std::size_t{0}, guard.size() + allocation.bytes}) {
      if (error == cudaSuccess) error = write(index, at, guard);
    }
    if (error == cudaSuccess && allocation.is_garbage && !allocation.on_host)
      backend::mark_unset(starts_[index]);
  }
  // The answer may use a stream that does not wait for these copies.
  return error != cudaSuccess ? error : cudaDeviceSynchronize();
}

std::uint64_t PlacedMemory::address(int allocation) const {
  if (allocation == no_allocation) return 0;
  return reinterpret_cast<std::uint64_t>(starts_[allocation]) +
         guard_size(request_.allocations[allocation]);
}

cudaError_t PlacedMemory::collect(std::FILE* reply, cudaError_t error) {
  if (request_.is_sampled) return error;
  std::string written_guards;
  std::string piece;
  for (int index = 0; index < std::ssize(request_.allocations); ++index) {
    const std::size_t bytes = request_.allocations[index].bytes;
    const std::string guard = guard_band(index);
    written_guards += '\0';
    for (std::size_t at = 0; at < bytes; at += piece_bytes) {
      // The bands travel with the first and the last piece, since each transfer is a round trip.
      const std::size_t before = at == 0 ? guard.size() : 0;
      const std::size_t after = at + piece_bytes >= bytes ? guard.size() : 0;
      piece.resize(before + std::min(piece_bytes, bytes - at) + after);
      if (error == cudaSuccess) error = read(index, guard.size() + at - before, piece);
      if ((before > 0 && !piece.starts_with(guard)) || (after > 0 && !piece.ends_with(guard)))
        written_guards.back() = '\1';
      piece.erase(piece.size() - after).erase(0, before);
      if (error == cudaSuccess) toggle_addresses(index, at, piece);
      std::fwrite(piece.data(), piece.size(), 1, reply);
    }
    // So that the grader's copy of a large case grows no faster than this one shrinks.
    if (error == cudaSuccess) release_next();
  }
  std::fwrite(written_guards.data(), written_guards.size(), 1, reply);
  return error;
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
void PlacedMemory::toggle_addresses(int allocation, std::size_t offset, std::string& piece) const {
  const std::vector<int>& targets = request_.allocations[allocation].targets;
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < piece.size() && !targets.empty(); at += sizeof bits) {
    std::memcpy(&bits, &piece[at], sizeof bits);
    bits ^= address(targets[(offset + at) / sizeof bits]);
    std::memcpy(&piece[at], &bits, sizeof bits);
  }
}

}  // namespace harness
