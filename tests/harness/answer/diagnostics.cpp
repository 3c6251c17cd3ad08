#include "harness/answer/diagnostics.hpp"

#include <algorithm>

#include "harness/api/finding.hpp"
#include "support/compiler_output.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

sim::Finding compile_error(const std::string& message, const std::string& file, int line) {
  sim::Finding finding = make_finding("compile-error", "error", support::printable(message), "");
  finding.where = {file, line};
  return finding;
}

}  // namespace

sim::Finding first_error(std::string_view compiler_output, const std::string& file) {
  std::vector<support::Diagnostic> errors = support::parse_diagnostics(compiler_output, file);
  std::erase_if(errors, [](const support::Diagnostic& each) { return !each.is_error; });
  if (errors.empty()) return compile_error(support::trimmed(compiler_output), file, 0);
  const auto line_of = [&](const support::Diagnostic& error) {
    const sim::SourceLine where = error.reached_from.value_or(error.where);
    return where.file == file ? where.line : 0;
  };
  const auto own =
      std::ranges::find_if(errors, [&](const auto& each) { return line_of(each) > 0; });
  const support::Diagnostic& first = own != errors.end() ? *own : errors.front();
  return compile_error(first.text, file, line_of(first));
}

std::optional<sim::Finding> needs_newer_gpu(std::string_view compiler_output,
                                            const std::string& file, const std::string& simulated) {
  std::optional<sim::Finding> finding;
  for (const support::Diagnostic& each : support::parse_diagnostics(compiler_output, file)) {
    if (!each.is_error) continue;
    const std::string feature = support::feature_of_newer_gpu(each);
    if (feature.empty()) return std::nullopt;
    if (finding) continue;
    finding = make_finding(
        "unsupported", "unsupported: " + feature,
        feature + " needs a newer GPU than the " + simulated + " that is simulated.", "");
    finding->where = each.where;
  }
  return finding;
}

std::string declaration_of(const std::string& function, std::string_view task) {
  const std::size_t start = task.find("\nvoid " + function + '(');
  if (start == std::string_view::npos) return function;
  std::string declaration;
  for (const std::string& line :
       support::split_lines(task.substr(start, task.find(';', start) - start))) {
    declaration += support::trimmed(line) + ' ';
  }
  return support::trimmed(declaration);
}

std::string as_written(std::string signature) {
  constexpr std::string_view qualifier = " const";
  for (std::size_t at = signature.find(qualifier); at != std::string::npos;
       at = signature.find(qualifier, at + qualifier.size())) {
    const std::size_t before = signature.find_last_of("(,*", at);
    if (before == std::string::npos || signature[before] == '*') continue;
    signature.erase(at, qualifier.size());
    signature.insert(signature.find_first_not_of(' ', before + 1), "const ");
  }
  return signature;
}

}  // namespace harness
