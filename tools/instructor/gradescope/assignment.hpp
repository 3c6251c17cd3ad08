/// @file
/// All that an autograder takes from the course file. No student's name or mark is part of it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace instructor {

/// Beside setup.sh in the zip.
constexpr const char* assignment_file = "assignment.json";

/// Gradescope's own default.
constexpr int default_timeout_seconds = 600;
/// The most that Gradescope allows.
constexpr int longest_timeout_seconds = 2400;

struct Assignment {
  std::vector<ExerciseSettings> exercises{};
  std::string visibility = "visible";
  std::string extra_visibility = "after_published";
  int timeout_seconds = default_timeout_seconds;

  /// Whether students see their feedback before they may know what an extra case showed.
  bool holds_back_extra_cases() const;
};

std::string assignment_json(const Assignment& assignment);

/// @throws Error
Assignment read_assignment(const std::filesystem::path& file, const support::Manifest& manifest);

}  // namespace instructor
