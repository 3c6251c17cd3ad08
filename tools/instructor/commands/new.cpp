#include "commands/verbs.hpp"
#include "course/own_chapters.hpp"
#include "scaffold/scaffold.hpp"

namespace instructor {
namespace {

struct NewOrRefresh : NewOptions {
  bool refresh = false;
};

cli::Exit new_or_refresh(const cli::Workspace& workspace, const NewOrRefresh& options) {
  if (!options.refresh) return new_command(workspace, options);
  return refresh_command(with_own_chapters(workspace, {options.folder}), options.place);
}

}  // namespace

void add_new(CLI::App& app, cli::Action& action) {
  auto [command, options] =
      cli::add_command<NewOrRefresh>(app, action, "new", "Start a new exercise", new_or_refresh);
  cli::add_text(command, "exercise", options.place, "CHAPTER/EXERCISE",
                "Such as 02/row_sums, or 40-sorting/merge_pairs for a new chapter")
      ->required();
  cli::add_text(command, "--in", options.folder, "DIR",
                "A folder of your own course (default: the workbook)");
  CLI::Option* refresh =
      command.add_flag("--refresh", options.refresh,
                       "Record the edited starter as the original, which `reset` brings back");
  cli::add_text(command, "--title", options.title, "T", "What `list` shows (default: the name)")
      ->excludes(refresh);
  cli::add_number(command, "--points", options.points, 0, 1000, "Its points (default: 10)")
      ->excludes(refresh);
}

}  // namespace instructor
