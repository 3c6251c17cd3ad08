#include "compile/compile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include "compile/diagnostics.hpp"
#include "compile/link.hpp"
#include "compile/module_cache.hpp"
#include "compile/nvcc_run.hpp"
#include "compile/tool_run.hpp"
#include "harness/api/finding.hpp"
#include "report/render.hpp"
#include "support/compiler_output.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/nvcc.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

constexpr const char* newest_simulated = "sm_80";

/// An error outside the student's file may be the toolchain's. If so, an empty file gets it too.
void require_working_toolchain(const Manifest& manifest, CompileJob job,
                               const support::TempFolder& scratch) {
  job.file = scratch.path("empty.cu");
  support::write_file(job.file, "\n");
  if (const std::optional<std::string> failure = run_nvcc(manifest, job, scratch)) {
    throw std::runtime_error(
        "nvcc cannot compile even an empty file. Mend the toolchain and run "
        "cmake again. It said:\n" +
        support::trimmed(*failure));
  }
}

/// Another return type or linkage, or __global__ on the function itself, is a compiler error.
bool conflicts_with_declaration(const sim::Finding& error, const std::string& function) {
  const std::string& message = error.message;
  return support::contains(sim::source_text(error.where), function + '(') &&
         (support::contains(message, "overload") || support::contains(message, "declar"));
}

sim::Finding missing_file(const Manifest& manifest, const std::string& file) {
  const std::string restore =
      fmt::format("Bring the starter back with: {} reset {}",
                  support::workbook_command(manifest.root), manifest.exercise.name);
  sim::Finding finding =
      make_finding("missing-file", "no such file", "There is nothing to grade.",
                   file == manifest.exercise.starter ? restore : "Check the file's name.");
  finding.where.file = file;
  return finding;
}

sim::Finding explain_failure(const Manifest& manifest, const CompileJob& job,
                             const std::string& failure, const support::TempFolder& scratch) {
  if (job.gpu_architecture.empty()) {
    if (auto finding = needs_newer_gpu(failure, job.file, job.sim_architecture)) return *finding;
  }
  sim::Finding error = first_error(failure, job.file);
  if (error.where.line == 0) require_working_toolchain(manifest, job, scratch);
  error.cause =
      advice_on_error(error, support::source_as_utf8(support::read_needed_file(job.file)));
  const Exercise& exercise = manifest.exercise;
  if (conflicts_with_declaration(error, exercise.name)) {
    // The student did not write the declaration that this would set them looking for.
    if (support::contains(error.message, "\"C\" linkage")) error.message = "changed signature";
    error.cause = "The function must be declared as: " +
                  declaration_of(exercise.name, support::read_needed_file(exercise.task));
  }
  return error;
}

/// One such error is enough, since it brings others that say nothing of architectures.
bool asks_for_sm_80(const std::string& failure, const std::string& file) {
  return std::ranges::any_of(support::parse_diagnostics(failure, file), support::needs_only_sm_80);
}

/// Turns on what the failure asks for, if anything. Few answers need these, so the rest are spared
/// the wait.
bool widen(CompileJob& job, const std::string& failure, bool may_change_architecture) {
  bool is_wider = std::exchange(job.is_lean, false);
  if (!job.with_lambdas && support::contains(failure, "lambda")) is_wider = job.with_lambdas = true;
  if (may_change_architecture && job.sim_architecture != newest_simulated &&
      asks_for_sm_80(failure, job.file)) {
    job.sim_architecture = newest_simulated;
    is_wider = true;
  }
  return is_wider;
}

/// These take so long to compile that a second try costs more than a first with everything on.
bool includes_a_library(const std::string& file) {
  const std::string source = support::compilable_source(support::read_needed_file(file));
  return support::contains(source, "<thrust/") || support::contains(source, "<cub/");
}

std::optional<sim::Finding> build(const Manifest& manifest, CompileJob job, const Module& module,
                                  const support::TempFolder& scratch) {
  const bool is_free = job.gpu_architecture.empty() && job.sim_architecture.empty();
  if (is_free) {
    job.sim_architecture = support::copies_asynchronously(job.file)
                               ? newest_simulated
                               : manifest.exercise.architecture;
  }
  if (job.memory_mb == 0) job.memory_mb = manifest.exercise.memory_mb;
  if (includes_a_library(job.file)) {
    job.is_lean = false;
    job.with_lambdas = true;
  }
  while (const std::optional<std::string> failure = run_nvcc(manifest, job, scratch)) {
    if (!widen(job, *failure, is_free)) return explain_failure(manifest, job, *failure, scratch);
  }
  return link_module(manifest, job, scratch.path(object_name), module.library);
}

}  // namespace

Module compile_answer(const Manifest& manifest, const CompileJob& job,
                      const support::TempFolder& scratch) {
  Module module;
  if (!std::filesystem::is_regular_file(job.file)) {
    module.problem = missing_file(manifest, job.file);
    return module;
  }
  module.library = scratch.path("answer.so");
  if (job.gpu_architecture.empty()) module.debug_ptx = scratch.path(debug_ptx_name);

  const ModuleCache cache(manifest, job);
  if (cache.restore(module)) return module;
  try {
    module.problem = build(manifest, job, module, scratch);
  } catch (const OverLimit& limit) {
    module.problem = make_finding("compile-error", "error", limit.what(),
                                  "Look for an include, a macro, a template or an array that "
                                  "grows without bound.");
    module.problem->where.file = job.file;
  }
  if (!module.problem) cache.keep(module, scratch);
  return module;
}

}  // namespace harness
