#include <fmt/format.h>

#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/whole_course.hpp"
#include "process/process.hpp"
#include "support/files.hpp"
#include "system/browser_link.hpp"

namespace cli {

Exit docs_command(const Workspace& workspace, const DocsOptions& options) {
  const fs::path folder = fs::weakly_canonical(
      fs::absolute(options.folder.empty() ? workspace.progress_file.parent_path() / "book"
                                          : fs::path(options.folder)));
  if (const auto lack = support::read_file(workspace.build_folder / "book_missing.txt")) {
    // It may have been installed since CMake looked.
    const support::FileLock lock = lock_build(workspace);
    process::run_captured({{workspace.cmake, workspace.build_folder}});
    if (fs::exists(workspace.build_folder / "book_missing.txt")) throw support::Error(*lack);
  }
  build_targets(workspace, {"workbook_book"}, "the book");
  const WholeCourse course(workspace);
  const int status = process::run_attached({{workspace.build_folder / "workbook-book",
                                             course.workspace().manifest.file, folder}})
                         .status;
  if (status > static_cast<int>(Exit::code_problem)) return Exit::tool_problem;
  const fs::path front_page = folder / "index.html";
  fmt::print("The book is {}. Open it in a browser:\n  {}\n", support::shown_path(front_page),
             browser_link(front_page));
  return static_cast<Exit>(status);
}

}  // namespace cli
