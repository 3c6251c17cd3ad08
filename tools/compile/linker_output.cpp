#include "compile/linker_output.hpp"

#include <algorithm>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace compile {
namespace {

// The line of the call, where the linker gives one in the user's file.
sim::SourceLine place_of_reference(const std::string& message, const std::string& source) {
  static const support::Pattern line_number("^:([0-9]{1,9})");
  const std::size_t at = message.find(source);
  if (at == std::string::npos) return {source, 0};
  const auto parts = line_number.match(message.substr(at + source.size()));
  return {source, parts.empty() ? 0 : std::stoi(parts[1])};
}

}  // namespace

std::vector<UndefinedSymbol> undefined_symbols(std::string_view output, const std::string& source) {
  // As GNU ld and gold put it, then as lld and mold do.
  static const support::Pattern undefined(
      "undefined reference to [`'](.*)'|undefined symbol: (.*)");
  std::vector<UndefinedSymbol> symbols;
  for (const std::string& line : support::split_lines(output)) {
    const auto parts = undefined.match(line);
    if (parts.empty()) continue;
    const std::string name = parts[1] + parts[2];
    if (std::ranges::find(symbols, name, &UndefinedSymbol::name) != symbols.end()) continue;
    symbols.push_back({name, place_of_reference(line, source)});
  }
  return symbols;
}

}  // namespace compile
