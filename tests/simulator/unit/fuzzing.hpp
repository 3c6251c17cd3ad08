// What the tests that feed the device random input share.
#pragma once

#include <cstdint>
#include <functional>
#include <iterator>
#include <random>

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  std::uint64_t below(std::uint64_t count) { return random_() % count; }
  bool one_in(std::uint64_t count) { return below(count) == 0; }
  template <class List>
  auto pick(const List& list) {
    return list[below(std::size(list))];
  }
  /// A number at which some limit or type ends, or one beside it.
  std::uint64_t awkward_number();

 private:
  std::mt19937_64 random_;
};

/// Runs `work` in a copy of this process, with limits on its memory and time. Returns the exit
/// status, or 128 plus the signal.
int status_in_child(const std::function<int()>& work);

/// Calls `round` with each of `count` seeds. For a longer search, WORKBOOK_FUZZ_SEEDS="FIRST COUNT"
/// gives others.
void for_each_seed(std::uint64_t count, const std::function<void(std::uint64_t)>& round);
