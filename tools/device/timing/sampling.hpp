/// @file
/// Chooses blocks of a launch and runs them, leaving no trace on the device.
#pragma once

#include <optional>

#include "timing/recorder.hpp"

namespace sim::timing {

/// Nothing if a block stopped the kernel. The recorder must be subscribed to the plan's device.
std::optional<Sample> take_sample(const GridPlan& plan, Recorder& recorder);

}  // namespace sim::timing
