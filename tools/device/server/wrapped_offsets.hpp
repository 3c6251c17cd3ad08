/// @file
/// Finds an unsigned offset in bytes that passes 2^32 in a sampled launch. Such an access stays
/// inside its buffer, so no other check can see it.
///
/// The sign is an instruction whose offset grows in a straight line with the block's number, and
/// then lies exactly a multiple of 2^32 below that line, where the line is still inside the buffer.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "engine/observer.hpp"

namespace sim {

struct WrappedOffset {
  const Allocation* buffer = nullptr;
  Site site = no_site;
  std::uint64_t block = 0;
  std::uint64_t expected = 0;
  std::uint64_t actual = 0;
};

class WrappedOffsets {
 public:
  void note(const Access& access);
  /// Ends a launch, and forgets it.
  std::optional<WrappedOffset> take_first();

 private:
  struct Course {
    const Instruction* instruction = nullptr;
    const Allocation* buffer = nullptr;
    Site site = no_site;
    std::map<std::uint64_t, std::uint64_t> offsets;  ///< Thread 0's first, by its block.
  };

  static std::optional<WrappedOffset> wrap_in(const Course& course);

  std::vector<Course> courses_;
};

}  // namespace sim
