#include "runtime/host_extents.hpp"

#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>

#include "runtime/arena.hpp"
#include "runtime/connection.hpp"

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

std::recursive_mutex heap_mutex;

HeapBlocks& heap_blocks() {
  static auto* blocks = new (__libc_malloc(sizeof(HeapBlocks))) HeapBlocks;
  return *blocks;
}

void* listed(void* block, std::size_t bytes) {
  const std::lock_guard lock(heap_mutex);
  if (block != nullptr) heap_blocks()[address_of(block)] = bytes;
  return block;
}

void unlist(void* block) {
  const std::lock_guard lock(heap_mutex);
  const auto found = heap_blocks().find(address_of(block));
  if (found == heap_blocks().end()) return;
  auto after = std::next(found);
  while (after != heap_blocks().end() && after->first < found->first + found->second) ++after;
  heap_blocks().erase(found, after);
}

std::optional<std::uint64_t> room_on_heap(std::uint64_t address) {
  const std::lock_guard lock(heap_mutex);
  const auto after = heap_blocks().upper_bound(address);
  if (after == heap_blocks().begin()) return std::nullopt;
  const auto [start, bytes] = *std::prev(after);
  return address <= start + bytes ? std::optional(start + bytes - address) : std::nullopt;
}

std::optional<Room> room_on_stack(std::uint64_t address) {
  struct Search {
    std::uint64_t address;
    std::uint64_t instruction = 0;
    std::optional<Room> room = {};
  } search{address};
  // A stack is a few megabytes above this frame at most, and the heap is nowhere near.
  constexpr std::uint64_t largest_stack = 1ULL << 30;
  if (address - address_of(__builtin_frame_address(0)) > largest_stack) return std::nullopt;
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* state) {
        auto& found = *static_cast<Search*>(state);
        // This is where the frame of the function that it called ends.
        const std::uint64_t end = _Unwind_GetCFA(frame);
        if (end <= found.address) {
          found.instruction = _Unwind_GetIP(frame) - 1;
          return _URC_NO_REASON;
        }
        found.room = {Room::Kind::stack_frame, end - found.address, found.instruction};
        return _URC_END_OF_STACK;
      },
      &search);
  return search.room;
}

bool is_mapped(std::uint64_t address, std::uint64_t bytes) {
  const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  const std::uint64_t start = address / page * page;
  return address + bytes >= address &&
         msync(pointer_to(start), address + bytes - start, MS_ASYNC) == 0;
}

}  // namespace

Room room_at(std::uint64_t address, std::uint64_t wanted_bytes) {
  if (const auto room = room_on_heap(address)) return {Room::Kind::heap_block, *room};
  if (const auto room = room_on_stack(address)) return *room;
  return is_mapped(address, wanted_bytes) ? Room{Room::Kind::mapped, wanted_bytes} : Room{};
}

void list_inner_block(std::uint64_t address, std::uint64_t bytes) {
  const std::lock_guard lock(heap_mutex);
  heap_blocks()[address] = bytes;
}

}  // namespace sim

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
  if (sim::in_arena(sim::address_of(block))) SIM_SEND(host_freed_cuda_memory)(block);
  sim::unlist(block);
  __libc_free(block);
}
}
