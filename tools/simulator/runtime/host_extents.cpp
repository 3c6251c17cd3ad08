#include "runtime/host_extents.hpp"

#include <fmt/format.h>
#include <unwind.h>

#include <cstdlib>
#include <map>
#include <mutex>

#include "checks/wording.hpp"
#include "engine/addresses.hpp"
#include "runtime/runtime.hpp"

extern "C" {
void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t bytes);
void* __libc_realloc(void* block, std::size_t bytes);
void __libc_free(void* block);
}

namespace sim {
namespace {

/// The list of blocks must not itself go through the `malloc` that fills it.
template <class T>
struct UnlistedAllocator {
  using value_type = T;
  UnlistedAllocator() = default;
  template <class Other>
  UnlistedAllocator(const UnlistedAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(__libc_malloc(count * sizeof(T))); }
  void deallocate(T* block, std::size_t /*count*/) { __libc_free(block); }
  bool operator==(const UnlistedAllocator&) const = default;
};

using HeapBlocks = std::map<std::uint64_t, std::uint64_t, std::less<>,
                            UnlistedAllocator<std::pair<const std::uint64_t, std::uint64_t>>>;

// Recursive, because a crash in the middle of a call is reported by code that allocates.
std::recursive_mutex heap_mutex;

HeapBlocks& heap_blocks() {
  static auto* blocks = new (__libc_malloc(sizeof(HeapBlocks))) HeapBlocks;
  return *blocks;
}

[[maybe_unused]] void* listed(void* block, std::size_t bytes) {
  const std::lock_guard lock(heap_mutex);
  if (block != nullptr) heap_blocks()[address_of(block)] = bytes;
  return block;
}

[[maybe_unused]] void unlist(void* block) {
  const std::lock_guard lock(heap_mutex);
  const auto found = heap_blocks().find(address_of(block));
  if (found == heap_blocks().end()) return;
  auto after = std::next(found);
  while (after != heap_blocks().end() && after->first < found->first + found->second) ++after;
  heap_blocks().erase(found, after);
}

[[maybe_unused]] void refuse_host_free(void* block) {
  Runtime& runtime = Runtime::get();
  const std::lock_guard lock(runtime.mutex);
  runtime.launching_call = 0;
  Allocation* allocation = runtime.device.memory.near(address_of(block));
  runtime.report(
      "bad-free",
      {"CUDA memory given to free or delete",
       fmt::format("{} came from CUDA, and the host's allocator cannot take it back.",
                   allocation != nullptr
                       ? capitalised(words_for(runtime.context(), *allocation).name())
                       : "The pointer"),
       "Use cudaFree for cudaMalloc and cudaMallocManaged, and cudaFreeHost for cudaMallocHost."});
  runtime.stop();
}

}  // namespace

void list_inner_block(std::uint64_t address, std::uint64_t bytes) {
  const std::lock_guard lock(heap_mutex);
  if (room_on_heap(address) >= bytes) heap_blocks()[address] = bytes;
}

std::optional<std::uint64_t> room_on_heap(std::uint64_t address) {
  const std::lock_guard lock(heap_mutex);
  const auto after = heap_blocks().upper_bound(address);
  if (after == heap_blocks().begin()) return std::nullopt;
  const auto [start, bytes] = *std::prev(after);
  return address <= start + bytes ? std::optional(start + bytes - address) : std::nullopt;
}

std::optional<std::uint64_t> room_on_stack(std::uint64_t address) {
  struct Search {
    std::uint64_t address;
    std::optional<std::uint64_t> room;
  } search{address, std::nullopt};
  // A stack is a few megabytes above this frame at most, and the heap is nowhere near.
  constexpr std::uint64_t largest_stack = 1ULL << 30;
  if (address - address_of(__builtin_frame_address(0)) > largest_stack) return std::nullopt;
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* state) {
        auto& found = *static_cast<Search*>(state);
        const std::uint64_t end = _Unwind_GetCFA(frame);
        if (end <= found.address) return _URC_NO_REASON;
        found.room = end - found.address;
        return _URC_END_OF_STACK;
      },
      &search);
  return search.room;
}

}  // namespace sim

#ifndef __SANITIZE_ADDRESS__  // It has its own malloc, and its own checks of copies.
extern "C" {

void* malloc(std::size_t bytes) noexcept { return sim::listed(__libc_malloc(bytes), bytes); }

void* calloc(std::size_t count, std::size_t bytes) noexcept {
  return sim::listed(__libc_calloc(count, bytes), count * bytes);
}

void* realloc(void* block, std::size_t bytes) noexcept {
  sim::unlist(block);
  return sim::listed(__libc_realloc(block, bytes), bytes);
}

void free(void* block) noexcept {
  if (block == nullptr) return;
  if (sim::addresses::in_arena(sim::address_of(block))) sim::refuse_host_free(block);
  sim::unlist(block);
  __libc_free(block);
}
}
#endif
