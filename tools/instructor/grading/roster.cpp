#include "grading/roster.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "course/nearest_match.hpp"
#include "grading/common_exercises.hpp"
#include "intake/intake.hpp"
#include "support/text.hpp"
#include "system/status_line.hpp"

namespace instructor {
namespace {

void require_student(const KeptClass& kept, const std::string& student, const std::string& place) {
  if (kept.members.contains(student)) return;
  std::vector<std::string> keys;
  keys.reserve(kept.members.size());
  for (const auto& [key, member] : kept.members) keys.push_back(key);
  const std::string match = cli::nearest_match(student, keys);
  throw support::Error(
      fmt::format("{}: the class has no student '{}'. {}", place, support::printable(student),
                  match.empty() ? "Write the name as the first column of grades.csv has it."
                                : "Did you mean '" + support::printable(match) + "'?"));
}

template <class Decision>
void check_decisions(const std::vector<Decision>& decisions, const Roster& roster) {
  for (const Decision& decision : decisions) {
    const std::string place =
        fmt::format("{}:{}", support::shown_path(roster.course.file), decision.line);
    require_student(roster.kept, decision.student, place);
    if (std::ranges::count(roster.kept.exercises, decision.exercise) == 0) {
      cli::warn(fmt::format("{}: {} is not graded, so this entry has no effect.", place,
                            decision.exercise));
    }
  }
}

/// Returns the batch. With no exercises, every one of the course is looked for.
KeptClass read_batch(const cli::Workspace& workspace, const ClassOptions& options,
                     const Roster& roster, const OutFolder& out) {
  const Course& course = roster.course;
  IntakeRequest request{.course = workspace.manifest.exercises,
                        .staging = out.scratch() / "answers",
                        .layout = options.layout};
  request.name_encoding = options.name_encoding;
  request.ignored = {out.path(), course.file, course.canvas.gradebook};
  for (const FileChoice& choice : course.choices) {
    request.choices[choice.student][choice.exercise] = choice.file;
  }
  for (const ExerciseSettings& settings : roster.exercises) {
    request.graded.push_back(*settings.exercise);
  }
  if (request.graded.empty()) request.graded = request.course;
  cli::StatusLine status;
  status.show("Reading the submissions");
  return class_in(read_download(options.submissions, request), fs::canonical(options.submissions));
}

void add_submissions(const cli::Workspace& workspace, const ClassOptions& options, Roster& roster,
                     const OutFolder& out) {
  KeptClass batch = read_batch(workspace, options, roster, out);
  const std::size_t offered = batch.members.size();
  roster.news = add_batch(roster.kept, std::move(batch));
  if (const std::size_t others =
          roster.kept.members.size() - std::min(offered, roster.kept.members.size());
      others > 0) {
    fmt::print("{} from earlier runs {} in the class. To take one out, use --remove STUDENT.\n",
               support::counted(others, "student"), others == 1 ? "stays" : "stay");
  }
}

/// Returns whether they are named in this run. It leaves none if the class's work is to decide.
bool choose_exercises(const support::Manifest& manifest, const ClassOptions& options,
                      Roster& roster) {
  KeptClass& kept = roster.kept;
  const bool keeps_flag = kept.chosen_by == ChosenBy::flag && options.course_file.empty();
  if (!keeps_flag || !options.exercises.empty()) {
    roster.exercises = chosen_exercises(roster.course, manifest, options.exercises);
  }
  if (!roster.exercises.empty()) {
    kept.chosen_by = options.exercises.empty() ? ChosenBy::course_file : ChosenBy::flag;
    return true;
  }
  if (kept.chosen_by != ChosenBy::work)
    roster.exercises = chosen_exercises(roster.course, manifest, kept.exercises);
  return false;
}

/// Reports of 0.1.0 do not say whether an exercise was set, or one student worked ahead.
void note_rare_exercises(const support::Manifest& manifest, Roster& roster) {
  std::vector<std::string> rare = roster.kept.exercises;
  for (const std::string& name : common_exercises(roster.kept, manifest)) std::erase(rare, name);
  if (rare.empty()) return;
  roster.news.push_back(
      fmt::format("Few students have worked on these, but they count, as they did before: {}. To "
                  "choose, use --exercises or a course file.",
                  fmt::join(rare, ", ")));
}

void remove_student(Roster& roster, const std::string& student) {
  const auto refuse_entries = [&](const auto& decisions) {
    for (const auto& decision : decisions) {
      if (decision.student != student) continue;
      throw support::Error(fmt::format(
          "{}:{} is about '{}'. Take that entry out, and then use --remove.",
          support::shown_path(roster.course.file), decision.line, support::printable(student)));
    }
  };
  refuse_entries(roster.course.choices);
  refuse_entries(roster.course.overrides);
  roster.kept.members.erase(student);
}

void guess_exercises(const support::Manifest& manifest, const ClassOptions& options,
                     Roster& roster) {
  const std::vector<std::string> names = common_exercises(roster.kept, manifest);
  if (names.empty()) {
    throw support::Error(fmt::format(
        "nobody in {} has a file for any exercise. Check the path or, to give everyone a mark "
        "all the same, name the exercises with --exercises.",
        options.submissions));
  }
  roster.exercises = chosen_exercises(roster.course, manifest, names);
  roster.kept.chosen_by = ChosenBy::work;
  fmt::print(
      "No exercises are named, so those that the class has worked on are graded: {}.\n"
      "To choose, use --exercises or a course file.\n",
      fmt::join(names, ", "));
}

/// Leaves each member an answer to each graded exercise, and of the others those that hold work.
void fit_answers_to_exercises(KeptClass& kept) {
  for (auto& [key, member] : kept.members) {
    std::erase_if(member.answers, [&](const auto& entry) {
      return !entry.second.answer.holds_work() && !entry.second.judgement &&
             std::ranges::count(kept.exercises, entry.first) == 0;
    });
    KeptAnswer none;
    if (!member.has_all_work) {
      none.answer.state = Answer::State::undecided;
      none.answer.note =
          "Work on this exercise was not kept. Once its download is graded again, it has a mark.";
    }
    for (const std::string& exercise : kept.exercises) member.answers.try_emplace(exercise, none);
  }
}

/// A choice is among a download's files, and only the one that was taken is kept.
void note_idle_choices(Roster& roster) {
  for (const FileChoice& choice : roster.course.choices) {
    const KeptAnswer& kept = roster.kept.members.at(choice.student).answers[choice.exercise];
    if (!kept.was_stored || kept.answer.origin == choice.file) continue;
    roster.news.push_back(fmt::format(
        "The choice for {} on {} takes effect when the download that has that file is graded.",
        choice.student, choice.exercise));
  }
}

}  // namespace

Roster read_roster(const cli::Workspace& workspace, const ClassOptions& options,
                   const fs::path& course_file, KeptClass kept, const OutFolder& out) {
  const support::Manifest& manifest = workspace.manifest;
  if (options.submissions.empty() && kept.members.empty()) {
    throw support::Error(options.out + " holds no class yet. Name the submissions to grade.");
  }
  Roster roster{.course = read_course(course_file, manifest)};
  roster.kept = std::move(kept);
  const bool is_named = choose_exercises(manifest, options, roster);
  if (!options.submissions.empty()) add_submissions(workspace, options, roster, out);
  for (const std::string& student : options.removed)
    require_student(roster.kept, student, "--remove");
  for (const std::string& student : options.removed) remove_student(roster, student);
  if (roster.exercises.empty()) guess_exercises(manifest, options, roster);

  roster.kept.removed = options.removed;
  roster.kept.course_file = roster.course.file;
  roster.kept.exercises.clear();
  for (const ExerciseSettings& each : roster.exercises) {
    roster.kept.exercises.push_back(each.exercise->name);
  }
  check_decisions(roster.course.choices, roster);
  check_decisions(roster.course.overrides, roster);
  for (const std::string& student : roster.course.canvas.may_lower) {
    require_student(roster.kept, student,
                    "`may_lower` in " + support::shown_path(roster.course.file));
  }
  note_idle_choices(roster);
  if (roster.kept.chosen_by == ChosenBy::unknown) note_rare_exercises(manifest, roster);
  fit_answers_to_exercises(roster.kept);
  for (const MarkOverride& given : roster.course.overrides) {
    if (std::ranges::count(roster.kept.exercises, given.exercise) == 0) continue;
    roster.kept.members.at(given.student)
        .answers.at(given.exercise)
        .note_override(given.points, given.reason);
  }
  roster.notes = roster.kept.notes;
  if (const std::string note = is_named ? "" : note_on_ungraded_work(roster.kept, manifest);
      !note.empty()) {
    roster.notes.push_back(note);
  }
  return roster;
}

std::string roster_digest(const Roster& roster) {
  std::string digest;
  for (const auto& [key, member] : roster.kept.members) {
    digest = cli::digest(digest + key);
    for (const std::string& exercise : roster.kept.exercises) {
      digest = cli::digest(digest + member.answers.at(exercise).answer.id);
    }
  }
  return digest;
}

}  // namespace instructor
