#include "bench/entrants.hpp"

#include <filesystem>

#include "grader/wrong_answer.hpp"
#include "report/render.hpp"
#include "support/files.hpp"
#include "support/starter.hpp"

namespace harness {

void Entrant::reject(sim::Finding finding) {
  if (finding.where.file.empty()) finding.where = {contender.name, 0};
  contender.message = sim::render(finding, std::filesystem::current_path());
  if (finding.kind == "unsupported") {
    contender.status = support::Status::unsupported;
  } else if (module.problem) {
    contender.status = support::Status::compile_error;
  } else {
    contender.status =
        is_untouched_starter ? support::Status::not_started : support::Status::failed;
  }
}

void compile_entrant(const Manifest& manifest, compile::Job job, Entrant& entrant) {
  entrant.contender.name = job.file;
  if (job.file.ends_with(".patch")) {
    job.file = write_patched_solution(parse_hunks(support::read_needed_file(job.file)),
                                      manifest.exercise, entrant.scratch);
  }
  entrant.module = compile::compile_answer(manifest, job, entrant.scratch);
  if (entrant.module.problem) return entrant.reject(*entrant.module.problem);
  entrant.is_untouched_starter =
      support::is_original_starter(manifest.exercise, support::read_needed_file(job.file));
}

std::list<Entrant> compile_entrants(const Manifest& manifest, const std::string& file,
                                    const std::string& gpu_architecture) {
  std::list<Entrant> entrants;
  const auto enter = [&](Role role, const std::string& source) {
    Entrant& entrant = entrants.emplace_back();
    entrant.contender.role = role;
    compile_entrant(manifest, {.file = source, .gpu_architecture = gpu_architecture}, entrant);
  };
  const std::filesystem::path& solution = manifest.exercise.solution;
  if (file != solution) enter(Role::answer, file);
  if (file == solution || std::filesystem::exists(solution)) enter(Role::solution, solution);
  return entrants;
}

}  // namespace harness
