/// @file
/// Saves the buffers that a case marks as pictures, for the student to open.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/judge/judge.hpp"

namespace harness {

/// A BMP file, which every system can show and which needs no library.
/// @param channels bytes for each pixel: one of grey, or red, green and blue
std::string bitmap(std::string_view pixels, std::size_t cols, std::size_t channels);

/// Writes `folder/NAME.bmp` for each, and returns the files that it could write.
std::vector<std::string> save_pictures(const Hearing& hearing, const std::filesystem::path& folder);

}  // namespace harness
