/// @file
/// The names, types and extents of variables, from the DWARF that `nvcc -G` writes into PTX.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "ptx/dwarf.hpp"
#include "ptx/module.hpp"

namespace sim::ptx {

using SourceVariables = std::map<std::string_view, std::vector<SourceVariable>>;

/// By PTX symbol. Missing or damaged debug information gives fewer variables, never an error.
SourceVariables read_source_variables(const Module& module);

}  // namespace sim::ptx
