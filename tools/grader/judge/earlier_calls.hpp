/// @file
/// Tells when a failure comes from state that an earlier call left behind.
#pragma once

#include "grader/judge/judge.hpp"

namespace harness {

/// Tries a failed case as the first call of a new process, if an earlier call may be to blame.
/// If it then passes, rewrites the finding's cause and returns true.
bool blame_earlier_call(const Case& test, const Layout& layout, const Run& run, Runner& runner,
                        sim::Finding& finding);

}  // namespace harness
