/// @file
/// Compares what came back with what a case expects.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/judge/layout.hpp"
#include "harness/api/finding.hpp"

namespace harness {

/// Whether a cell holds what the simulator fills new memory with.
bool is_fresh_memory(std::string_view cell);

/// An `unwritten-output` or `wrong-value` finding, unless every cell is right.
/// @param before the cells on entry
std::optional<sim::Finding> compare_output(const Buffer& buffer, const std::string& before,
                                           const std::string& after);

/// Checks every buffer: outputs are right; inputs, tables and padding are unchanged.
/// @param contents of each allocation after the call
Findings compare_buffers(const Call& call, const Layout& layout,
                         const std::vector<std::string>& contents);

/// A `wrong-text` finding, unless `printed` is the expected lines in some order.
std::optional<sim::Finding> compare_printed(const std::vector<std::string>& expected,
                                            std::string_view printed);

}  // namespace harness
