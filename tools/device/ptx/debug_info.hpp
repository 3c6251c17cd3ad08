/// @file
/// The names, types and extents of variables, from the DWARF that `nvcc -G` writes into PTX.
///
/// DWARF libraries read object files, whereas this DWARF is assembler text whose addresses are
/// still symbols. Only the few entries that describe variables are read.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/module.hpp"

namespace sim::ptx {

struct SourceVariable {
  std::string name;
  std::uint64_t offset = 0;  ///< From its symbol: a function's locals share one.
  std::uint64_t bytes = 0;   ///< 0 if unknown.
  std::string element_type;  ///< What is left when array bounds are taken off.
  std::uint64_t element_bytes = 0;
  std::vector<std::uint64_t> sides = {};  ///< Outermost first; 0 where unknown.
};

using SourceVariables = std::map<std::string_view, std::vector<SourceVariable>>;

/// By PTX symbol. Missing or damaged debug information gives fewer variables, never an error.
SourceVariables read_source_variables(const Module& module);

}  // namespace sim::ptx
