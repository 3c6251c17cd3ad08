#include "ptx/debug_info.hpp"

#include <algorithm>

namespace sim::ptx {

SourceVariables read_source_variables(const Module& module) {
  const auto abbreviations = module.sections.find(".debug_abbrev");
  const auto info = module.sections.find(".debug_info");
  if (abbreviations == module.sections.end() || info == module.sections.end()) return {};
  const std::vector<Relocation>& relocations = info->second.relocations;
  SourceVariables found;
  for (PlacedVariable& placed :
       read_dwarf_variables({abbreviations->second.bytes, info->second.bytes})) {
    const auto symbol =
        std::ranges::lower_bound(relocations, placed.address_at, {}, &Relocation::offset);
    if (!placed.is_in_frame && symbol != relocations.end() && symbol->offset == placed.address_at)
      found[symbol->symbol].push_back(std::move(placed.variable));
  }
  return found;
}

}  // namespace sim::ptx
