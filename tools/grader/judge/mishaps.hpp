/// @file
/// Findings for calls that went wrong without the simulator saying why, as on a GPU.
#pragma once

#include <string>

#include "grader/worker/protocol.hpp"
#include "process/process.hpp"
#include "report/report.hpp"

namespace harness {

/// The worker hung, crashed or exited before the function returned.
sim::Finding early_end(const process::Ending& ending);

/// Throws if the error is the machine's, such as code built for another GPU.
sim::Finding cuda_error(ReplyEnd::Stage stage, const std::string& name, const std::string& text);

sim::Finding written_guard_band(const Allocation& allocation);
sim::Finding garbled_reply();

}  // namespace harness
