#include "run/compiler_messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "run/build_findings.hpp"
#include "run/cuda_libraries.hpp"
#include "support/compiler_output.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"

namespace cli {
namespace {

std::optional<sim::Finding> as_unsupported(const support::Diagnostic& error) {
  static const support::Pattern needs_rdc(
      "requires separate compilation mode|-rdc=true|relocatable device code|"
      "calling a __global__ function.* from a __(global|device)__ function");
  static const support::Pattern unresolved("Unresolved extern function '([^']*)'");
  static const support::Pattern missing_header("^([^ ]*): No such file");

  if (!needs_rdc.match(error.text).empty()) {
    return unsupported(error.where, "relocatable device code",
                       "The program needs relocatable device code (-rdc=true), as dynamic "
                       "parallelism does, and the simulator cannot run that.");
  }
  if (const auto parts = unresolved.match(error.text);
      !parts.empty() && !library_of_symbol(parts[1]).empty()) {
    return unsupported(error.where, parts[1],
                       fmt::format("Calling {} from a kernel needs relocatable device code "
                                   "(-rdc=true), and the simulator cannot run that.",
                                   parts[1]));
  }
  if (const auto parts = missing_header.match(error.text);
      !parts.empty() && !library_of_header(parts[1]).empty()) {
    return unsupported(error.where, parts[1],
                       fmt::format("{} belongs to {}, which this toolchain does not have.",
                                   parts[1], library_of_header(parts[1])));
  }
  if (const std::string feature = support::feature_of_newer_gpu(error); !feature.empty()) {
    return unsupported(
        error.where, feature,
        feature + (support::needs_only_sm_80(error)
                       ? " needs a newer GPU than sm_75: run it with --arch sm_80."
                       : " needs a newer GPU than sm_80, the newest that is simulated."));
  }
  return std::nullopt;
}

sim::Finding as_finding(const support::Diagnostic& diagnostic) {
  sim::Finding finding =
      compile_error(diagnostic.reached_from.value_or(diagnostic.where),
                    diagnostic.is_error ? "compile error" : "warning", diagnostic.text);
  if (diagnostic.reached_from) {
    finding.other = {support::shown_path(diagnostic.where.file), diagnostic.where.line};
  }
  return finding;
}

// The host pass and the device pass often say the same.
void add_once(std::vector<sim::Finding>& findings, const sim::Finding& finding) {
  const auto same = [&](const sim::Finding& known) {
    return known.where == finding.where && known.message == finding.message;
  };
  if (std::ranges::none_of(findings, same)) findings.push_back(finding);
}

}  // namespace

CompilerMessages read_compiler_messages(std::string_view output, const fs::path& source) {
  CompilerMessages messages;
  std::vector<sim::Finding> limits;
  for (const support::Diagnostic& diagnostic : support::parse_diagnostics(output, source)) {
    if (!diagnostic.is_error) {
      add_once(messages.warnings, as_finding(diagnostic));
    } else if (const auto limit = as_unsupported(diagnostic)) {
      add_once(limits, *limit);
    } else {
      add_once(messages.errors, as_finding(diagnostic));
    }
  }
  if (messages.errors.empty()) messages.errors = limits;
  return messages;
}

}  // namespace cli
