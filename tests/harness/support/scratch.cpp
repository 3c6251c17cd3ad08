#include "harness/support/scratch.hpp"

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace harness {

Scratch::Scratch() {
  const char* chosen = std::getenv("TMPDIR");
  const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  folder_ = std::filesystem::absolute(parent) / "workbook-XXXXXX";
  if (mkdtemp(folder_.data()) == nullptr) {
    throw std::runtime_error("cannot make a folder in " + parent +
                             ": set TMPDIR to a folder that you can write to");
  }
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

}  // namespace harness
