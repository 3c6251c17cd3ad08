#include "grading/class_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "grading/overrides.hpp"
#include "grading/progress_bar.hpp"
#include "grading/scoring.hpp"
#include "support/interrupt.hpp"
#include "system/parallel.hpp"

namespace instructor {
namespace {

const KeptAnswer& answer_to(const Examiner& examiner, const Member& member) {
  return member.answers.at(examiner.settings().exercise->name);
}

Mark standing_mark(const StandingMark& standing, double out_of) {
  Mark mark = standing.mark;
  if (mark.points && standing.out_of > 0) *mark.points *= out_of / standing.out_of;
  mark.note = "This mark is from an earlier run, whose file was not kept.";
  return mark;
}

// What decides marks and reports, given the verdicts.
Facts marking_facts(const Roster& roster) {
  const Course& course = roster.course;
  Facts facts = {
      {"the submissions", roster_digest(roster)},
      {"the title", course.title},
      {"the Canvas assignment", course.canvas.assignment},
      {"`may_lower`", fmt::format("{} {}", course.canvas.may_lower_all, course.canvas.may_lower)}};
  for (const ExerciseSettings& each : roster.exercises) {
    facts["the choice of exercises"] += each.exercise->name + ' ';
    facts["the points of " + each.exercise->name] = fmt::format(
        "{} {} {}", each.points, each.partial_credit.over_budget, each.partial_credit.cases);
  }
  for (const MarkOverride& each : course.overrides) {
    facts[fmt::format("the override for {} on {}", each.student, each.exercise)] =
        fmt::format("{} {} {}", each.points, each.for_file, each.reason);
  }
  return facts;
}

}  // namespace

ClassRun::ClassRun(const cli::Workspace& workspace, const OutFolder& out, const Roster& roster,
                   const Shard& shard, const Confinement& confinement)
    : workspace_(workspace),
      roster_(roster),
      shard_(shard),
      facts_(shared_facts(workspace.manifest, confinement)) {
  Facts common = facts_;
  common.merge(program_facts(workspace.manifest.toolchain));
  for (const ExerciseSettings& settings : roster.exercises) {
    Facts own = exercise_facts(settings);
    facts_.insert(own.begin(), own.end());
    own.insert(common.begin(), common.end());
    own.merge(program_facts(*settings.exercise));
    examiners_.emplace_back(
        out, settings, confinement, own,
        UnchangedFiles(files_in_use(workspace.manifest.toolchain, *settings.exercise)));
  }
  facts_.merge(marking_facts(roster));

  std::size_t position = 0;
  for (const auto& [key, member] : roster.kept.members) {
    if (shard.has_student(position++)) members_.push_back(&member);
  }
  for (const MarkOverride& given : roster.course.overrides)
    overrides_.emplace(given.student, &given);
  find_pending();
}

// A file that only shares another's digest is passed over here, and graded when its mark is due.
void ClassRun::find_pending() {
  std::set<std::pair<const Examiner*, std::string>> seen;
  for (const Member* member : members_) {
    support::stop_if_interrupted();
    for (Examiner& examiner : examiners_) {
      const Answer& answer = answer_to(examiner, *member).answer;
      if (answer.file.empty()) continue;
      ++files_;
      const std::string saved = support::read_needed_file(answer.file);
      if (seen.emplace(&examiner, cli::digest(saved)).second && !examiner.knows(saved)) {
        pending_.push_back({&examiner, &answer});
      }
    }
  }
}

void ClassRun::prepare(int jobs, bool always_afresh) {
  // A machine that has broken since the last run must not turn right answers into zeros.
  const bool needs_proof = always_afresh || !pending_.empty();
  ProgressBar progress("Checking the solutions", examiners_.size());
  cli::run_side_by_side(
      examiners_.size(), jobs,
      [&](std::size_t at) {
        examiners_[at].prepare(workspace_, needs_proof && at == 0);
        progress.advance();
      },
      [](std::size_t) {});
}

void ClassRun::grade(int jobs) {
  ProgressBar progress("Grading", pending_.size());
  cli::run_side_by_side(
      pending_.size(), jobs,
      [&](std::size_t at) {
        pending_[at].examiner->record_for(support::read_needed_file(pending_[at].answer->file));
        progress.advance();
      },
      [](std::size_t) {});
}

ResultsHeader ClassRun::results_header() const {
  ResultsHeader header{.shard = shard_,
                       .facts = facts_,
                       .class_size = roster_.kept.members.size(),
                       .canvas = roster_.course.canvas};
  header.marks.title = roster_.course.title;
  header.marks.layout = roster_.kept.layout;
  header.marks.notes = roster_.notes;
  for (const ExerciseSettings& each : roster_.exercises) {
    header.marks.exercises.push_back({each.exercise->name, each.exercise->title, each.points});
  }
  return header;
}

StudentResults ClassRun::results_of(const Member& member) {
  const std::string& student = member.student.key;
  StudentResults results{.marks = {member.student, member.notes, {}}};
  for (Examiner& examiner : examiners_) {
    const ExerciseSettings& settings = examiner.settings();
    const std::string& exercise = settings.exercise->name;
    const KeptAnswer& kept = answer_to(examiner, member);
    Mark& mark = results.marks.marks.emplace_back();
    Details& details = results.details.emplace_back();
    if (kept.standing) {
      mark = standing_mark(*kept.standing, settings.points);
    } else if (kept.answer.state == Answer::State::found) {
      const std::string saved = support::read_needed_file(kept.answer.file);
      const Record record = examiner.record_for(saved);
      mark = mark_for_file(examiner.mark_for(record), kept.answer);
      details = details_of(record, saved);
      if (record.is_fault()) {
        results.remarks.push_back(
            fmt::format("The fault with {}, {}: {}", student, exercise, record.feedback));
      }
    } else {
      mark = mark_without_file(kept.answer);
    }
    mark.file_id = file_id_of(kept.answer);
    for (auto [given, end] = overrides_.equal_range(student); given != end; ++given) {
      if (given->second->exercise != exercise) continue;
      const std::string remark = apply_override(*given->second, kept, settings.points, mark);
      if (!remark.empty()) results.remarks.push_back(remark);
    }
  }
  if (!member.unread_documents.empty() &&
      std::ranges::any_of(results.marks.marks, &Mark::is_absent)) {
    results.remarks.push_back(
        fmt::format("{} has a zero for missing work, but handed in {}, whose text is not read.",
                    student, member.unread_documents));
  }
  return results;
}

KeptClass ClassRun::own_class() const {
  KeptClass own = roster_.kept;
  std::size_t position = 0;
  std::erase_if(own.members, [&](const auto&) { return !shard_.has_student(position++); });
  return own;
}

void ClassRun::write_results(const fs::path& file) {
  ResultsWriter writer(file, results_header());
  for (const Member* member : members_) {
    support::stop_if_interrupted();
    writer.add(results_of(*member));
  }
  writer.finish();
}

}  // namespace instructor
