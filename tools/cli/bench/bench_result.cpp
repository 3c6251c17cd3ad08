#include "bench/bench_result.hpp"

#include <algorithm>

#include "bench/bench_json.hpp"

namespace cli {

std::optional<Figures> TimedSize::figures(const std::string& role) const {
  const auto rate_of = [&](const std::string& wanted) -> std::optional<double> {
    const auto timing = std::ranges::find(timings, wanted, &Timing::role);
    if (timing == timings.end()) return std::nullopt;
    return timing->work / quartiles_of(timing->seconds).median;
  };
  const std::optional<double> rate = rate_of(role);
  if (!rate) return std::nullopt;
  const auto share_of = [&](const std::string& other) {
    const std::optional<double> others = rate_of(other);
    return others ? std::optional(*rate / *others) : std::nullopt;
  };
  return Figures{quartiles_of(std::ranges::find(timings, role, &Timing::role)->seconds), *rate,
                 share_of("library"), share_of("copy")};
}

Exit BenchResult::exit() const {
  if (!fault.empty()) return Exit::tool_problem;
  // The others are not the student's, so what goes wrong with them is our problem.
  const auto is_broken = [](const Contender& other) {
    return other.status != support::Status::passed && other.status != support::Status::unavailable;
  };
  if (std::any_of(contenders.begin() + 1, contenders.end(), is_broken)) return Exit::tool_problem;
  return static_cast<Exit>(exit_status(contenders.front().status));
}

std::vector<fs::path> steps_of(const support::Exercise& exercise) {
  std::vector<fs::path> steps;
  std::error_code absent;
  for (const fs::path& file :
       fs::directory_iterator(fs::path(exercise.task).replace_filename("steps"), absent)) {
    if (file.extension() == ".cu" || file.extension() == ".patch") steps.push_back(file);
  }
  std::ranges::sort(steps);
  return steps;
}

BenchResult bench(const support::Exercise& exercise, const GradeRequest& request) {
  const GraderRun run = ask_grader(exercise, request, {"--bench"});
  if (std::optional<BenchResult> result = read_bench_result(run.out)) return *result;
  return {exercise.name, run.fault(exercise)};
}

}  // namespace cli
