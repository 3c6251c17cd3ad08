/// @file
/// Finds out by experiment whether an output's values come through the host.
///
/// The answer is called with other inputs, while its host code is shown what it saw of the device
/// in the call before. Whatever the host worked out then belongs to the old inputs, and whatever
/// kernels worked out belongs to the new ones. A host that only looks, as one does when debugging,
/// changes nothing.
///
/// With host buffers, the host has the inputs anyway. There it is the kernels that are given
/// others.
#pragma once

#include <optional>

#include "grader/judge/layout.hpp"
#include "grader/judge/runner.hpp"

namespace harness {

struct HostsPart {
  bool is_any = false;  ///< What the host reads from the device has a say in the output.
  std::optional<sim::Finding> finding = {};  ///< If it does the work that kernels should do.
};

/// @param report of a run of `layout` whose output was right
HostsPart find_hosts_part(const Call& call, const Layout& layout, const sim::Report& report,
                          Runner& runner, Random& random);

}  // namespace harness
