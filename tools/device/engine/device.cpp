#include "engine/device.hpp"

#include <filesystem>

namespace sim {

bool Device::is_students_file(const std::string& file) const {
  std::error_code absent;
  const bool is_given =
      file.ends_with(".hpp") &&
      std::filesystem::equivalent(std::filesystem::path(file).parent_path(), given_headers, absent);
  return !is_given && !is_toolchain_header(file);
}

void Device::show_printed() {
  if (printed.empty()) return;
  host.print(printed);
  printed.clear();
}

}  // namespace sim
