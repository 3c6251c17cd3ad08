/// @file
/// The kinds of option that commands share, in terms of CLI11.
#pragma once

#include <CLI/CLI.hpp>
#include <charconv>
#include <functional>
#include <limits>
#include <memory>

#include "course/grader.hpp"
#include "course/workspace.hpp"
#include "support/error.hpp"

namespace cli {

using Action = std::function<Exit(const Workspace&)>;

// Adds a command whose options live as long as the parser does.
template <class Options, class Function>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, Action& action, const char* name,
                                           const char* summary, Function function) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(name, summary);
  command.callback([&action, options, function] {
    action = [options, function](const Workspace& workspace) {
      return function(workspace, *options);
    };
  });
  return {command, *options};
}

// CLI11's own conversion reads 010 as octal and wraps -1, and each type costs compile time.
template <class Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target,
                        std::uint64_t least, std::uint64_t most, const std::string& help) {
  const auto store = [&target, name, least, most](const std::string& text) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
      throw support::Error(name.substr(name.find(',') + 1) + " takes a whole number from " +
                           std::to_string(least) + " to " + std::to_string(most) + ", not '" +
                           text + "'.");
    }
    target = value;
  };
  return command.add_option_function<std::string>(name, store, help)->type_name("N");
}

// An empty value, as from an unset shell variable, must not read as an option left out.
inline CLI::Option* add_text(CLI::App& command, const std::string& name, std::string& target,
                             const std::string& placeholder, const std::string& help) {
  const auto store = [&target, name](const std::string& text) {
    if (text.empty()) throw support::Error(name + " was given an empty value.");
    target = text;
  };
  return command.add_option_function<std::string>(name, store, help)->type_name(placeholder);
}

inline void add_jobs(CLI::App& command, int& jobs) {
  add_number(command, "-j,--jobs", jobs, 1, 1024, "How many at a time (default: one a core)");
}

inline void add_answer(CLI::App& command, GradeRequest& request) {
  CLI::Option* solution =
      command.add_flag("--solution", request.solution, "Use the solution, not the starter");
  add_text(command, "--file", request.file, "F.cu", "Use this file, not the starter")
      ->excludes(solution);
}

inline void add_case(CLI::App& command, GradeRequest& request) {
  add_number(command, "--seed", request.seed, 0, std::numeric_limits<std::uint64_t>::max(),
             "Seed of the inputs");
  add_text(command, "--case", request.only_case, "NAME", "Run one case, such as 257 or 2x33");
}

}  // namespace cli
