/// @file
/// Tells which words of managed or pinned memory kernels got from the host. Host code stores there
/// with no call to observe, so they are the words that differ from what the device last left.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/observer.hpp"

namespace sim {

class HostWords {
 public:
  explicit HostWords(const Allocation& allocation);

  /// Whatever the allocation holds now does not count as the host's.
  void start_afresh();
  void note(const Access& access);
  /// A copy into this allocation from another, before it is made.
  void note(const Transfer& copy);

  [[nodiscard]] const std::vector<std::uint32_t>& sample() const { return sample_; }
  [[nodiscard]] Site first_load() const { return first_load_; }

 private:
  void note_load(const Access& access, std::uint64_t offset);

  const Allocation& allocation_;
  Pages left_by_device_;
  Pages has_seen_atomic_;  ///< A flag for each word. An atomic's result is not known beforehand.
  std::vector<std::uint32_t> sample_;
  Site first_load_ = no_site;
};

/// Null for memory that is not watched.
HostWords* host_words_of(Allocation& allocation);

}  // namespace sim
