/// @file
/// Everything in one submission, with its archives opened and its sources looked at.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "intake/item.hpp"
#include "intake/names.hpp"
#include "intake/naming.hpp"

namespace instructor::intake {

/// An item, with its `path` made whole: through every archive on the way, and unique.
struct HandedIn {
  Item item;
  std::uint64_t upload = 0;  ///< See `Part`.
};

/// A file that may hold code. Its bytes stay on disk.
struct Source {
  std::string origin;
  fs::path file;
  FileType type = FileType::cuda;
  std::uint64_t upload = 0;
  Naming naming{};
  bool is_courses_own = false;  ///< If so, it was not read.
  std::string problem{};        ///< Why else it was not read; see `Item`.

  std::set<std::string> defined{};    ///< The exercises whose function it defines.
  std::set<std::string> unstarted{};  ///< Those whose starter it is.
  std::set<std::string> includes{};   ///< What it includes in quotes, but for the course's headers.
  bool is_blank = false;
  bool gives_address = false;  ///< It is an LMS's online text, with a web address and no answer.
  std::string text_id{};       ///< See `id_of_text`.
};

struct Contents {
  std::vector<Source> sources;      ///< In the order of their origins.
  std::vector<std::string> closed;  ///< A sentence for each folder or archive that was not read.
  std::vector<std::string> names;   ///< Of all that is not the course's own.
  std::vector<Item> headers;        ///< The course's own too, which the student may have changed.
};

/// @param scratch a folder for what is unpacked, which must outlive the result
Contents read_contents(std::vector<HandedIn> handed_in, const fs::path& scratch,
                       const std::vector<support::Exercise>& course, const NameDecoder& decode);

}  // namespace instructor::intake
