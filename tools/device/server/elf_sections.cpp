#include "server/elf_sections.hpp"

#include <algorithm>
#include <cstring>
#include <filesystem>

namespace sim {

template <class T>
std::vector<T> ElfSections::read_at(std::uint64_t offset, std::uint64_t count) {
  constexpr std::uint64_t largest_section = 16U << 20;
  if (offset > file_bytes_ || count > std::min(file_bytes_ - offset, largest_section) / sizeof(T))
    return {};
  std::vector<T> values(count);
  file_.seekg(static_cast<std::streamoff>(offset));
  file_.read(reinterpret_cast<char*>(values.data()),
             static_cast<std::streamsize>(count * sizeof(T)));
  return file_ ? values : std::vector<T>();
}

ElfSections::ElfSections(const std::string& path) {
  std::error_code error;
  const std::uint64_t bytes =
      std::filesystem::file_size(path, error);  // Only a plain file has one.
  if (error) return;
  file_bytes_ = bytes;
  file_.open(path, std::ios::binary);
  const std::vector header = read_at<Elf64_Ehdr>(0, 1);
  if (header.empty() || std::memcmp(header[0].e_ident, ELFMAG, SELFMAG) != 0) return;
  sections_ = read_at<Elf64_Shdr>(header[0].e_shoff, header[0].e_shnum);
  if (header[0].e_shstrndx < sections_.size()) {
    const Elf64_Shdr& names = sections_[header[0].e_shstrndx];
    names_ = read_at<char>(names.sh_offset, names.sh_size);
  }
  names_.push_back('\0');
}

std::vector<std::uint8_t> ElfSections::read(std::string_view name) {
  for (const Elf64_Shdr& section : sections_) {
    if (section.sh_name < names_.size() && name == &names_[section.sh_name] &&
        (section.sh_flags & SHF_COMPRESSED) == 0)
      return read_at<std::uint8_t>(section.sh_offset, section.sh_size);
  }
  return {};
}

}  // namespace sim
