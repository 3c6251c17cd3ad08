#include "run/compile.hpp"

#include <fmt/format.h>

#include "run/compiler_messages.hpp"
#include "run/linker_messages.hpp"
#include "system/error.hpp"
#include "system/process.hpp"
#include "system/text.hpp"

namespace cli {
namespace {

// nvcc hands file names to a shell, which would expand a `$` and choke on a quote, and it picks the
// language by the extension. An #include keeps the user's file name out of both.
fs::path write_includer(const fs::path& source, const fs::path& folder) {
  const bool has_quote = source.string().find('"') != std::string::npos;
  fs::path includer = folder / "program.cu";
  write_file(includer, fmt::format("#include {}{}{}\n", has_quote ? '<' : '"', source.string(),
                                   has_quote ? '>' : '"'));
  return includer;
}

Captured run_tool(const std::vector<std::string>& arguments, const fs::path& folder) {
  // Messages are parsed, so they must not be translated.
  return run_captured({arguments, {{"LC_ALL", "C"}, {"TMPDIR", folder}}});
}

Error tool_fault(const std::string& tool, const Captured& result) {
  return Error(
      fmt::format("{} failed with status {} and named no mistake in the program.\n{}"
                  "Check that there is free memory and disk space, then run `selftest`.",
                  tool, result.status, quoted_tail(result.output, 10)));
}

}  // namespace

Compiled compile_program(const Toolchain& toolchain, const fs::path& source, bool optimized,
                         const fs::path& folder) {
  const fs::path object = folder / "program.o";
  const Captured nvcc =
      run_tool({toolchain.nvcc, "-ccbin", toolchain.host_compiler, "-std=c++17", "-arch=sm_75",
                "--no-compress", "--extended-lambda", "--expt-relaxed-constexpr", "-g", "-O0",
                "-Xcompiler=-gdwarf-4", optimized ? "-lineinfo" : "-G", "-c",
                write_includer(source, folder), "-o", object},
               folder);
  const CompilerMessages messages = read_compiler_messages(nvcc.output, source);
  if (nvcc.status != 0) {
    if (messages.errors.empty() || contains(nvcc.output, "No space left on device")) {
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

}  // namespace cli
