/// @file
/// Host call stacks: cheap to take, and turned into lines only when a finding needs one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "engine/memory.hpp"
#include "engine/sites.hpp"

namespace sim {

class HostCalls {
 public:
  explicit HostCalls(Sites& sites);

  /// @param interrupted in a signal handler, the instruction that was about to run
  HostCall capture(std::uintptr_t interrupted = 0);
  /// The innermost line of the student's on that stack.
  Site site_of(HostCall call);
  /// The same for many calls, at the price of one.
  std::vector<Site> sites_of(const std::vector<HostCall>& calls);

  /// Calls that only set a test up are never blamed, and unwinding is most of their cost.
  bool is_between_scopes = false;

 private:
  using Stack = std::vector<std::uintptr_t>;

  void look_up(const Stack& stack);

  Sites& sites_;
  std::map<Stack, HostCall> numbers_;
  std::vector<const Stack*> stacks_{nullptr};
  std::map<std::uintptr_t, Site> sites_by_address_;
};

/// Whether the process has anything mapped at all these bytes.
bool is_host_memory(std::uint64_t address, std::uint64_t bytes);

}  // namespace sim
