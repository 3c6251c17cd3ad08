#include "grading/setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "course/exercise_files.hpp"
#include "process/process.hpp"
#include "support/fingerprint.hpp"
#include "support/starter.hpp"
#include "support/text.hpp"
#include "system/files.hpp"

namespace instructor {
namespace {

// Editors' swap and backup files come and go, and must not cost a regrade.
bool is_source_name(const std::filesystem::path& file) {
  static const std::set<std::string> extensions = {".cpp", ".hpp",   ".h",  ".cuh",
                                                   ".map", ".cmake", ".txt"};
  return !file.filename().string().starts_with('.') && extensions.contains(file.extension());
}

void add_source_tree(const std::filesystem::path& folder, Files& files) {
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
    if (is_source_name(entry.path())) files.insert(entry.path());
  }
}

std::string digest_of_file(const std::filesystem::path& file) {
  return cli::digest(support::read_file(file).value_or(""));
}

std::string digest_of_sources(const Files& files) {
  std::string all;
  for (const std::filesystem::path& file : files)
    all += file.filename().string() + digest_of_file(file);
  return cli::digest(all);
}

std::string compiler_version(const std::string& program, const char* flag) {
  const process::Captured result = process::run_captured({{program, flag}, {{"LC_ALL", "C"}}});
  if (result.status != 0) {
    throw support::Error(fmt::format("{} does not start.\n{}Run `doctor` to see what is amiss.",
                                     program, support::quoted_tail(result.out, 5)));
  }
  return result.out;
}

}  // namespace

Facts shared_facts(const support::Manifest& manifest, const Confinement& confinement) {
  Files sources;
  for (const char* folder :
       {"tests/harness", "tools/compile", "tools/exercise", "tools/grader", "tools/process",
        "tools/device", "tools/report", "tools/runtime", "tools/support", "tools/cmake"}) {
    add_source_tree(manifest.root / folder, sources);
  }
  const support::Toolchain& tools = manifest.toolchain;
  return {{"the version of the workbook", digest_of_sources(sources)},
          {"the version of nvcc", cli::digest(compiler_version(tools.nvcc, "--version"))},
          {"the version of g++", compiler_version(tools.host_compiler, "-dumpfullversion")},
          {"--no-sandbox", confinement.kind}};
}

Facts exercise_facts(const ExerciseSettings& settings) {
  const support::Exercise& exercise = *settings.exercise;
  const Conditions& conditions = settings.conditions;
  return {{"the version of " + exercise.name,
           fmt::format("{} {} {}", digest_of_sources(files_behind_verdicts(exercise)),
                       exercise.architecture,
                       support::fingerprint(support::original_starter(exercise)))},
          {"the seed", cli::digest(std::to_string(conditions.seed))},
          {"the extra cases of " + exercise.name,
           fmt::format("{}", fmt::join(conditions.extra_cases, " "))},
          {"the memory limit of " + exercise.name,
           std::to_string(conditions.memory_mb.value_or(exercise.memory_mb))}};
}

Facts program_facts(const support::Toolchain& tools) {
  return {{"the worker", digest_of_file(tools.sim_worker)},
          {"the answers' host", digest_of_file(tools.sim_host)},
          {"the warden", digest_of_file(tools.warden)},
          {"the simulator", digest_of_file(tools.sim_library)}};
}

Facts program_facts(const support::Exercise& exercise) {
  return {{"the grader", digest_of_file(exercise.grader)}};
}

Files files_in_use(const support::Toolchain& tools, const support::Exercise& exercise) {
  Files files = files_behind_verdicts(exercise);
  files.insert(
      {tools.sim_worker, tools.sim_host, tools.warden, tools.sim_library, exercise.grader});
  return files;
}

}  // namespace instructor
