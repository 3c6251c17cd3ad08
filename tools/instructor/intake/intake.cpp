#include "intake/intake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "intake/changed_headers.hpp"
#include "intake/choice.hpp"
#include "intake/class_list.hpp"
#include "intake/student_folder.hpp"
#include "support/encoding.hpp"
#include "support/files.hpp"
#include "support/temp_folder.hpp"
#include "support/text.hpp"
#include "system/files.hpp"

namespace instructor {
namespace intake {
namespace {

void make_staging_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    throw support::Error(fmt::format("cannot make {}: {}. Check its permissions and free space.",
                                     support::shown_path(folder), error.message()));
  }
}

IntakeRequest completed(IntakeRequest request) {
  const std::vector<std::string> names = layout_names();
  if (!request.layout.empty() && std::ranges::find(names, request.layout) == names.end()) {
    throw support::Error(fmt::format("there is no layout {}. The layouts are {}.",
                                     quoted_name(request.layout), quoted_names(names)));
  }
  for (const support::Exercise& exercise : request.graded) {
    if (std::ranges::count(request.course, exercise.name, &support::Exercise::name) == 0) {
      request.course.push_back(exercise);
    }
  }
  request.ignored.push_back(request.staging);
  return request;
}

void check_can_be_read(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status) || fs::is_regular_file(status)) return;
  throw support::Error(fmt::format(
      "cannot read {}: {}. Name the folder or the zip that has the students' work.",
      support::shown_path(path), error ? error.message() : "It is no folder or regular file"));
}

/// The download that lies, still zipped, alone in the folder; or nothing.
std::unique_ptr<Bundle> download_within(Bundle& folder, const fs::path& scratch,
                                        const IntakeRequest& request, const NameDecoder& decode) {
  std::vector<TopEntry> entries = folder.list({}).entries;
  std::erase_if(entries, [](const TopEntry& e) { return is_litter(e.name) || !may_hold_work(e); });
  if (entries.size() != 1 || !support::lower_case(entries[0].name).ends_with(".zip"))
    return nullptr;
  const Fetched files = folder.fetch({}, {entries[0].stored});
  if (files.empty()) return nullptr;
  std::unique_ptr<Bundle> inner = archive_bundle(files.begin()->second, scratch, decode);
  try {
    return is_lms_download(*inner, request) ? std::move(inner) : nullptr;
  } catch (const support::Error&) {
    return nullptr;  // It is then one student's, and is refused with its reason.
  }
}

std::unique_ptr<Bundle> open_bundle(const fs::path& path, const fs::path& scratch,
                                    const IntakeRequest& request, const NameDecoder& decode) {
  if (fs::is_directory(path)) {
    std::unique_ptr<Bundle> folder = folder_bundle(path, request.ignored, decode);
    std::unique_ptr<Bundle> inner = download_within(*folder, scratch, request, decode);
    return inner ? std::move(inner) : std::move(folder);
  }
  if (file_name(path.string()).type == FileType::cuda) {
    throw support::Error(
        fmt::format("{0} is one file, and not a class. Grade it with `check EXERCISE --file {0}`.",
                    support::shown_path(path)));
  }
  return archive_bundle(path, scratch, decode);
}

/// What a student handed in, the latest attempt first.
using Attempts = std::map<std::uint64_t, std::vector<HandedIn>, std::greater<>>;

void add_items(Attempts& attempts, const Part& part, std::vector<Item> items) {
  std::vector<HandedIn>& handed_in = attempts[part.attempt];
  for (Item& item : items) {
    item.path = joined_path(part.origin, item.path);
    handed_in.push_back({std::move(item), part.upload});
  }
}

/// Everything else reads the copy, so a file that changes during the run cannot change a mark.
void stage(Answer& answer, const fs::path& copy) {
  const SourceBytes source = read_source(answer.file);
  if (!source.problem.empty()) {
    const std::string note = quoted_name(answer.origin) + ' ' + source.problem + '.';
    answer = {Answer::State::undecided, {}, "", note, "", cli::digest(note)};
    return;
  }
  make_staging_folder(copy.parent_path());
  support::write_file(copy, source.bytes);
  answer.file = copy;
}

/// The latest attempt that has work on the exercise counts, for students often hand in the files of
/// one assignment one at a time.
std::pair<Answer, const Contents*> latest_answer(const std::vector<Contents>& attempts,
                                                 const std::string& exercise,
                                                 const std::string& chosen) {
  const Answer latest = choose_answer(attempts.front(), exercise, chosen);
  for (std::size_t at = 1; !latest.holds_work() && at < attempts.size(); ++at) {
    Answer earlier = choose_answer(attempts[at], exercise, chosen);
    if (!earlier.holds_work()) continue;
    earlier.note = support::trimmed(
        "This is from an earlier attempt, since the latest has no work on it. " + earlier.note);
    return {earlier, &attempts[at]};
  }
  return {latest, &attempts.front()};
}

Submission submission_of(const Claim& claim, Attempts handed_in, std::size_t position,
                         const IntakeRequest& request, const NameDecoder& decode) {
  const support::TempFolder scratch(request.staging);
  std::vector<Contents> attempts;
  std::vector<std::uint64_t> orders;
  std::vector<std::string> documents;
  for (auto& [attempt, things] : handed_in) {
    std::uint64_t& order = orders.emplace_back(attempt);
    for (const HandedIn& thing : things) order = std::max(order, thing.upload);
    attempts.push_back(read_contents(std::move(things), scratch.path(std::to_string(attempt)),
                                     request.course, decode));
    std::ranges::copy_if(attempts.back().names, std::back_inserter(documents), is_unread_document);
  }
  Submission submission{claim.student, {}, claim.notes, quoted_names(documents)};
  for (const Part& part : claim.parts) {
    submission.entries.push_back(claim_by_name(part.entry).student.key);
  }
  constexpr std::size_t most_notes = 10;
  const std::vector<std::string>& closed = attempts.front().closed;
  std::copy_n(closed.begin(), std::min(closed.size(), most_notes),
              std::back_inserter(submission.notes));
  std::map<std::string, std::string> choices;
  if (request.choices.contains(claim.student.key)) choices = request.choices.at(claim.student.key);
  for (const support::Exercise& exercise : request.course) {
    const bool is_graded =
        std::ranges::count(request.graded, exercise.name, &support::Exercise::name) > 0;
    auto [answer, contents] = latest_answer(attempts, exercise.name, choices[exercise.name]);
    if (!is_graded && !answer.holds_work()) continue;
    if (answer.state == Answer::State::found) {
      stage(answer, fs::absolute(request.staging) / std::to_string(position) / exercise.name /
                        (exercise.name + ".cu"));
    }
    if (answer.state == Answer::State::found && answer.holds_work() && answer.doubt.empty()) {
      answer.doubt = doubt_about_headers(*contents, exercise, answer.file);
    }
    answer.sent = {claim.student.layout, orders[contents - attempts.data()]};
    (is_graded ? submission.answers : submission.other_answers)[exercise.name] = std::move(answer);
  }
  return submission;
}

Download download_of(const fs::path& path, const IntakeRequest& request) {
  check_can_be_read(path);
  const NameDecoder decode(request.name_encoding);
  // Beside the answers, since TMPDIR may be small, or in memory.
  const support::TempFolder scratch(request.staging);
  const std::unique_ptr<Bundle> bundle = open_bundle(path, scratch.path(), request, decode);
  const ClassList list = find_class(*bundle, path, request);

  std::set<std::string> needed;
  for (const Claim& claim : list.students) {
    for (const Part& part : claim.parts) {
      if (part.problem.empty()) needed.insert(part.entry.stored);
    }
  }
  bundle->prepare(list.level, needed);

  Download download{list.layout, {}, list.notes};
  for (std::size_t position = 0; position < list.students.size(); ++position) {
    Claim claim = list.students[position];
    claim.student.layout = list.layout;
    Attempts handed_in;
    for (const Part& part : claim.parts) {
      add_items(handed_in, part,
                part.problem.empty()
                    ? bundle->items(list.level, part.entry.stored)
                    : std::vector<Item>{{Item::Kind::closed, "", {}, part.problem}});
    }
    download.submissions.push_back(
        submission_of(claim, std::move(handed_in), position, request, decode));
  }
  return download;
}

Submission only_submission(const fs::path& path, const IntakeRequest& request) {
  check_can_be_read(path);
  const NameDecoder decode(request.name_encoding);
  const fs::path real = fs::canonical(path);
  const std::string name = decode(real.filename().string());
  const Claim claim = claim_by_name({name, name, fs::is_directory(real)});
  Attempts handed_in;
  add_items(handed_in, claim.parts.front(), items_on_disk(real, request.ignored, decode));
  return submission_of(claim, std::move(handed_in), 0, request, decode);
}

}  // namespace
}  // namespace intake

std::vector<std::string> layout_names() {
  std::vector<std::string> names;
  names.reserve(intake::layouts.size());
  for (const intake::Layout& layout : intake::layouts) names.emplace_back(layout.name);
  std::ranges::sort(names);
  return names;
}

std::string id_of_text(std::string_view saved) {
  return cli::digest(support::trimmed(support::source_as_utf8(saved)));
}

Download read_download(const std::filesystem::path& path, const IntakeRequest& request) {
  return intake::download_of(path, intake::completed(request));
}

Submission read_submission(const std::filesystem::path& path, const IntakeRequest& request) {
  return intake::only_submission(path, intake::completed(request));
}

}  // namespace instructor
