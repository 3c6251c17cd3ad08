#include "run/compile.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "run/compiler_messages.hpp"
#include "run/linker_messages.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/manifest.hpp"
#include "support/nvcc.hpp"
#include "support/text.hpp"
#include "system/process.hpp"

namespace cli {
namespace {

constexpr std::uint64_t most_compiler_mb = 4096;

Captured run_tool(const std::vector<std::string>& arguments, const fs::path& folder) {
  // Messages are parsed, so they must not be translated.
  return run_captured({.arguments = arguments,
                       .environment = {{"LC_ALL", "C"},
                                       {"TMPDIR", folder},
                                       {"GLIBC_TUNABLES", support::compiler_heap_tuning}},
                       .memory_limit = [] {
                         return std::min(most_compiler_mb, support::machine_memory_mb() / 2);
                       }});
}

sim::Finding exhausted_compiler(const fs::path& source, std::uint64_t limit_mb) {
  sim::Finding finding;
  finding.kind = "compile-error";
  finding.title = "error";
  finding.where.file = support::shown_path(source);
  finding.message =
      fmt::format("nvcc was stopped because it used too much memory: over {} MB.", limit_mb);
  finding.cause = "Look for an include, a macro, a template or an array that grows without bound.";
  return finding;
}

support::Error tool_fault(const std::string& tool, const Captured& result) {
  return support::Error(
      fmt::format("{} failed with status {} and named no mistake in the program.\n{}"
                  "Check that there is free memory and disk space, then run `selftest`.",
                  tool, result.status, support::quoted_tail(result.output, 10)));
}

Compiled compile_for(const std::string& architecture, const support::Toolchain& toolchain,
                     const fs::path& source, bool optimized, const fs::path& folder) {
  const fs::path object = folder / "program.o";
  const fs::path includer = folder / "program.cu";
  const support::Inclusion inclusion = support::include_source(source, folder);
  support::write_file(includer, inclusion.line);
  std::vector<std::string> flags = support::for_architecture(
      optimized ? toolchain.sim_object_flags : toolchain.sim_debug_object_flags, architecture);
  flags.insert(flags.end(), toolchain.lambda_flags.begin(), toolchain.lambda_flags.end());
  flags.insert(flags.end(), inclusion.flags.begin(), inclusion.flags.end());
  const Captured nvcc =
      run_tool(support::nvcc_arguments(toolchain, flags, includer, object), folder);
  if (nvcc.exceeded_mb > 0) return {.errors = {exhausted_compiler(source, nvcc.exceeded_mb)}};
  const CompilerMessages messages = read_compiler_messages(nvcc.output, source);
  if (nvcc.status != 0) {
    if (messages.errors.empty() || support::contains(nvcc.output, "No space left on device")) {
      throw tool_fault("nvcc", nvcc);
    }
    return {.errors = messages.errors};
  }

  // This is the link that `nvcc -cudart none` would do, without its device link and its quoting.
  const fs::path program = folder / "bin" / source.stem();
  fs::create_directory(program.parent_path());
  const Captured linker =
      run_tool({toolchain.host_compiler, object, toolchain.sim_library, "-Xlinker", "-rpath",
                "-Xlinker", toolchain.sim_library.parent_path(), "-Wl,--allow-shlib-undefined",
                "-pthread", "-ldl", "-lrt", "-o", program},
               folder);
  if (linker.status != 0) {
    const std::vector<sim::Finding> errors = read_linker_messages(linker.output, source);
    if (errors.empty()) throw tool_fault("the linker", linker);
    return {.errors = errors};
  }
  return {.program = program, .warnings = messages.warnings};
}

}  // namespace

Compiled compile_program(const support::Toolchain& toolchain, const fs::path& source,
                         bool optimized, const fs::path& folder, const std::string& architecture) {
  if (!architecture.empty()) return compile_for(architecture, toolchain, source, optimized, folder);
  if (!support::copies_asynchronously(source)) {
    Compiled compiled = compile_for("sm_75", toolchain, source, optimized, folder);
    // What sm_75 lacks can show as any error at all, such as an incomplete type.
    if (compiled.errors.empty()) return compiled;
  }
  return compile_for("sm_80", toolchain, source, optimized, folder);
}

}  // namespace cli
