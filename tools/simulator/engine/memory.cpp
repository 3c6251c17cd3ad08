#include "engine/memory.hpp"

#include <algorithm>
#include <new>

#include "engine/addresses.hpp"

namespace sim {
namespace {

constexpr std::uint64_t granule_bytes = 1ULL << 22;
constexpr std::uint64_t largest_poisoned = 64ULL << 20;
// A multiple of every page size in use, since host-visible allocations are mapped.
constexpr std::uint64_t placement_step = 1ULL << 16;

}  // namespace

Allocation* Memory::allocate(std::uint64_t bytes, Origin origin) {
  if (bytes > available()) return nullptr;
  // An index that is wrong by a whole array, or by a power of two, must not land in a neighbour.
  const std::uint64_t margin = granule_bytes / 4 + (2 * bytes / placement_step) * placement_step;
  const std::uint64_t skew = allocations_.size() * 7 % 13 * placement_step;
  const std::uint64_t granules = (2 * margin + skew + bytes) / granule_bytes + 1;
  const std::uint64_t start = addresses::arena_start + granules_.size() * granule_bytes;
  if (start + granules * granule_bytes > addresses::arena_end) return nullptr;

  Allocation allocation;
  allocation.address = start + margin + skew;
  allocation.bytes = bytes;
  allocation.origin = origin;
  try {
    allocation.pages = allocation.is_host_visible()
                           ? Pages(std::max<std::uint64_t>(bytes, 1), allocation.address)
                           : Pages(bytes);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
  allocation.data = allocation.pages.as();
  const bool is_variable = origin == Origin::variable || origin == Origin::managed_variable;
  allocation.is_poisoned = !is_variable && bytes <= largest_poisoned;
  if (allocation.is_poisoned) {
    allocation.pages.expect_dense_use();
    fill_with_poison(allocation.data, bytes);
  }
  used_ += bytes;
  Allocation* placed = &allocations_.emplace_back(std::move(allocation));
  granules_.insert(granules_.end(), granules, placed);
  return placed;
}

Allocation& Memory::adopt_host_memory(void* data, std::uint64_t bytes) {
  Allocation& allocation = allocations_.emplace_back();
  allocation.address = reinterpret_cast<std::uint64_t>(data);
  allocation.data = static_cast<std::uint8_t*>(data);
  allocation.bytes = bytes;
  allocation.origin = Origin::registered;
  adopted_[allocation.address] = &allocation;
  return allocation;
}

void Memory::free(Allocation& allocation) {
  if (allocation.origin == Origin::registered) {
    adopted_.erase(allocation.address);
  } else {
    used_ -= allocation.bytes;
  }
  allocation.is_freed = true;
  allocation.pages = Pages();
  allocation.data = nullptr;
  allocation.detach_all();
}

Allocation* Memory::near(std::uint64_t address) const {
  const std::uint64_t granule = (address - addresses::arena_start) / granule_bytes;
  if (granule < granules_.size()) return granules_[granule];
  auto after = adopted_.upper_bound(address);
  if (after == adopted_.begin()) return nullptr;
  Allocation* adopted = (--after)->second;
  return adopted->holds(address, 1) ? adopted : nullptr;
}

}  // namespace sim
