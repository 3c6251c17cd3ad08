/// @file
/// Reading what the linker prints.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace compile {

struct UndefinedSymbol {
  std::string name;       ///< Demangled.
  sim::SourceLine where;  ///< Its first use, with line 0 unless that is in `source`.
};

/// Each symbol once.
std::vector<UndefinedSymbol> undefined_symbols(std::string_view output, const std::string& source);

}  // namespace compile
