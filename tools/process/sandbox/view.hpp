/// @file
/// Which of the machine's files untrusted code may read.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "exercise/manifest.hpp"

namespace process {

using Paths = std::set<std::filesystem::path>;

struct Mount {
  const char* flag;  ///< Bubblewrap's.
  std::filesystem::path inside;
  std::filesystem::path outside = inside;  ///< Empty for `--tmpfs`.
};
using Mounts = std::vector<Mount>;

std::vector<std::string> bubblewrap_arguments(const Mounts& mounts);

/// The workbook's own files that an answer needs: the task, the headers that are meant for
/// students, the simulator and its worker.
Paths course_files(const harness::Manifest& manifest);

/// Shows the system and the toolchain, but not the checkout, the home
/// folder or WORKBOOK_SANDBOX_HIDE, even if those lie inside them.
Mounts system_view(const harness::Manifest& manifest);

/// `PATH` for confined programs.
std::string toolchain_path(const support::Toolchain& tools);

}  // namespace process
