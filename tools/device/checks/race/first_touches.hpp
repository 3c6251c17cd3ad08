/// @file
/// Which words of an allocation a launch has touched so far.
#pragma once

#include "engine/observer.hpp"

namespace sim {

class FirstTouches {
 public:
  explicit FirstTouches(std::uint64_t bytes);

  /// Returns the lanes that touch a word which no earlier access has touched in whole.
  Lanes note(const Access& access);

 private:
  struct Line {
    std::uint32_t launch;  ///< For which `words` holds.
    std::uint32_t words;
  };

  [[nodiscard]] bool has(std::uint32_t launch, std::uint64_t first, std::uint64_t end) const;
  void add(std::uint32_t launch, std::uint64_t first, std::uint64_t end);

  Pages lines_;
};

}  // namespace sim
