#include "intake/item.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "intake/names.hpp"
#include "support/text.hpp"

namespace instructor::intake {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Takes the last extension off the name, and returns it in lower case.
std::string take_extension(std::string& name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string::npos) return "";
  std::string extension = support::lower_case(name.substr(dot + 1));
  extension.erase(extension.find_last_not_of(' ') + 1);
  name.erase(dot);
  return extension;
}

bool is_compression(const std::string& extension) {
  return is_one_of(extension, {"gz", "bz2", "xz", "zst", "lz4", "lzma"});
}

FileType type_of_extension(const std::string& extension) {
  // Some systems number a copy after its extension: "vector_add.cu (1)", "vector_add.cu-1".
  const bool is_numbered_cuda =
      extension.starts_with("cu") &&
      extension.find_first_not_of(" -()0123456789", 2) == std::string::npos;
  if (is_numbered_cuda || extension == "cuda") return FileType::cuda;
  if (is_one_of(extension, {"", "txt", "c", "cc", "cpp", "cxx", "cuh"})) return FileType::text;
  if (is_one_of(extension, {"h", "hpp"})) return FileType::header;
  if (is_one_of(extension, {"html", "htm", "ipynb", "rtf", "md"})) return FileType::document;
  if (is_one_of(extension, {"zip", "7z", "rar", "tar", "tgz", "tbz", "tbz2", "txz", "tzst"}) ||
      is_compression(extension)) {
    return FileType::archive;
  }
  return FileType::other;
}

}  // namespace

FileName file_name(std::string_view path) {
  FileName name{path_parts(path).back()};
  name.type = type_of_extension(take_extension(name.stem));
  std::string shorter = name.stem;
  const std::string inner = take_extension(shorter);
  if (name.type == FileType::archive && inner == "tar") return {shorter, FileType::archive};
  if ((name.type == FileType::text || name.type == FileType::cuda) &&
      type_of_extension(inner) == FileType::cuda) {
    return {shorter, FileType::cuda};
  }
  return name;
}

std::string uncompressed_name(std::string_view path) {
  std::string name = path_parts(path).back();
  if (!is_compression(take_extension(name))) return "";
  std::string stem = name;
  const std::string inner = take_extension(stem);
  // Without an extension it could be any archive, which must not pass for text.
  return inner.empty() || inner == "tar" || type_of_extension(inner) == FileType::other ? "" : name;
}

bool is_unread_document(std::string_view path) {
  std::string name(path);
  return is_one_of(take_extension(name), {"pdf", "doc", "docx", "odt", "pages"});
}

bool is_litter(std::string_view name) {
  return name.starts_with('.') ||
         is_one_of(support::lower_case(name),
                   {"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin"});
}

bool is_build_folder(std::string_view name) {
  const std::string lower = support::lower_case(name);
  return lower == "build" || lower.starts_with("build-") || lower.starts_with("build_") ||
         lower.starts_with("cmake-build-");
}

bool is_skipped_folder(std::string_view name) {
  return is_litter(name) || is_build_folder(name) ||
         is_one_of(support::lower_case(name),
                   {"cmakefiles", "node_modules", "venv", "__pycache__"});
}

std::string too_large_for_a_source() {
  return fmt::format("is larger than {} MB, which no answer is", largest_source / megabyte);
}

}  // namespace instructor::intake
