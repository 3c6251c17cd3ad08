#include "course/instructor_packages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/files.hpp"
#include "support/text.hpp"

namespace cli {

bool has_instructor_sources(const Workspace& workspace) {
  std::error_code ignored;
  return fs::is_directory(workspace.manifest.root / "tools/instructor", ignored);
}

std::string advice_on_instructor_packages(const Workspace& workspace) {
  const std::vector<std::string> missing = support::split_lines(
      support::read_file(workspace.build_folder / "instructor_missing.txt").value_or(""));
  if (missing.empty()) return "";
  return fmt::format(
      "CMake did not find {}.\n"
      "`{} grade --help` gets what is lacking, or says how to. With plain CMake, install\n"
      "libarchive-dev and libyaml-cpp-dev (dnf: libarchive-devel and yaml-cpp-devel), then run\n"
      "cmake {}",
      fmt::join(missing, " or "), workspace.command,
      support::shell_word(support::shown_path(workspace.build_folder)));
}

}  // namespace cli
