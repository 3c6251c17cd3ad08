#include "course/workspace.hpp"

#include <cstdlib>

#include "system/text.hpp"

namespace cli {
namespace {

std::string variable_or(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

}  // namespace

Workspace open_workspace() {
  Workspace workspace;
  workspace.build_folder = WORKBOOK_BUILD_FOLDER;
  workspace.cmake = WORKBOOK_CMAKE;
  workspace.ctest = WORKBOOK_CTEST;
  workspace.manifest =
      read_manifest(variable_or("WORKBOOK_MANIFEST", workspace.build_folder / "manifest.json"));
  workspace.progress_file = fs::absolute(
      variable_or("WORKBOOK_PROGRESS", workspace.manifest.root / ".workbook/progress.json"));
  const std::string launcher = shown_path(workspace.manifest.root / "workbook");
  workspace.command = launcher == "workbook" ? "./workbook" : shell_word(launcher);
  return workspace;
}

}  // namespace cli
