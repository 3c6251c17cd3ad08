#include "grading/examiner.hpp"

#include <fmt/format.h>

#include <utility>

#include "grading/failed_solution.hpp"
#include "grading/scoring.hpp"
#include "support/starter.hpp"
#include "support/text.hpp"

namespace instructor {

Examiner::Examiner(const OutFolder& out, ExerciseSettings settings, Confinement confinement,
                   const Facts& facts, UnchangedFiles in_use)
    : settings_(std::move(settings)),
      confinement_(std::move(confinement)),
      cache_(out, settings_.exercise->name, facts),
      in_use_(std::move(in_use)) {}

Record Examiner::fresh_record(const std::string& saved) const {
  in_use_.check();
  Record record = grade_answer(*settings_.exercise, saved, settings_.conditions, confinement_);
  in_use_.check();
  return record;
}

void Examiner::prepare(const cli::Workspace& workspace, bool afresh) {
  const support::Exercise& exercise = *settings_.exercise;
  const auto solution = support::read_file(exercise.solution);
  if (!solution) {
    throw support::Error(
        fmt::format("cannot read {}. Grade from the full workbook, and not from a students' copy.",
                    support::shown_path(exercise.solution)));
  }
  const auto known = cache_.find(*solution);
  if (afresh || !known || known->status != support::Status::passed) {
    const Record record = fresh_record(*solution);
    if (record.status != support::Status::passed) {
      throw blame_for_failed_solution(workspace, settings_, confinement_, record);
    }
    cache_.store(*solution, record);
  }

  if (!settings_.partial_credit.is_given()) return;
  starter_ = record_for(support::original_starter(exercise));
  if (starter_.status == support::Status::passed) {
    throw support::Error(fmt::format(
        "partial credit is for work beyond the starter, and {} has been solved. Nobody was graded. "
        "Bring the starter back, and run the same command again.",
        support::shown_path(exercise.starter)));
  }
  if (starter_.is_fault()) {
    throw support::Error(fmt::format(
        "partial credit needs the verdict on the starter of {}, and this machine gave none:\n{}"
        "Nobody was graded. Mend that, and run the same command again.",
        exercise.name, support::quoted_tail(starter_.feedback, 10)));
  }
}

Record Examiner::record_for(const std::string& saved) {
  if (const auto known = cache_.find(saved)) return *known;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto fault = faults_.find(saved); fault != faults_.end()) return fault->second;
  }
  Record record = fresh_record(saved);
  if (record.is_fault()) {
    const std::scoped_lock lock(mutex_);
    faults_[saved] = record;
  } else {
    cache_.store(saved, record);
  }
  return record;
}

Mark Examiner::mark_for(const Record& record) const { return mark_of(record, settings_, starter_); }

}  // namespace instructor
