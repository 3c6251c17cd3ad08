#include "run/compiler_messages.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

#include "run/build_findings.hpp"
#include "run/cuda_libraries.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace cli {
namespace {

struct Diagnostic {
  sim::SourceLine where;
  bool is_error = false;
  std::string text;
  std::optional<sim::SourceLine> reached_from{};  // The user's line, if `where` is in a template.
};

// ptxas quotes names as they are mangled.
std::string demangled(const std::string& text) {
  static const Pattern quoted_name("(.*')(_Z[^']*)('.*)");
  const auto parts = quoted_name.match(text);
  if (parts.empty()) return text;
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(parts[2].c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? parts[1] + name.get() + parts[3] : text;
}

std::optional<Diagnostic> parse_diagnostic(const std::string& line, const fs::path& source) {
  static const Pattern from_nvcc(
      R"(^([^ ].*)\(([0-9]{1,9})\): ((catastrophic )?[Ee]rror|[Ww]arning)[^:]*: (.*))");
  static const Pattern from_gcc(R"(^([^ ].*):([0-9]{1,9}):[0-9]+: ((fatal )?error|warning): (.*))");
  static const Pattern from_gcc_no_column(R"(^([^ ].*):([0-9]{1,9}): ((fatal )?error): (.*))");
  static const Pattern from_ptxas("^ptxas (.*; )?(error|fatal) *: (.*)");
  static const Pattern without_place(
      "^(At end of source: (catastrophic )?error[^:]*|(.*: )?Error): (.*)");
  for (const Pattern* pattern : {&from_nvcc, &from_gcc, &from_gcc_no_column}) {
    if (const auto parts = pattern->match(line); !parts.empty()) {
      return Diagnostic{{parts[1], std::stoi(parts[2])}, !parts[3].ends_with("arning"), parts[5]};
    }
  }
  for (const Pattern* pattern : {&from_ptxas, &without_place}) {
    const auto parts = pattern->match(line);
    if (!parts.empty() && !contains(line, "assembly aborted")) {
      return Diagnostic{{source, 0}, true, demangled(parts.back())};
    }
  }
  return std::nullopt;
}

std::vector<Diagnostic> parse_diagnostics(std::string_view output, const fs::path& source) {
  static const Pattern instantiation(" at line ([0-9]{1,9}) of (.*[^ ])");
  static const Pattern note(R"(^([^ ].*)\(([0-9]{1,9})\): note[^:]*: (to match this .*))");
  std::vector<Diagnostic> diagnostics;
  for (const std::string& line : split_lines(output)) {
    if (const auto diagnostic = parse_diagnostic(line, source)) {
      diagnostics.push_back(*diagnostic);
    } else if (!diagnostics.empty()) {
      Diagnostic& last = diagnostics.back();
      const auto parts = instantiation.match(line);
      if (!parts.empty() && parts[2] == source.string() && !last.reached_from) {
        last.reached_from = {source, std::stoi(parts[1])};
      }
      if (const auto opening = note.match(line); !opening.empty() && last.where.line == 0) {
        last.where = {opening[1], std::stoi(opening[2])};
        last.text += " " + opening[3];
      }
      if (contains(line, "  argument types are: ")) last.text += "; " + trimmed(line);
    }
  }
  return diagnostics;
}

std::optional<sim::Finding> as_unsupported(const Diagnostic& error) {
  static const Pattern needs_rdc(
      "requires separate compilation mode|-rdc=true|relocatable device code|"
      "calling a __global__ function.* from a __(global|device)__ function");
  static const Pattern unresolved("Unresolved extern function '([^']*)'");
  static const Pattern missing_header("^([^ ]*): No such file");
  static const Pattern newer_gpu("(.*) requires .target (sm_[0-9]+[a-z]?)");
  static const Pattern newer_function(
      "identifier \"(__reduce_(add|min|max|and|or|xor)_sync)\" is undefined");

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
  for (const Pattern* pattern : {&newer_gpu, &newer_function}) {
    if (const auto parts = pattern->match(error.text); !parts.empty()) {
      return unsupported(error.where, parts[1],
                         parts[1] + " needs a newer GPU than the sm_75 that is simulated.");
    }
  }
  return std::nullopt;
}

sim::Finding as_finding(const Diagnostic& diagnostic) {
  sim::Finding finding =
      compile_error(diagnostic.reached_from.value_or(diagnostic.where),
                    diagnostic.is_error ? "compile error" : "warning", diagnostic.text);
  if (diagnostic.reached_from) {
    finding.other = {shown_path(diagnostic.where.file), diagnostic.where.line};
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
  for (const Diagnostic& diagnostic : parse_diagnostics(output, source)) {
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
