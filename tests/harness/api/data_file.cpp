#include "harness/api/data_file.hpp"

#include "support/files.hpp"

namespace harness {

std::string data_file(const std::string& name, std::source_location caller) {
  return support::read_needed_file(support::fs::path(caller.file_name()).parent_path() / "data" /
                                   name);
}

}  // namespace harness
