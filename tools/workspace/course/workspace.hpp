/// @file
/// Where everything is. No other code knows the layout of a checkout.
#pragma once

#include <string>

#include "support/manifest.hpp"
#include "system/files.hpp"

namespace cli {

struct Workspace {
  support::Manifest manifest;
  fs::path build_folder;
  fs::path progress_file;
  std::string cmake;
  std::string ctest;
  std::string command;  ///< How the user starts us, for messages: "./workbook".
};

/// The checkout that this program was built from. `WORKBOOK_MANIFEST`, `WORKBOOK_PROGRESS` and
/// `WORKBOOK_CMAKE` name other files to use. @throws Error
Workspace open_workspace();

}  // namespace cli
