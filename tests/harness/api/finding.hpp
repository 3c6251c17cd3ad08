/// @file
/// Findings that the harness makes itself.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "report/report.hpp"

namespace harness {

using Findings = std::vector<sim::Finding>;

/// A finding that blames no line.
inline sim::Finding make_finding(std::string kind, std::string title, std::string message,
                                 std::string cause) {
  sim::Finding finding;
  finding.kind = std::move(kind);
  finding.title = std::move(title);
  finding.message = std::move(message);
  finding.cause = std::move(cause);
  return finding;
}

inline bool has_kind(const Findings& findings, const std::string& kind) {
  for (const sim::Finding& finding : findings) {
    if (finding.kind == kind) return true;
  }
  return false;
}

}  // namespace harness
