/// @file
/// The sections of a program or a library. The file is the student's, and may hold anything.
#pragma once

#include <elf.h>

#include <cstdint>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace sim {

class ElfSections {
 public:
  explicit ElfSections(const std::string& path);

  /// Empty if it is missing, damaged, compressed or huge.
  std::vector<std::uint8_t> read(std::string_view name);

 private:
  template <class T>
  std::vector<T> read_at(std::uint64_t offset, std::uint64_t count);

  std::ifstream file_;
  std::uint64_t file_bytes_ = 0;
  std::vector<Elf64_Shdr> sections_;
  std::vector<char> names_;
};

}  // namespace sim
