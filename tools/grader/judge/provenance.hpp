/// @file
/// Output that no kernel computed earns nothing.
#pragma once

#include <optional>

#include "grader/judge/layout.hpp"
#include "report/report.hpp"

namespace harness {

/// A `budget` finding if the report shows that the host or a copy, and not a kernel, made an output
/// that is right. The rules are in docs/harness.md.
std::optional<sim::Finding> check_provenance(const Call& call, const Layout& layout,
                                             const sim::Report& report, bool is_measured);

sim::Finding not_by_a_kernel(const std::string& measured, const std::string& budget);

}  // namespace harness
