/// @file
/// From what the user typed to exercises.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/progress.hpp"
#include "course/workspace.hpp"
#include "support/manifest.hpp"

namespace cli {

using Selection = std::vector<const support::Exercise*>;

/// The exercises named, in the order of the course and once each. A name is an exercise, the path
/// of its starter, or a chapter: `04-transpose`, `transpose`, `04` or `4`.
/// @throws Error with the nearest match
Selection select_exercises(const std::vector<support::Exercise>& course,
                           const std::vector<std::string>& names);

/// Whether the name is one of those that the chapter goes by.
bool names_chapter(const std::string& name, const std::string& chapter);

/// The one that goes by the name, or "". @throws Error if there are several
std::string chapter_named(const std::string& name, const std::vector<std::string>& chapters);

Selection whole_course(const std::vector<support::Exercise>& course);

/// For a command that takes one exercise. With no name, it is the next unsolved one.
/// @param verb the command's name, for the example in an error
/// @throws Error if the name is unknown or a chapter's
const support::Exercise& select_one_exercise(const Workspace& workspace, const std::string& name,
                                             std::string_view verb);

/// The exercise that a file is named after.
/// @param verb the command's name, for the example in an error
/// @throws Error if there is none
const support::Exercise& namesake_of(const Workspace& workspace, const fs::path& file,
                                     std::string_view verb);

/// Whether the starter, as it is now, has passed.
bool is_solved(const support::Exercise& exercise, const Progress& progress);

/// The first exercise that is not solved, or null.
const support::Exercise* next_unsolved(const std::vector<support::Exercise>& course,
                                       const Progress& progress);

/// The first of these that is not solved, or else the last. There must be one.
const support::Exercise& first_to_work_on(const Selection& selection, const Progress& progress);

}  // namespace cli
