/// @file
/// Builds the program that times an exercise, from its bench.cu.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "exercise/manifest.hpp"

namespace harness {

/// Where the exercise's bench.cu is, if it has one.
std::filesystem::path benchmark_file(const Exercise& exercise);

/// Holds the programs and their locks.
std::filesystem::path bench_folder(const Exercise& exercise);

/// The content of a file and of all that it includes in quotes, wherever those lie.
std::string text_with_includes(const std::filesystem::path& file,
                               const std::vector<std::filesystem::path>& folders = {});

/// Programs are kept by their content, so exercises that declare the same benchmark share one.
/// Throws if it cannot be built.
/// @param gpu_architecture empty for the simulator, on which the program's logic is tested
std::filesystem::path timing_program(const Manifest& manifest, const std::string& gpu_architecture);

}  // namespace harness
