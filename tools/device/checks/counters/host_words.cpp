#include "checks/counters/host_words.hpp"

#include <algorithm>
#include <cstring>

namespace sim {
namespace {

constexpr std::uint64_t host_word_bytes = sizeof(std::uint32_t);
constexpr std::size_t most_sampled_words = 64;

}  // namespace

HostWords::HostWords(const Allocation& allocation)
    : allocation_(allocation),
      left_by_device_(allocation.bytes + 1),
      has_seen_atomic_(allocation.bytes / host_word_bytes + 1) {}

void HostWords::start_afresh() {
  std::memcpy(left_by_device_.as(), allocation_.data, allocation_.bytes);
  sample_.clear();
  first_load_ = no_site;
}

void HostWords::note(const Access& access) {
  for (const unsigned lane : EachLane{access.lanes}) {
    const std::uint64_t offset = access.offsets[lane];
    if (access.kind() == AccessKind::store) {
      for (unsigned at = 0; at < access.bytes(); ++at)
        left_by_device_.as()[offset + at] = access.stored_byte(lane, at);
      continue;
    }
    for (unsigned at = 0; at < access.bytes(); at += host_word_bytes) {
      if (access.kind() != AccessKind::load) {
        has_seen_atomic_.as<bool>()[(offset + at) / host_word_bytes] = true;
      } else if (access.bytes() >= host_word_bytes) {
        note_load(access, offset + at);
      }
    }
  }
}

void HostWords::note(const Transfer& copy) {
  std::memcpy(left_by_device_.as() + copy.to_offset, copy.from->data + copy.from_offset,
              copy.bytes);
}

void HostWords::note_load(const Access& access, std::uint64_t offset) {
  const std::uint64_t index = offset / host_word_bytes;
  if (sample_.size() == most_sampled_words || has_seen_atomic_.as<bool>()[index]) return;
  std::uint32_t word = 0;
  std::memcpy(&word, allocation_.data + offset, sizeof word);
  if (word == left_by_device_.as<std::uint32_t>()[index]) return;
  if (sample_.empty()) first_load_ = access.site();
  if (std::ranges::find(sample_, word) == sample_.end()) sample_.push_back(word);
}

HostWords* host_words_of(Allocation& allocation) {
  // The program may have given registered memory back to the system without telling us.
  if (!allocation.is_host_visible() || allocation.origin == Origin::registered ||
      allocation.is_freed) {
    return nullptr;
  }
  return &allocation.attached<HostWords>(allocation);
}

}  // namespace sim
