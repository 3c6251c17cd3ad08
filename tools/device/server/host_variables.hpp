/// @file
/// The host program's local and static variables, from its debug information.
#pragma once

#include <map>
#include <optional>

#include "engine/host.hpp"
#include "ptx/dwarf.hpp"
#include "runtime/protocol.hpp"

namespace sim {

class HostVariables {
 public:
  struct Found {
    ptx::SourceVariable variable;
    std::uint64_t offset = 0;  ///< Of the address, within it.
  };

  explicit HostVariables(Host& host) : host_(host) {}

  /// The variable that holds `address`, if one is known to. @param room what the host says of it
  std::optional<Found> at(std::uint64_t address, const Room& room);

 private:
  struct Placement {
    std::uint64_t base = 0;
    std::vector<const ptx::PlacedVariable*> variables;
  };

  const std::vector<ptx::PlacedVariable>& variables_of(const std::string& path);
  /// The variables of the frame that is at this instruction, or those at this static address.
  const Placement& placement_at(std::uint64_t address, bool is_frame);

  Host& host_;
  std::map<std::string, std::vector<ptx::PlacedVariable>> by_path_;
  std::map<std::uint64_t, Placement> placements_;
};

}  // namespace sim
