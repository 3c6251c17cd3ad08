#include "server/input_swap.hpp"

#include <algorithm>
#include <cstring>

namespace sim {

void InputSwap::on_access(const Access& access) {
  if (access.kind() != AccessKind::load) return;
  access.for_each_range([&](std::uint64_t offset, unsigned bytes) {
    std::uint32_t word = 0;
    for (std::uint64_t at = offset / sizeof word * sizeof word;
         at < offset + bytes && at + sizeof word <= access.region.bytes; at += sizeof word) {
      std::memcpy(&word, access.region.data + at, sizeof word);
      const auto pair = std::ranges::find(pairs_, word, &Pairs::value_type::first);
      if (pair != pairs_.end()) std::memcpy(access.region.data + at, &pair->second, sizeof word);
    }
  });
}

}  // namespace sim
