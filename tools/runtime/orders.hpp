/// @file
/// What the program does for its device: it alone can reach its memory and name its code.
#pragma once

#include <span>

#include "runtime/protocol.hpp"

namespace sim {

struct Batch {
  std::span<const char> orders;
  int file = -1;
};

/// Returns the last order.
Order obey_all_but_last(const Batch& batch);

/// Returns how many bytes it wrote to `answer`, which has room for `largest_piece`.
std::size_t answer_to(const Order& order, int file, char* answer);

}  // namespace sim
