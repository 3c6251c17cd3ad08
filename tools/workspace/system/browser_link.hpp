/// @file
/// Naming a page so that a browser finds it.
#pragma once

#include <fmt/format.h>

#include <cstdlib>
#include <string>

#include "support/url.hpp"
#include "system/files.hpp"

namespace cli {

/// Under WSL the browser runs on Windows, which has its own names for our files.
inline std::string browser_link(const fs::path& page) {
  const std::string path = support::url_escaped(page.string());
  const char* distribution = std::getenv("WSL_DISTRO_NAME");
  if (distribution == nullptr || *distribution == '\0') return "file://" + path;
  const bool is_on_a_drive = path.starts_with("/mnt/") && path.find('/', 5) == 6;
  if (is_on_a_drive) return fmt::format("file:///{}:{}", path[5], path.substr(6));
  return "file://wsl.localhost/" + support::url_escaped(distribution) + path;
}

}  // namespace cli
