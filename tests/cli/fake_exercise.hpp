/// @file
/// The exercises of the made-up course that tests use in place of the real one.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

/// The manifest's entry for `first` or `second` in 01-start, or `third` in 02-more.
inline nlohmann::json fake_exercise(const std::filesystem::path& root, const std::string& name) {
  const auto path = [&](const std::string& file) { return (root / file).string(); };
  return {{"name", name},
          {"chapter", name == "third" ? "02-more" : "01-start"},
          {"title", "The " + name + " one"},
          {"points", 10},
          {"target", "grade_" + name},
          {"grader", path("graders/" + name)},
          {"starter", path("starter/" + name + ".cu")},
          {"solution", path("solutions/" + name + ".cu")},
          {"task", path("tasks/" + name + "/task.hpp")},
          {"hints", path("tasks/" + name + "/hints.md")},
          {"lesson", path("tasks/README.md")}};
}
