/// @file
/// Reading, writing and naming files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "support/error.hpp"

namespace support {

namespace fs = std::filesystem;

/// The whole file, or nothing if it cannot be read.
std::optional<std::string> read_file(const fs::path& path);

/// The same, for a file that must be there. @throws Error
std::string read_needed_file(const fs::path& path);

/// Writes in place, so `path` may also be a pipe or a device. @throws Error
void write_file(const fs::path& path, std::string_view content);

enum class Readers : std::uint8_t { as_usual, owner };

/// A reader sees the old content or the new, even if we are killed half-way. @throws Error
void replace_file(const fs::path& path, std::string_view content,
                  Readers readers = Readers::as_usual);

/// Whether it is a file that we may run.
bool is_program(const fs::path& file);

/// Where the shell would find the program.
std::optional<fs::path> program_on_path(const std::string& name);

/// The error for a write that has just failed and set `errno`.
Error cannot_write(const fs::path& path);

/// The path as the user would type it: relative if it is below the current folder.
std::string shown_path(const fs::path& path);

/// Tells the programs that we start which `--course` the user gave.
constexpr const char* course_variable = "WORKBOOK_GIVEN_COURSE";

/// How the user starts the launcher of the checkout at `root`: "./workbook", if they are there.
std::string workbook_command(const fs::path& root);

}  // namespace support
