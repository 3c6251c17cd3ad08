#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "gradescope/autograder.hpp"
#include "gradescope/permissions.hpp"
#include "gradescope/results.hpp"
#include "gradescope/turns.hpp"
#include "grading/scoring.hpp"
#include "intake/intake.hpp"
#include "report/safe_text.hpp"
#include "support/temp_folder.hpp"

namespace instructor {
namespace {

namespace fs = std::filesystem;

/// Feedback that students see at once comes from a run without the held-back cases, and all such
/// runs come first. So an answer cannot print what it learnt of those cases.
class AutograderRun {
 public:
  AutograderRun(const cli::Workspace& workspace, const fs::path& source)
      : source_(source),
        assignment_(read_assignment(source / assignment_file, workspace.manifest)),
        results_(assignment_.exercises.size()) {
    publish();
    IntakeRequest request{.course = workspace.manifest.exercises, .staging = staging_.path()};
    for (const ExerciseSettings& each : assignment_.exercises) {
      request.graded.push_back(*each.exercise);
    }
    submission_ = read_submission(source.parent_path() / "submission", request);
  }

  void grade() {
    std::vector<std::size_t> handed_in;
    for (std::size_t at = 0; at < results_.size(); ++at) {
      if (answer(at).state == Answer::State::found) {
        handed_in.push_back(at);
      } else {
        results_[at].mark = mark_without_file(answer(at));
      }
    }
    publish();
    // The last tenth is for Gradescope's own start and end.
    const auto time = std::chrono::milliseconds(assignment_.timeout_seconds) * 900;
    const bool runs_twice =
        std::ranges::any_of(handed_in, [&](std::size_t at) { return has_held_back_cases(at); });
    take_turns(handed_in, start_ + (runs_twice ? time / 2 : time),
               [&](std::size_t at, Deadline end) { return grade_openly(at, end); });
    take_turns(awaiting_extra_cases_, start_ + time,
               [&](std::size_t at, Deadline end) { return grade_with_extra_cases(at, end); });
  }

 private:
  const ExerciseSettings& settings(std::size_t at) const { return assignment_.exercises[at]; }

  const Answer& answer(std::size_t at) const {
    return submission_.answers.at(settings(at).exercise->name);
  }

  bool has_held_back_cases(std::size_t at) const {
    return assignment_.holds_back_extra_cases() && !settings(at).conditions.extra_cases.empty();
  }

  bool grade_openly(std::size_t at, Deadline end) {
    Conditions conditions = settings(at).conditions;
    if (has_held_back_cases(at)) conditions.extra_cases.clear();
    const std::optional<Record> record = record_before(end, at, conditions);
    if (record && !record->is_fault()) results_[at].feedback = record->feedback;
    const bool may_earn_points =
        record &&
        (record->status == support::Status::passed ||
         (record->status == support::Status::failed && settings(at).partial_credit.is_given()));
    if (may_earn_points && has_held_back_cases(at)) {
      awaiting_extra_cases_.push_back(at);
      results_[at].feedback = "Without the extra cases:\n" + record->feedback;
      publish();
    } else {
      settle(at, record);
    }
    return record.has_value();
  }

  bool grade_with_extra_cases(std::size_t at, Deadline end) {
    const std::optional<Record> record = record_before(end, at, settings(at).conditions);
    if (record && record->status == support::Status::passed) {
      results_[at].feedback = record->feedback;
    } else if (record && !record->is_fault()) {
      results_[at].extra_feedback = record->feedback;
    }
    settle(at, record);
    return record.has_value();
  }

  std::optional<Record> record_before(Deadline end, std::size_t at,
                                      const Conditions& conditions) const {
    const std::optional<std::string> line = run_before(end, [&] {
      return record_json(grade_answer(*settings(at).exercise,
                                      support::read_needed_file(answer(at).file), conditions,
                                      autograder_confinement(source_)));
    });
    if (!line) return std::nullopt;
    return parse_record(*line).value_or(
        Record{support::Status::fault, "the grading process died."});
  }

  Record starter_record(std::size_t at) const {
    if (!settings(at).partial_credit.is_given()) return {};
    const fs::path file = starter_record_file(source_, *settings(at).exercise);
    if (const auto record = parse_record(support::read_needed_file(file))) return *record;
    throw support::Error(file.string() + " is damaged. Run setup.sh again.");
  }

  void settle(std::size_t at, const std::optional<Record>& record) {
    Mark& mark = results_[at].mark;
    mark = mark_for_file(
        record ? mark_of(*record, settings(at), starter_record(at)) : out_of_time_mark(),
        answer(at));
    publish();
    // Gradescope shows this to instructors alone.
    fmt::print("{}: {}\n", settings(at).exercise->name, name_of(mark.status));
    if (record && record->is_fault()) fmt::print("  {}\n", visible_text(record->feedback));
    std::fflush(stdout);
  }

  void publish() const {
    support::replace_file(source_.parent_path() / "results/results.json",
                          results_json(assignment_, results_, submission_.notes));
  }

  const Deadline start_ = Deadline::clock::now();
  fs::path source_;
  Assignment assignment_;
  std::vector<ExerciseResult> results_;
  support::TempFolder staging_;
  Submission submission_;
  std::vector<std::size_t> awaiting_extra_cases_;
};

}  // namespace

void run_autograder(const cli::Workspace& workspace, const fs::path& source) {
  close_all_but_sources(source.parent_path());
  AutograderRun(workspace, source).grade();
}

}  // namespace instructor
