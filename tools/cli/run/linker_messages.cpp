#include "run/linker_messages.hpp"

#include <fmt/format.h>

#include <set>

#include "run/build_findings.hpp"
#include "run/cuda_libraries.hpp"
#include "system/pattern.hpp"
#include "system/text.hpp"

namespace cli {
namespace {

// The line of the call, where the linker gives one in the user's file.
sim::SourceLine place_of_reference(const std::string& message, const fs::path& source) {
  static const Pattern line_number("^:([0-9]{1,9})");
  const std::size_t at = message.find(source.string());
  if (at == std::string::npos) return {source, 0};
  const auto parts = line_number.match(message.substr(at + source.string().size()));
  return {source, parts.empty() ? 0 : std::stoi(parts[1])};
}

sim::Finding undefined_symbol(const std::string& symbol, const sim::SourceLine& where) {
  if (symbol == "main") {
    return compile_error(where, "no main function",
                         "`run` takes a whole program, and this file has no `main`.",
                         "If it answers an exercise, use: check EXERCISE --file " +
                             shell_word(shown_path(where.file)));
  }
  return compile_error(where, "link error", fmt::format("`{}` is used but never defined.", symbol),
                       "`run` builds one file and links no other library. Define it in this file, "
                       "with the same parameters as its declaration.");
}

}  // namespace

std::vector<sim::Finding> read_linker_messages(std::string_view output, const fs::path& source) {
  // As GNU ld and gold put it, then as lld and mold do.
  static const Pattern undefined("undefined reference to [`'](.*)'|undefined symbol: (.*)");
  std::vector<sim::Finding> errors;
  std::vector<sim::Finding> limits;
  std::set<std::string> seen;
  for (const std::string& line : split_lines(output)) {
    const auto parts = undefined.match(line);
    if (parts.empty()) continue;
    const std::string symbol = parts[1] + parts[2];
    if (!seen.insert(symbol).second) continue;
    const sim::SourceLine where = place_of_reference(line, source);
    const std::string_view library = library_of_symbol(symbol);
    if (library.empty()) {
      errors.push_back(undefined_symbol(symbol, where));
    } else {
      limits.push_back(unsupported(
          where, symbol, fmt::format("The simulator does not have {}, from {}.", symbol, library)));
    }
  }
  return errors.empty() ? limits : errors;
}

}  // namespace cli
