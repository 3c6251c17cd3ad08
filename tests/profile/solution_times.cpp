// Writes chapters/solution_times.tsv, against which a handout gives its medals.
#include <fmt/format.h>

#include "profile/exercise_profile.hpp"
#include "support/files.hpp"

int main() {
  const cli::Workspace workspace = cli::open_workspace();
  std::string table =
      "# Each solution's estimated microseconds on an H100. The target solution_times writes "
      "this.\n";
  cli::GradeRequest solution;
  solution.solution = true;
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    if (!cli::has_benchmark(exercise)) continue;
    for (const cli::ProfiledRun& run :
         cli::profile_exercise(workspace, exercise, solution, sim::cards.front()).profiled.runs)
      table += fmt::format("{}\t{}\t{:.0f}\n", exercise.name, run.size, run.microseconds);
  }
  support::write_file(workspace.manifest.root / "chapters/solution_times.tsv", table);
}
