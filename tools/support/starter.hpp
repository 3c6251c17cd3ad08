/// @file
/// What students start from. Where an exercise is written, that is simply the file in `starter/`.
/// In a copy where that file is to be solved, the original lies beside the task.
#pragma once

#include <string>
#include <string_view>

#include "support/manifest.hpp"

namespace support {

fs::path pristine_copy_path(const Exercise& exercise);

/// Whether there is no pristine copy, so that any edit in `starter/` changes the exercise.
bool is_being_written(const Exercise& exercise);

/// @throws Error if it cannot be read
std::string original_starter(const Exercise& exercise);

/// Comments, white space and how the file was saved do not count.
bool is_original_starter(const Exercise& exercise, std::string_view saved);

}  // namespace support
