/// @file
/// From a sample of a launch to its counts and its time. See docs/profile.md for the method.
#pragma once

#include "engine/grid.hpp"
#include "report/estimate.hpp"
#include "timing/rates.hpp"
#include "timing/trace.hpp"

namespace sim::timing {

/// @param rates null if only the counts are wanted
Estimate estimate_launch(const GridPlan& plan, const MachineCode& code, const PtxLines& lines,
                         const Sample& sample, const Rates* rates);

}  // namespace sim::timing
