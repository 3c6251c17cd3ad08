/// @file
/// The class that an output folder holds from its last run.
#pragma once

#include "grading/out_folder.hpp"
#include "keeping/kept_class.hpp"
#include "support/manifest.hpp"

namespace instructor {

/// Empty for a new folder. Its files lie in the folder's scratch.
/// @throws Error if the folder has held a class that can no longer be read
KeptClass earlier_class(const OutFolder& out, const support::Manifest& manifest);

/// Whether such marks can only have come from a course file.
bool shows_course_file(const ClassMarks& marks, const support::Manifest& manifest);

/// Writes it in one step. @throws Error
void keep_class(const OutFolder& out, const fs::path& file, const KeptClass& kept);

}  // namespace instructor
