#include "engine/sites.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>

#include "toolchain_folders.hpp"

namespace sim {

Site Sites::number(const std::string& file, int line) {
  const auto [entry, is_new] = numbers_.try_emplace({line, file}, no_site);
  if (is_new && lines_.size() <= std::numeric_limits<Site>::max()) {
    entry->second = static_cast<Site>(lines_.size());
    lines_.push_back({file, line});
  }
  return entry->second;
}

bool is_toolchain_header(const std::string& file) {
  namespace fs = std::filesystem;
  std::error_code absent;
  for (fs::path folder = fs::canonical(fs::path(file).parent_path(), absent);
       folder.has_relative_path(); folder = folder.parent_path()) {
    const auto is_folder = [&](const char* searched) {
      return fs::equivalent(folder, searched, absent);
    };
    if (std::ranges::any_of(toolchain_folders, is_folder)) return true;
  }
  return false;
}

}  // namespace sim
