/// @file
/// A student's working copy in a temporary folder, for tests that run the real program.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "process/process.hpp"
#include "support/manifest.hpp"
#include "support/temp_folder.hpp"
#include "system/files.hpp"

struct ShellResult {
  int status = 0;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// A folder with a space in its name, and a way to run commands in it.
class Folder {
 public:
  Folder();

  /// Runs a line of bash here, with `environment` and with `temp` as TMPDIR.
  ShellResult shell(const std::string& line) const;
  void write(const cli::fs::path& file, const std::string& content) const;
  std::string read(const cli::fs::path& file) const;

  support::TempFolder parent;
  cli::fs::path path;
  cli::fs::path temp;
  std::map<std::string, std::string> environment;
};

/// `./workbook` here is the built program, with its own progress and its own starters. Its course
/// is `vector_add` and `saxpy_grid_stride`, and both starters are missing until they are written.
class Sandbox : public Folder {
 public:
  Sandbox();

  void solve(const std::string& exercise) const;
  /// The names that `list` gives as solved, each followed by a space.
  std::string solved() const;

  support::Manifest manifest;
};
