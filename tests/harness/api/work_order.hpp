/// @file
/// Questions about the order of a call's work, for budgets that must not depend on a clock.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "harness/api/measurement.hpp"

namespace harness {

using Steps = std::vector<sim::Step>;

/// For each step, whether a GPU must run it after, or before, the given one. That one counts too.
std::vector<bool> steps_after(const Steps& steps, std::size_t step);
std::vector<bool> steps_before(const Steps& steps, std::size_t step);

/// The work of one kind cut into equal parts, each named by the step that does it. Copies are
/// weighed by their bytes, and kernels by the bytes that they load and store. Empty if there is
/// no such work.
constexpr std::size_t work_parts = 64;
std::vector<std::size_t> parts_of(const Measurement& run, sim::Step::Kind kind);

/// "the upload on line 12".
std::string step_name(const sim::Step& step);

/// What makes one step wait for another, and how to mend that.
struct Serialiser {
  sim::SourceLine where;
  std::string advice;
};
/// @pre `second` is among the steps after `first`
Serialiser serialiser_of(const Steps& steps, std::size_t first, std::size_t second);

/// "75%".
std::string percent(double share);

/// The first copy to the host or, without one, the first wait, after which it can read managed
/// memory.
sim::SourceLine first_look_of_host(const Steps& steps);

}  // namespace harness
