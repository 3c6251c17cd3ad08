/// @file
/// Doing several things side by side.
#pragma once

#include <cstddef>
#include <functional>

namespace cli {

/// Calls `work(0)` to `work(count - 1)`, `jobs` at a time, and `report` for each in that order and
/// one at a time, as soon as it can. After an exception nothing new starts; it is thrown again
/// here. The simulators that the jobs start get equal shares of the cores.
void run_side_by_side(std::size_t count, int jobs, const std::function<void(std::size_t)>& work,
                      const std::function<void(std::size_t)>& report);

}  // namespace cli
