/// @file
/// Everything but the answer that can change a verdict, in words that are the same on any machine.
#pragma once

#include <map>
#include <set>
#include <string>

#include "course/course.hpp"
#include "grading/record.hpp"

namespace instructor {

/// Each fact is under the name by which a message calls it: "the seed".
using Facts = std::map<std::string, std::string>;

/// The compilers' versions and the sources of the harness and the simulator. @throws Error
Facts shared_facts(const support::Manifest& manifest, const Confinement& confinement);

/// The exercise's cases, headers and data, and the conditions. The seed is there only as a digest.
Facts exercise_facts(const ExerciseSettings& settings);

/// The built worker, warden and simulator, and an exercise's grader. These hold the path of their
/// checkout, so they tell cached results apart, but need not agree between shards.
Facts program_facts(const support::Toolchain& tools);
Facts program_facts(const support::Exercise& exercise);

/// The programs and sources that the exercise's verdicts rest on, as far as a run has to watch
/// them.
std::set<std::filesystem::path> files_in_use(const support::Toolchain& tools,
                                             const support::Exercise& exercise);

}  // namespace instructor
