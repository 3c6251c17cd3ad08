#include "server/host_variables.hpp"

#include "server/elf_sections.hpp"

namespace sim {

const std::vector<ptx::PlacedVariable>& HostVariables::variables_of(const std::string& path) {
  const auto [entry, is_new] = by_path_.try_emplace(path);
  if (is_new) {
    ElfSections file(path);
    entry->second = ptx::read_dwarf_variables(
        {file.read(".debug_abbrev"), file.read(".debug_info"), file.read(".debug_str")});
  }
  return entry->second;
}

const HostVariables::Placement& HostVariables::placement_at(std::uint64_t address, bool is_frame) {
  if (const auto known = placements_.find(address); known != placements_.end())
    return known->second;
  Placement placement;
  if (const std::optional<Host::Object> object = host_.object_at(address)) {
    placement.base = object->base;
    const std::uint64_t at = address - object->base;
    for (const ptx::PlacedVariable& placed : variables_of(object->path)) {
      // What the linker has dropped is left at address 0.
      const std::uint64_t begin = is_frame ? placed.scope_begin : placed.address;
      const std::uint64_t end = is_frame ? placed.scope_end : begin + placed.variable.bytes;
      if (placed.is_in_frame == is_frame && begin != 0 && at >= begin && at < end)
        placement.variables.push_back(&placed);
    }
  }
  return placements_[address] = std::move(placement);
}

std::optional<HostVariables::Found> HostVariables::at(std::uint64_t address, const Room& room) {
  if (room.kind == Room::Kind::heap_block) return std::nullopt;
  const bool is_frame = room.kind == Room::Kind::stack_frame;
  const Placement& placement = placement_at(is_frame ? room.instruction : address, is_frame);
  std::optional<Found> found;
  for (const ptx::PlacedVariable* placed : placement.variables) {
    const std::uint64_t origin = is_frame ? address + room.bytes : placement.base + placed->address;
    const std::uint64_t offset = address - (origin + placed->variable.offset);
    if (offset >= placed->variable.bytes) continue;
    if (found) return std::nullopt;  // Two share the place, and either may be meant.
    found = {placed->variable, offset};
  }
  return found;
}

}  // namespace sim
