/// @file
/// Data that cases take from a file.
#pragma once

#include <source_location>
#include <string>

namespace harness {

/// The bytes of `data/NAME` beside the source file that calls this. It works from any current
/// folder, and the file goes with the exercise into handouts and autograders.
std::string data_file(const std::string& name,
                      std::source_location caller = std::source_location::current());

}  // namespace harness
