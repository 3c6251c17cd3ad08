#include "compile/link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "compile/diagnostics.hpp"
#include "compile/tool_run.hpp"
#include "harness/api/finding.hpp"
#include "support/files.hpp"
#include "support/linker_output.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

sim::Finding changed_signature(const Manifest& manifest, const CompileJob& job,
                               const std::string& object) {
  const std::string& name = manifest.exercise.name;
  const std::string wanted =
      declaration_of(name, support::read_needed_file(manifest.exercise.task));
  sim::Finding finding = make_finding(
      "signature", "the function is missing", "Wanted: " + wanted + ';',
      "Found: no function of that name. Define it outside any namespace, exactly as above.");

  ToolRun nm(job,
             {{manifest.toolchain.nm, "--demangle", "--defined-only", "--line-numbers", object}});
  // Each line is "ADDRESS TYPE NAME", and then a tab and "FILE:LINE".
  for (const std::string& line : support::split_lines(nm.printed())) {
    const std::size_t start = line.find(' ') + 3;
    const std::size_t tab = line.find('\t');
    if (start > line.size()) continue;
    const std::string symbol = line.substr(start, tab - start);
    const bool same_name =
        symbol.starts_with(name + '(') || support::contains(symbol, "::" + name + '(');
    if (!same_name || !symbol.ends_with(')')) continue;
    finding.title = "changed signature";
    finding.cause = "Found: void " + support::printable(as_written(symbol));
    if (tab != std::string::npos) {
      finding.where.line = static_cast<int>(std::strtol(&line[line.rfind(':') + 1], nullptr, 10));
    }
  }
  return finding;
}

sim::Finding explain_undefined(const Manifest& manifest, const CompileJob& job,
                               const std::string& object,
                               const std::vector<support::UndefinedSymbol>& symbols) {
  if (std::ranges::count(symbols, manifest.exercise.name, &support::UndefinedSymbol::name) > 0) {
    return changed_signature(manifest, job, object);
  }

  const std::string symbol = support::printable(as_written(symbols.front().name));
  // Calls with this prefix are written by nvcc, never by a student.
  if (job.gpu_architecture.empty() && symbol.starts_with("__cuda")) {
    return make_finding("unsupported", "unsupported", "The simulator lacks " + symbol + '.', "");
  }
  sim::Finding finding =
      make_finding("compile-error", "error", fmt::format("`{}` is used but never defined.", symbol),
                   "Define it in this file. Only the CUDA runtime and the standard library "
                   "are linked.");
  finding.where = symbols.front().where;
  return finding;
}

}  // namespace

std::optional<sim::Finding> link_module(const Manifest& manifest, const CompileJob& job,
                                        const std::string& object, const std::string& library) {
  const Toolchain& tools = manifest.toolchain;
  const auto& runtime = job.gpu_architecture.empty() ? tools.sim_library : tools.gpu_library;
  // -Bsymbolic: a student's function is the one called, even if the worker has one of that name.
  ToolRun linker(job, {{tools.host_compiler, "-shared", object, runtime, "-Wl,--no-undefined",
                        "-Wl,-Bsymbolic-functions", "-o", library},
                       {{"LC_ALL", "C"}}});
  const std::optional<std::string> failure = linker.failure();
  if (!failure) return std::nullopt;

  const std::string& output = *failure;
  const auto symbols = support::undefined_symbols(output, job.file);
  if (symbols.empty()) {
    throw std::runtime_error("the linker failed. Build the workbook again. It said:\n" +
                             support::trimmed(output));
  }
  sim::Finding finding = explain_undefined(manifest, job, object, symbols);
  finding.where.file = job.file;
  return finding;
}

}  // namespace harness
