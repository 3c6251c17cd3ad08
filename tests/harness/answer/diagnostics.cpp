#include "harness/answer/diagnostics.hpp"

#include <algorithm>
#include <charconv>

#include "harness/support/finding.hpp"
#include "harness/support/text.hpp"

namespace harness {
namespace {

int number_at(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// The message of a line that reports an error, in nvcc's, gcc's or ptxas's words; otherwise "".
std::string error_message(const std::string& line) {
  if (line.starts_with(' ')) return "";  // A quotation of the source.
  for (const char* mark : {": error", ": fatal error", ": catastrophic error", "ptxas error",
                           "ptxas fatal", "; error", "nvcc fatal", "nvcc error"}) {
    const std::size_t at = line.find(mark);
    const std::size_t colon = at == std::string::npos ? at : line.find(':', at + 1);
    if (colon != std::string::npos) return trim(line.substr(colon + 1));
  }
  return "";
}

/// The line of `file` that a line of output names as "file(7)", "file:7" or "line 7 of file".
int line_named(const std::string& line, const std::string& file) {
  const std::size_t at = line.find(file);
  if (at == std::string::npos) return 0;
  if (at + file.size() < line.size()) return number_at(line.substr(at + file.size() + 1));
  const std::size_t word = line.rfind("line ", at);
  return word == std::string::npos ? 0 : number_at(line.substr(word + 5));
}

sim::Finding compile_error(const std::string& message, const std::string& file, int line) {
  sim::Finding finding = make_finding("compile-error", "error", printable(message), "");
  finding.where = {file, line};
  return finding;
}

}  // namespace

sim::Finding first_error(std::string_view compiler_output, const std::string& file) {
  const std::vector<std::string> lines = split_lines(compiler_output);
  for (const std::string& line : lines) {
    const std::string message = error_message(line);
    if (message.empty() || !line.starts_with(file)) continue;
    return compile_error(message, file, line_named(line, file));
  }

  const auto error = std::ranges::find_if(
      lines, [](const std::string& line) { return !error_message(line).empty(); });
  if (error == lines.end()) return compile_error(trim(compiler_output), file, 0);
  // After an error in a template, nvcc lists the instantiations that led to it.
  const auto origin = std::find_if(
      error, lines.end(), [&](const std::string& line) { return line_named(line, file) > 0; });
  return compile_error(error_message(*error), file,
                       origin == lines.end() ? 0 : line_named(*origin, file));
}

std::vector<std::string> undefined_symbols(std::string_view linker_output) {
  constexpr std::string_view mark = "undefined reference to ";
  std::vector<std::string> symbols;
  for (const std::string& line : split_lines(linker_output)) {
    const std::size_t at = line.find(mark);
    if (at == std::string::npos) continue;
    const std::size_t start = at + mark.size() + 1;  // Past the opening quote.
    symbols.push_back(line.substr(start, line.rfind('\'') - start));
  }
  return symbols;
}

std::string declaration_of(const std::string& function, std::string_view task) {
  const std::size_t start = task.find("\nvoid " + function + '(');
  if (start == std::string_view::npos) return function;
  std::string declaration;
  for (const std::string& line : split_lines(task.substr(start, task.find(';', start) - start))) {
    declaration += trim(line) + ' ';
  }
  return trim(declaration);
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
