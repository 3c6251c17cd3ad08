#include "engine/sites.hpp"

#include <unistd.h>

#include <algorithm>
#include <limits>

namespace sim {
namespace {

/// Include folders are known by what they hold, since a toolchain can be installed anywhere.
bool is_in_library_folder(std::string path) {
  for (std::size_t slash = path.rfind('/'); slash != std::string::npos; slash = path.rfind('/')) {
    path.resize(slash);
    for (const char* landmark :
         {"/cuda_runtime.h", "/bits/stl_vector.h", "/features.h", "/stdatomic.h", "/nv/target"}) {
      const bool is_include = path.find("/include") != std::string::npos;
      if (is_include && access((path + landmark).c_str(), F_OK) == 0) return true;
    }
  }
  return false;
}

}  // namespace

Site Sites::number(const std::string& file, int line) {
  const auto [entry, is_new] = numbers_.try_emplace({line, file}, no_site);
  if (is_new && lines_.size() <= std::numeric_limits<Site>::max()) {
    entry->second = static_cast<Site>(lines_.size());
    lines_.push_back({file, line});
  }
  return entry->second;
}

bool is_students_file(const std::string& file) {
  const std::string name = file.substr(file.rfind('/') + 1);
  const bool generated = name.empty() || name.starts_with("??") || name.starts_with("tmpxft_") ||
                         name.starts_with("nvcc_internal_") || name.ends_with(".stub.c");
  return !generated && !is_in_library_folder(file);
}

}  // namespace sim
