/// @file
/// Driving the CMake build.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "course/selection.hpp"
#include "course/workspace.hpp"
#include "support/file_lock.hpp"

namespace cli {

/// Waits until no other terminal is building, and says so if it has to.
support::FileLock lock_build(const Workspace& workspace,
                             const std::function<void(const std::string&)>& show = {});

/// Brings targets up to date, one terminal at a time, with the noise in the build folder's log.
/// @param what names them in the progress line: "the simulator"
/// @throws Error
void build_targets(const Workspace& workspace, const std::vector<std::string>& targets,
                   const std::string& what);

/// The same, with each progress line handed to `show`.
void build_targets(const Workspace& workspace, const std::vector<std::string>& targets,
                   const std::string& what, const std::function<void(const std::string&)>& show);

constexpr const char* gpu_worker_target = "workbook_worker_gpu";

void build_graders(const Workspace& workspace, const Selection& selection, bool for_gpu);

}  // namespace cli
