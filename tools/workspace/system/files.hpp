/// @file
/// Finding the user's files, and telling their versions apart.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/files.hpp"

namespace cli {

namespace fs = support::fs;

/// The absolute path of a source file that the user named. @throws Error if it cannot be read
fs::path existing_source(const fs::path& path);

/// A fingerprint that tells whether content has changed. It is no defence against forgery.
std::string digest(std::string_view content);

/// One save of a file. The times tell a file that was changed and changed back from one that was
/// left alone, and the content tells saves apart where the times are coarse or cached.
struct FileVersion {
  std::optional<std::string> content;  ///< Nothing if it cannot be read.
  std::array<std::int64_t, 4> times{};

  bool operator==(const FileVersion&) const = default;
};
FileVersion version_of(const fs::path& file);

}  // namespace cli
