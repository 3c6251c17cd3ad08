#include "compile/nvcc_run.hpp"

#include <fmt/format.h>

#include "compile/tool_run.hpp"
#include "support/files.hpp"
#include "support/nvcc.hpp"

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

/// Returns the flags that it needs. The task is declared with C linkage, which a definition then
/// has whether it says so or not.
Words write_includer(const Manifest& manifest, const CompileJob& job,
                     const support::TempFolder& scratch) {
  const Exercise& exercise = manifest.exercise;
  const support::Inclusion answer = support::include_source(job.file, scratch.path());
  support::write_file(
      scratch.path("includer.cu"),
      fmt::format("#define WORKBOOK_FUNCTION {}\nextern \"C\" {{\n{}}}\n{}{}", exercise.name,
                  support::include_line(exercise.task),
                  support::include_line(manifest.root / "tools/compile/entry.hpp"), answer.line));
  return answer.flags;
}

}  // namespace

std::optional<std::string> run_nvcc(const Manifest& manifest, const CompileJob& job,
                                    const support::TempFolder& scratch) {
  const Toolchain& tools = manifest.toolchain;
  Words common = write_includer(manifest, job, scratch);
  if (job.with_lambdas) append(common, tools.lambda_flags);
  if (job.is_lean) append(common, tools.lean_flags);
  append(common, warning_flags(job.warnings));
  // A starter's relative includes must still be found when it is graded from another folder.
  append(common, {"-I", manifest.exercise.lesson.parent_path()});
  // A student who has copied cuda_check.hpp beside their file includes it by its name alone.
  append(common, {"-I", manifest.root / "chapters"});

  const auto command = [&](Words flags, const char* output, const std::string& includes) {
    append(flags, common);
    // The same mark everywhere: no flags from the environment, and messages that we can parse.
    return Command{
        support::nvcc_arguments(tools, flags, scratch.path("includer.cu"), scratch.path(output)),
        {{"NVCC_PREPEND_FLAGS", ""},
         {"NVCC_APPEND_FLAGS", ""},
         {"LC_ALL", "C"},
         {"GLIBC_TUNABLES", support::compiler_heap_tuning},
         {"TMPDIR", scratch.path()},
         // Unlike nvcc's own -MD, this covers the passes for both host and device.
         {"DEPENDENCIES_OUTPUT", includes},
         // Given that variable, a g++ that is ccache reports success and writes no object.
         {"CCACHE_DISABLE", "1"}},
        scratch.path()};
  };
  if (!job.gpu_architecture.empty()) {
    Words flags = tools.gpu_object_flags;
    flags.push_back("-arch=" + job.gpu_architecture);
    if (job.for_debugger) {
      std::erase(flags, "-lineinfo");
      append(flags, {"-G", "-O0"});
    }
    ToolRun object(job, command(flags, object_name, includes_name));
    return object.failure();
  }
  const auto simulated = [&](const Words& flags) {
    return support::for_architecture(flags, job.sim_architecture);
  };
  ToolRun object(job, command(simulated(tools.sim_object_flags), object_name, includes_name));
  // Two compiles of CUB or Thrust at once do not fit in a small container.
  if (job.sandbox != nullptr && !job.is_lean) {
    if (std::optional<std::string> failure = object.failure()) return failure;
  }
  ToolRun ptx(job, command(simulated(tools.sim_ptx_flags), debug_ptx_name, ""));
  const std::optional<std::string> failure = object.failure();
  return failure ? failure : ptx.failure();
}

}  // namespace harness
