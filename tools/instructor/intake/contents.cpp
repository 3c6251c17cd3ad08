#include "intake/contents.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "intake/definitions.hpp"
#include "intake/intake.hpp"
#include "intake/student_archive.hpp"
#include "intake/student_folder.hpp"
#include "support/course_headers.hpp"
#include "support/encoding.hpp"
#include "support/includes.hpp"
#include "support/interrupt.hpp"
#include "support/starter.hpp"
#include "support/text.hpp"

namespace instructor::intake {
namespace {

constexpr int deepest_archive = 4;
constexpr int most_archives = 100;
constexpr int most_refusals = 5;
constexpr std::uint64_t most_unpacked_bytes = 2048 * megabyte;
constexpr std::uint64_t most_read_bytes = 32 * megabyte;

void sort_by_path(std::vector<HandedIn>& things) {
  std::ranges::stable_sort(
      things, {}, [](const HandedIn& thing) { return std::tie(thing.item.path, thing.upload); });
}

bool is_archive(const Item& item) {
  if (item.kind != Item::Kind::file) return false;
  const FileType type = file_name(item.path).type;
  // A zip gets renamed where an LMS accepts only `.cu` files.
  return type == FileType::archive ||
         (type == FileType::cuda && read_source(item.file).bytes.starts_with("PK\3\4"));
}

/// Opens archives, and those within them, while the student's allowance lasts.
class ArchiveOpener {
 public:
  ArchiveOpener(const fs::path& scratch, const NameDecoder& decode)
      : scratch_(scratch), decode_(decode) {}

  std::vector<HandedIn> open_all(std::vector<HandedIn> things) {
    std::vector<HandedIn> opened;
    for (depth_ = 1; !things.empty(); ++depth_) {
      sort_by_path(things);
      for (const HandedIn& thing : std::exchange(things, {})) {
        if (!is_archive(thing.item)) {
          opened.push_back(thing);
          continue;
        }
        for (Item& item : open(thing.item)) {
          item.path = joined_path(thing.item.path, item.path);
          things.push_back({item, thing.upload});
        }
      }
    }
    return opened;
  }

 private:
  std::string exhausted() const {
    if (depth_ > deepest_archive) return fmt::format("it lies within {} others", deepest_archive);
    if (refusals_ >= most_refusals) return fmt::format("so were {} others", most_refusals);
    if (archives_ >= most_archives || items_ > most_files || bytes_ > most_unpacked_bytes) {
      return "too much was unpacked before it";
    }
    return "";
  }

  std::vector<Item> open(const Item& archive) {
    if (const std::string reason = exhausted(); !reason.empty()) {
      return {{Item::Kind::closed, "", {}, "was refused: " + reason}};
    }
    std::vector<Item> items =
        unpack_student_archive(archive, scratch_ / std::to_string(archives_++), decode_);
    items_ += items.size();
    for (const Item& item : items) {
      if (item.kind == Item::Kind::closed) ++refusals_;
      if (item.kind == Item::Kind::file) bytes_ += fs::file_size(item.file);
    }
    return items;
  }

  const fs::path& scratch_;
  const NameDecoder& decode_;
  int depth_ = 0;
  int archives_ = 0;
  int refusals_ = 0;
  std::size_t items_ = 0;
  std::uint64_t bytes_ = 0;
};

/// Pages and notebooks escape their code, so a mention must do.
void look_into_document(Source& source, const std::string& text,
                        const std::vector<support::Exercise>& course) {
  for (const support::Exercise& exercise : course) {
    if (support::contains(text, exercise.name + '(') && support::contains(text, "__global__")) {
      source.defined.insert(exercise.name);
    }
  }
  const std::string name = path_parts(source.origin).back();
  const std::size_t body = text.find("<body");
  source.gives_address =
      (name == "onlinetext.html" || name == "text.html") && source.defined.empty() &&
      text.find("://", body == std::string::npos ? 0 : body) != std::string::npos;
}

void look_into(Source& source, const std::string& bytes,
               const std::vector<support::Exercise>& course) {
  const std::string code = support::compilable_source(bytes);
  if (source.type == FileType::document) return look_into_document(source, code, course);
  const std::set<std::string> functions = host_functions_defined(code);
  for (const support::Exercise& exercise : course) {
    if (functions.contains(exercise.name)) source.defined.insert(exercise.name);
    const bool may_answer =
        functions.contains(exercise.name) || source.naming.exercise == exercise.name;
    if (may_answer && support::is_original_starter(exercise, bytes))
      source.unstarted.insert(exercise.name);
  }
  for (const support::Include& include : support::includes_in(code)) {
    if (include.is_quoted) source.includes.insert(include.name);
  }
  std::erase_if(source.includes, [&](const std::string& name) {
    return std::ranges::any_of(course, [&](const support::Exercise& exercise) {
      const auto has_it = [&](const fs::path& folder) {
        std::error_code absent;
        return fs::exists(folder / name, absent);
      };
      return (source.defined.contains(exercise.name) || source.naming.exercise == exercise.name) &&
             std::ranges::any_of(support::include_folders(exercise), has_it);
    });
  });
  source.is_blank = !has_code(code);
  source.text_id = id_of_text(bytes);
}

/// `.cu` files come first, and those named for an exercise before the rest, should the allowance
/// run out.
void read_sources(std::vector<Source>& sources, const std::vector<support::Exercise>& course) {
  std::vector<Source*> unread;
  for (Source& source : sources) {
    if (!source.is_courses_own && source.problem.empty()) unread.push_back(&source);
  }
  std::ranges::stable_sort(unread, {}, [](const Source* source) {
    return std::pair(source->type, source->naming.exercise.empty());
  });
  std::uint64_t bytes_read = 0;
  for (Source* source : unread) {
    support::stop_if_interrupted();
    if (bytes_read > most_read_bytes) {
      source->problem = fmt::format("was not read: there are over {} MB of text before it",
                                    most_read_bytes / megabyte);
      continue;
    }
    const SourceBytes read = read_source(source->file);
    bytes_read += read.bytes.size();
    source->problem = read.problem;
    // macOS's "._NAME" files, which an LMS's prefix keeps from being known by their name.
    if (read.bytes.starts_with(std::string_view("\0\5\x16\7", 4))) source->type = FileType::other;
    if (read.problem.empty()) look_into(*source, read.bytes, course);
  }
  std::erase_if(sources, [](const Source& source) { return source.type == FileType::other; });
}

}  // namespace

Contents read_contents(std::vector<HandedIn> handed_in, const fs::path& scratch,
                       const std::vector<support::Exercise>& course, const NameDecoder& decode) {
  handed_in = ArchiveOpener(scratch, decode).open_all(std::move(handed_in));
  sort_by_path(handed_in);
  std::vector<std::string> paths;
  paths.reserve(handed_in.size());
  for (const HandedIn& thing : handed_in) paths.push_back(thing.item.path);
  const CourseCopies copies(paths, course);

  Contents contents;
  std::map<std::string, int> uses;
  for (const auto& [item, upload] : handed_in) {
    const FileType type = file_name(item.path).type;
    const bool is_closed = item.kind == Item::Kind::closed ||
                           (item.kind == Item::Kind::unreadable && type == FileType::archive);
    const bool is_source = !is_closed && item.kind != Item::Kind::unread &&
                           type != FileType::other && type != FileType::header;
    if (item.kind == Item::Kind::file &&
        (type == FileType::header || item.path.ends_with(".cuh"))) {
      contents.headers.push_back(item);
    }
    const Naming naming = is_source ? naming_of(item.path, course) : Naming{};
    const bool is_courses_own = copies.is_own_file(item.path, naming);
    if (!is_courses_own && !item.path.empty()) contents.names.push_back(item.path);
    if (is_closed && !is_courses_own) {
      contents.closed.push_back(fmt::format(
          "{} {}.", item.path.empty() ? "The submission" : quoted_name(item.path), item.problem));
    } else if (is_source) {
      const int use = ++uses[item.path];
      const std::string origin = use == 1 ? item.path : fmt::format("{} #{}", item.path, use);
      contents.sources.push_back(
          {origin, item.file, type, upload, naming, is_courses_own, item.problem});
    }
  }
  read_sources(contents.sources, course);
  for (const Source& source : contents.sources) {
    if (!source.gives_address) continue;
    contents.closed.push_back(quoted_name(source.origin) +
                              " gives a web address, which was not visited.");
  }
  return contents;
}

}  // namespace instructor::intake
