/// @file
/// The instructors' commands, one to a file. Each adds its options and what it does.
#pragma once

#include "options/option_kinds.hpp"

namespace instructor {

void add_grade(CLI::App& app, cli::Action& action);
void add_gradescope(CLI::App& app, cli::Action& action);
void add_merge(CLI::App& app, cli::Action& action);
void add_handout(CLI::App& app, cli::Action& action);
void add_new(CLI::App& app, cli::Action& action);

/// `--course` and `--exercises`, for the commands that grade.
void add_course_options(CLI::App& command, std::string& course_file,
                        std::vector<std::string>& exercises, const std::string& exercises_help);

void add_verbs(CLI::App& app, cli::Action& action);

}  // namespace instructor
