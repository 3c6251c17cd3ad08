#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "bench/bench_json.hpp"
#include "bench/bench_text.hpp"
#include "bench/chart.hpp"
#include "check/faults.hpp"
#include "commands/commands.hpp"
#include "course/build.hpp"
#include "course/selection.hpp"
#include "course/solution.hpp"
#include "process/cores.hpp"
#include "process/process.hpp"
#include "profile/exercise_profile.hpp"
#include "profile/metrics.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "system/parallel.hpp"
#include "system/status_line.hpp"

namespace cli {
namespace {

bool machine_lacks_gpu(const Workspace& workspace) {
  build_targets(workspace, {gpu_worker_target}, "the GPU's worker");
  return process::run_captured({{workspace.manifest.toolchain.gpu_worker, "--probe"}}).status ==
         no_gpu_status;
}

/// All that have a benchmark. Counting so many would take minutes, so without a GPU it is only the
/// first of them that is not solved, or else the last.
Selection default_benchmarks(const Workspace& workspace) {
  Selection all;
  for (const support::Exercise& exercise : workspace.manifest.exercises) {
    if (has_benchmark(exercise)) all.push_back(&exercise);
  }
  if (all.empty()) throw support::Error("no exercise has a benchmark. Name one for its counts.");
  if (!machine_lacks_gpu(workspace)) return all;
  return {&first_to_work_on(all, load_progress(workspace.progress_file))};
}

Selection exercises_to_bench(const Workspace& workspace, const BenchOptions& options) {
  const std::vector<support::Exercise>& course = workspace.manifest.exercises;
  if (!options.names.empty()) return select_exercises(course, options.names);
  if (options.request.file.empty()) return default_benchmarks(workspace);
  return {&namesake_of(workspace, options.request.file, "bench")};
}

/// Fails now, and not after minutes of work.
fs::path results_folder(const Workspace& workspace, const BenchOptions& options) {
  const fs::path folder = options.folder.empty() ? workspace.progress_file.parent_path() / "bench"
                                                 : fs::absolute(options.folder).lexically_normal();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) errno = error.value();
  if (error || access(folder.c_str(), W_OK) != 0) throw support::cannot_write(folder);
  return folder;
}

struct Entry {
  const support::Exercise* exercise = nullptr;
  GradeRequest request;
  std::string step = {};
};

std::vector<Entry> entries_of(const Selection& selection, const GradeRequest& request,
                              bool has_steps) {
  std::vector<Entry> entries;
  for (const support::Exercise* exercise : selection) {
    for (const fs::path& step : has_steps ? steps_of(*exercise) : std::vector<fs::path>())
      entries.push_back({exercise, {.file = step, .seed = {}, .only_case = {}}, step.stem()});
    entries.push_back({exercise, request});
  }
  if (has_steps && entries.size() == selection.size())
    throw support::Error("none of these exercises has a folder steps/. Leave out --steps.");
  return entries;
}

std::vector<BenchResult> bench_all(const std::vector<Entry>& entries) {
  StatusLine status;
  const auto show_progress = [&](std::size_t done) {
    if (done == entries.size()) return;
    status.show(fmt::format("Measuring {} ({} of {})", entries[done].exercise->name, done + 1,
                            entries.size()));
  };
  show_progress(0);
  std::vector<BenchResult> results(entries.size());
  // Graders compile side by side, and take turns at the GPU.
  run_side_by_side(
      entries.size(), process::usable_cores(),
      [&](std::size_t n) {
        results[n] = bench(*entries[n].exercise, entries[n].request);
        results[n].step = entries[n].step;
      },
      [&](std::size_t n) { show_progress(n + 1); });
  return results;
}

/// The model's times beside those that were measured, on a card that it knows.
std::string estimates_text(const Workspace& workspace, const Entry& entry,
                           const BenchResult& result) {
  const auto& [exercise, request, step] = entry;
  const auto* card = std::ranges::find_if(sim::cards, [&](const sim::Card& each) {
    return result.gpu && result.gpu->name == each.measured_device;
  });
  if (card == sim::cards.end() || result.exit() != Exit::ok || !step.empty()) return "";
  std::string text;
  try {
    for (const ProfiledRun& run :
         profile_exercise(workspace, *exercise, request, *card).profiled.runs) {
      const auto size = std::ranges::find(result.sizes, run.size, &TimedSize::label);
      if (size == result.sizes.end()) continue;
      if (const std::optional<Figures> figures = size->figures(result.contenders.front().role)) {
        text +=
            fmt::format("{} at {}: {} measured, and {} estimated.\n", exercise->name, run.size,
                        shown_time(figures->seconds.median * 1e6), shown_time(run.microseconds));
      }
    }
  } catch (const support::Error& error) {
    warn(error.what());
  }
  return text;
}

/// Returns a line that says where they are. A run without times leaves an earlier run's alone.
std::string save_results(const std::vector<BenchResult>& results, const fs::path& folder) {
  const std::string card = card_of(results);
  const fs::path data = folder / (card.empty() ? "counts.json" : "bench.json");
  support::replace_file(data, bench_results_json(results));
  if (card.empty()) return fmt::format("Wrote {}\n", support::shown_path(data));
  const fs::path chart = folder / "bench.svg";
  support::replace_file(chart, chart_svg(panels_of(results), card));
  return fmt::format("Wrote {} and {}\n", support::shown_path(data), support::shown_path(chart));
}

}  // namespace

Exit bench_command(const Workspace& workspace, const BenchOptions& options) {
  GradeRequest request = options.request;
  if (!request.file.empty()) request.file = existing_source(request.file);
  const Selection selection = exercises_to_bench(workspace, options);
  if (!request.file.empty() && selection.size() > 1) {
    throw support::Error("--file answers one exercise. Name just that one.");
  }
  const fs::path folder = results_folder(workspace, options);
  if (request.solution) require_solutions(selection);
  const std::vector<Entry> entries = entries_of(selection, request, options.has_steps);
  build_graders(workspace, selection, /*for_gpu=*/true);

  const std::vector<BenchResult> results = bench_all(entries);
  fmt::print("{}",
             options.json ? bench_results_json(results) : bench_text(results, workspace.command));
  std::fflush(stdout);
  if (!options.json) {
    std::vector<std::string> estimates(results.size());
    run_side_by_side(
        results.size(), process::usable_cores(),
        [&](std::size_t n) { estimates[n] = estimates_text(workspace, entries[n], results[n]); },
        [&](std::size_t n) {
          fmt::print("{}{}", n == 0 && !card_of(results).empty() ? "\n" : "", estimates[n]);
        });
    if (results[0].not_timed == "no-gpu" && has_benchmark(*selection[0]))
      fmt::print("\nFor an estimate of the time, run: {} profile {}\n", workspace.command,
                 selection[0]->name);
  }
  Faults faults;
  for (const BenchResult& result : results) {
    if (!result.fault.empty()) faults[result.fault].push_back(result.exercise);
  }
  warn_of_faults(faults, "measure");
  if (std::ranges::any_of(results, [](const BenchResult& each) { return each.fault.empty(); })) {
    const std::string saved = save_results(results, folder);
    if (!options.json) fmt::print("\n{}", saved);
  }

  Exit worst = Exit::ok;
  for (const BenchResult& result : results) worst = std::max(worst, result.exit());
  return worst;
}

}  // namespace cli
