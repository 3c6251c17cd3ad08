#include "intake/changed_headers.hpp"

#include <fmt/format.h>

#include "intake/student_folder.hpp"
#include "support/course_headers.hpp"
#include "support/encoding.hpp"
#include "support/fingerprint.hpp"
#include "support/includes.hpp"

namespace instructor::intake {
namespace {

/// Every exercise has a task.hpp, so that goes by its folder too.
bool is_copy_of(const Item& theirs, const fs::path& ours) {
  const std::vector<std::string> parts = path_parts(theirs.path);
  if (parts.back() != ours.filename()) return false;
  return parts.back() != "task.hpp" || parts.size() == 1 ||
         parts[parts.size() - 2] == ours.parent_path().filename();
}

}  // namespace

std::string doubt_about_headers(const Contents& contents, const support::Exercise& exercise,
                                const fs::path& answer) {
  if (contents.headers.empty()) return "";
  std::set<std::string> included;
  for (const support::Include& include :
       support::includes_in(support::compilable_source(support::read_needed_file(answer)))) {
    included.insert(path_parts(include.name).back());
  }
  for (const fs::path& ours : support::headers_for_answers(exercise)) {
    if (ours != exercise.task && !included.contains(ours.filename())) continue;
    const std::string original = support::fingerprint(support::read_needed_file(ours));
    for (const Item& theirs : contents.headers) {
      if (is_copy_of(theirs, ours) &&
          support::fingerprint(read_source(theirs.file).bytes) != original) {
        return fmt::format(
            "{} differs from the course's header, which is what answers are compiled with.",
            quoted_name(theirs.path));
      }
    }
  }
  return "";
}

}  // namespace instructor::intake
