/// @file
/// Marks for counting how often PTX runs, which tidying would otherwise hide.
#pragma once

#include <vector>

#include "engine/instruction.hpp"
#include "ptx/module.hpp"

namespace sim {

/// For each statement, whether it begins a stretch: code that lanes enter only at its start, and
/// leave only at its end.
std::vector<bool> stretch_starts(const ptx::Function& function);

/// It does nothing but tell `Observer::on_stretch`.
Instruction stretch_mark(int first_line, Site site);

}  // namespace sim
