#include "compile/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/api/finding.hpp"
#include "support/comments.hpp"
#include "support/compiler_output.hpp"
#include "support/text.hpp"

namespace harness {
namespace {

sim::Finding compile_error(const std::string& message, const std::string& file, int line) {
  sim::Finding finding = make_finding("compile-error", "error", support::printable(message), "");
  finding.where = {file, line};
  return finding;
}

/// Opening braces less closing ones, outside comments and literals.
long open_braces(std::string_view source) {
  long open = 0;
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char letter = source[at];
    const bool is_digit_separator = at > 0 && source[at - 1] >= '0' && source[at - 1] <= '9';
    if (const std::size_t comment = support::comment_length(source.substr(at))) {
      at += comment - 1;
    } else if (letter == '"' || (letter == '\'' && !is_digit_separator)) {
      for (++at; at < source.size() && source[at] != letter && source[at] != '\n';) {
        at += source[at] == '\\' ? 2 : 1;
      }
    } else if (letter == '{' || letter == '}') {
      open += letter == '{' ? 1 : -1;
    }
  }
  return open;
}

std::string advice_on_characters(const std::string& line) {
  const auto odd = std::ranges::find_if(line, [](unsigned char byte) { return byte >= 0x80; });
  if (odd == line.end()) return "";
  const std::size_t at = odd - line.begin();
  const std::string_view kind =
      line.compare(at, 2, "\xC2\xA0") == 0 ? "a no-break space" : "not ASCII";
  return fmt::format(
      "Character {} of this line is {}, as in text that was pasted from a page. Type it again.",
      at + 1, kind);
}

}  // namespace

std::string advice_on_error(const sim::Finding& error, std::string_view source) {
  using support::contains;
  const std::string& message = error.message;
  const std::vector<std::string> lines = support::split_lines(source);
  const bool has_line = error.where.line > 0 && error.where.line <= std::ssize(lines);
  if (has_line &&
      (contains(message, "extended character") || contains(message, "unrecognized token"))) {
    return advice_on_characters(lines[error.where.line - 1]);
  }
  if (const long open = open_braces(source); open != 0 && contains(message, "expected")) {
    return open > 0 ? "A `{` above this line is never closed."
                    : "There is one `}` too many, on or above this line.";
  }
  if (contains(message, "host function call cannot be configured")) {
    return "Only a kernel can be launched with <<<...>>>. Declare the function __global__.";
  }
  if (contains(message, "\"atomicAdd\"") && contains(message, "types are: (long")) {
    return "For 64 bits, atomicAdd takes only unsigned long long. Cast the pointer and the value.";
  }
  return "";
}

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
