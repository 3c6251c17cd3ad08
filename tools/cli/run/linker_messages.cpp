#include "run/linker_messages.hpp"

#include <fmt/format.h>

#include "run/build_findings.hpp"
#include "run/cuda_libraries.hpp"
#include "support/files.hpp"
#include "support/linker_output.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

sim::Finding undefined_symbol(const std::string& symbol, const sim::SourceLine& where) {
  if (symbol == "main") {
    return compile_error(where, "no main function",
                         "`run` takes a whole program, and this file has no `main`.",
                         "If it answers an exercise, use: check EXERCISE --file " +
                             support::shell_word(support::shown_path(where.file)));
  }
  return compile_error(where, "link error", fmt::format("`{}` is used but never defined.", symbol),
                       "`run` builds one file and links no other library. Define it in this file, "
                       "with the same parameters as its declaration.");
}

}  // namespace

std::vector<sim::Finding> read_linker_messages(std::string_view output, const fs::path& source) {
  std::vector<sim::Finding> errors;
  std::vector<sim::Finding> limits;
  for (const auto& [symbol, where] : support::undefined_symbols(output, source)) {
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
