/// @file
/// A thing that was found in a submission, and what its name says about it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace instructor::intake {

namespace fs = std::filesystem;

constexpr std::uint64_t megabyte = std::uint64_t{1} << 20;
constexpr std::uint64_t largest_source = 4 * megabyte;
constexpr std::size_t most_files = 20'000;  ///< In a folder or archive, outside skipped folders.

struct Item {
  enum class Kind : char {
    file = 'f',
    unread = 'n',      ///< A file or folder whose name says that it holds no answer.
    unreadable = 'u',  ///< One file, which `problem` is about.
    closed = 'c',      ///< A folder or archive that could hold any answer. `problem` says why.
  };
  Kind kind = Kind::file;
  std::string path{};     ///< Below the folder or archive that was read; "" for that itself.
  fs::path file{};        ///< Where its bytes are.
  std::string problem{};  ///< What follows its name in a sentence: "is a link".
};

enum class FileType : std::uint8_t {
  cuda,      ///< NAME.cu, also with a second extension that an editor added.
  text,      ///< Other files that code gets saved in.
  document,  ///< Pages and notebooks: they may hold code, but cannot be compiled.
  header,    ///< Never an answer, but one may depend on it.
  archive,
  other,
};

struct FileName {
  std::string stem;
  FileType type = FileType::other;
};

/// Takes the last name of the path apart.
FileName file_name(std::string_view path);

/// "vector_add.cu" for "vector_add.cu.gz". Empty unless the name says that it is one compressed
/// file, of a kind that is read.
std::string uncompressed_name(std::string_view path);

/// PDF, Word and the like: people paste code into them, but their text is not read.
bool is_unread_document(std::string_view path);

/// What systems and editors leave behind: `__MACOSX`, `Thumbs.db`, and names with a leading dot.
bool is_litter(std::string_view name);

/// `build` and the like. Of such a folder, only the `.cu` files are read.
bool is_build_folder(std::string_view name);

/// Whether a folder of this name, within a submission, is filled by programs and not by people.
bool is_skipped_folder(std::string_view name);

/// The `problem` of a source that is larger than `largest_source`.
std::string too_large_for_a_source();

}  // namespace instructor::intake
