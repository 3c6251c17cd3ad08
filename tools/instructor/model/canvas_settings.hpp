/// @file
/// What the course file says of the sheet for Canvas.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace instructor {

struct CanvasSettings {
  std::string assignment{};           ///< The column's name; the class's title if empty.
  std::filesystem::path gradebook{};  ///< A gradebook that Canvas exported, or empty.
  /// Whose marks in that gradebook may be replaced by lower ones.
  std::vector<std::string> may_lower{};
  bool may_lower_all = false;
};

}  // namespace instructor
