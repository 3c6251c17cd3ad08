/// @file
/// Parsing a command line, with advice when it is wrong.
#pragma once

#include <CLI/CLI.hpp>

#include "course/nearest_match.hpp"
#include "support/error.hpp"

namespace cli {

inline std::string advice_on_flags(CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  std::vector<std::string> flags;
  for (const CLI::Option* option : (chosen.empty() ? &app : chosen.front())->get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }
  for (const std::string& word : app.remaining(true)) {
    if (!word.starts_with('-')) continue;
    const std::string match = nearest_match(word.substr(0, word.find('=')), flags);
    if (!match.empty()) return "Did you mean " + match + '?';
  }
  return "Add --help to see what the command takes.";
}

/// False if help was asked for, and has been printed. @throws Error
inline bool parse_arguments(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
    return true;
  } catch (const CLI::Success& help) {
    app.exit(help);
    return false;
  } catch (const CLI::ParseError& error) {
    throw support::Error(std::string(error.what()) + '\n' + advice_on_flags(app));
  }
}

}  // namespace cli
