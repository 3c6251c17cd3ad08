/// @file
/// The variables that DWARF 2 to 4 describes, in PTX or in a host program.
///
/// DWARF libraries read object files, whereas the DWARF in PTX is assembler text whose addresses
/// are still symbols. Only the few entries that describe variables are read.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace sim::ptx {

struct SourceVariable {
  std::string name;
  std::uint64_t offset = 0;  ///< From its symbol: a function's locals share one.
  std::uint64_t bytes = 0;   ///< 0 if unknown.
  std::string element_type;  ///< What is left when array bounds are taken off.
  std::uint64_t element_bytes = 0;
  std::vector<std::uint64_t> sides = {};  ///< Outermost first; 0 where unknown.
};

/// One that lies at an address, or in a stack frame. Others are in registers or behind pointers.
struct PlacedVariable {
  SourceVariable variable;
  bool is_in_frame = false;  ///< Its `offset` is then from the frame's end.
  std::uint64_t address = 0;
  std::size_t address_at = 0;  ///< Where `.debug_info` has that address.
  /// The instructions of the block that declares it.
  std::uint64_t scope_begin = 0;
  std::uint64_t scope_end = 0;
};

struct DwarfSections {
  std::span<const std::uint8_t> abbreviations;
  std::span<const std::uint8_t> info;
  std::span<const std::uint8_t> strings = {};
};

/// Damage gives no variables, and never an error.
std::vector<PlacedVariable> read_dwarf_variables(const DwarfSections& sections);

}  // namespace sim::ptx
