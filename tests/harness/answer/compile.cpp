#include "harness/answer/compile.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>

#include "harness/answer/diagnostics.hpp"
#include "harness/answer/link.hpp"
#include "harness/api/finding.hpp"
#include "harness/process/process.hpp"
#include "report/render.hpp"
#include "support/files.hpp"
#include "support/nvcc.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

using Words = std::vector<std::string>;

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

Words warning_flags(Warnings warnings) {
  if (warnings == Warnings::ignored) return {};
  Words flags = {"-Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror"};
  if (warnings == Warnings::errors_but_unused) {
    append(flags, {"-diag-suppress=177,550", "-Xcompiler=-Wno-unused,-Wno-unused-parameter"});
  }
  return flags;
}

/// The task is declared with C linkage, which a definition then has whether it says so or not.
void write_includer(const Manifest& manifest, const CompileJob& job,
                    const support::TempFolder& scratch) {
  const Exercise& exercise = manifest.exercise;
  support::write_file(
      scratch.path("includer.cu"),
      fmt::format("#define WORKBOOK_FUNCTION {}\nextern \"C\" {{\n{}}}\n{}{}", exercise.name,
                  support::include_line(exercise.task),
                  support::include_line(manifest.root / "tests/harness/answer/entry.hpp"),
                  support::include_line(job.file)));
}

Command nvcc_command(const Manifest& manifest, const CompileJob& job, Words flags,
                     const std::string& output, const support::TempFolder& scratch) {
  if (job.with_lambdas) append(flags, manifest.toolchain.lambda_flags);
  append(flags, warning_flags(job.warnings));
  // A starter's relative includes must still be found when it is graded from another folder.
  append(flags, {"-I", manifest.exercise.lesson.parent_path()});
  // The same mark everywhere: no flags from the environment, and messages that we can parse.
  return {support::nvcc_arguments(manifest.toolchain, flags, scratch.path("includer.cu"), output),
          {{"NVCC_PREPEND_FLAGS", ""},
           {"NVCC_APPEND_FLAGS", ""},
           {"LC_ALL", "C"},
           {"TMPDIR", scratch.path()}}};
}

/// What nvcc said, if it failed.
std::optional<std::string> failure_of(Process& nvcc) {
  const Ending ending = nvcc.wait();
  if (ending.succeeded()) return std::nullopt;
  const Output output = nvcc.take_output();
  if (ending.timed_out || ending.signal != 0 || support::contains(output.err, "signal 9") ||
      support::contains(output.err, "Killed")) {
    throw std::runtime_error("nvcc was stopped before it finished. Is memory short? Try again");
  }
  return output.err + output.out;
}

std::optional<std::string> run_nvcc(const Manifest& manifest, const CompileJob& job,
                                    const support::TempFolder& scratch) {
  const Toolchain& tools = manifest.toolchain;
  write_includer(manifest, job, scratch);
  if (!job.gpu_architecture.empty()) {
    Words flags = tools.gpu_object_flags;
    flags.push_back("-arch=" + job.gpu_architecture);
    Process object(nvcc_command(manifest, job, flags, scratch.path("answer.o"), scratch));
    return failure_of(object);
  }
  Process object(
      nvcc_command(manifest, job, tools.sim_object_flags, scratch.path("answer.o"), scratch));
  Process ptx(nvcc_command(manifest, job, tools.sim_ptx_flags, scratch.path("debug.ptx"), scratch));
  const std::optional<std::string> failure = failure_of(object);
  return failure ? failure : failure_of(ptx);
}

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
  const std::string root = support::shown_path(manifest.root);
  const std::string restore =
      fmt::format("Bring the starter back with: git {}restore {}",
                  root == "." ? "" : "-C " + support::shell_word(root) + ' ',
                  std::filesystem::path(file).lexically_relative(manifest.root).string());
  sim::Finding finding =
      make_finding("missing-file", "no such file", "There is nothing to grade.",
                   file == manifest.exercise.starter ? restore : "Check the file's name.");
  finding.where.file = file;
  return finding;
}

}  // namespace

Module compile_answer(const Manifest& manifest, CompileJob job,
                      const support::TempFolder& scratch) {
  Module module;
  if (!std::filesystem::is_regular_file(job.file)) {
    module.problem = missing_file(manifest, job.file);
    return module;
  }
  std::optional<std::string> failure = run_nvcc(manifest, job, scratch);
  if (failure) {
    // Few answers need these flags, so the rest are spared the wait.
    job.with_lambdas = true;
    failure = run_nvcc(manifest, job, scratch);
  }
  if (failure) {
    if (job.gpu_architecture.empty()) module.problem = needs_newer_gpu(*failure, job.file);
    if (module.problem) return module;
    sim::Finding error = first_error(*failure, job.file);
    if (error.where.line == 0) require_working_toolchain(manifest, job, scratch);
    const Exercise& exercise = manifest.exercise;
    if (conflicts_with_declaration(error, exercise.name)) {
      // The student did not write the declaration that this would set them looking for.
      if (support::contains(error.message, "\"C\" linkage")) error.message = "changed signature";
      error.cause = "The function must be declared as: " +
                    declaration_of(exercise.name, support::read_needed_file(exercise.task));
    }
    module.problem = error;
    return module;
  }
  module.library = scratch.path("answer.so");
  if (job.gpu_architecture.empty()) module.debug_ptx = scratch.path("debug.ptx");
  module.problem = link_module(manifest, job, scratch.path("answer.o"), module.library);
  return module;
}

}  // namespace harness
