/// @file
/// A class with its students' files, as one file. It is a stored format.
#pragma once

#include <filesystem>

#include "keeping/kept_class.hpp"

namespace instructor {

/// @throws Error
void write_class_file(const std::filesystem::path& file, const KeptClass& kept);

/// @param staging a folder for the answers' files, which is made
/// @throws Error if the file is damaged, or a newer workbook wrote it
KeptClass read_class_file(const std::filesystem::path& file, const std::filesystem::path& staging);

}  // namespace instructor
