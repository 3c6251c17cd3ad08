#include "grading/scoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/encoding.hpp"

namespace instructor {
namespace {

struct Credit {
  double share = 0;
  std::string reason{};
};

int cases_with_outcome(const Record& record, std::string_view outcome) {
  return static_cast<int>(std::ranges::count(record.cases, outcome, &CaseRecord::outcome));
}

/// How well a case went, worst first. An answer as a whole has the standing of its worst case.
/// Answers that leak or miss a budget get no later cases. So failing one must not rank below those,
/// or a second mistake would raise the mark.
enum class Standing : std::uint8_t { wrong, over_budget, leaked, failed_later, passed };

Standing standing_of(const CaseRecord& result) {
  if (result.outcome == "passed") return Standing::passed;
  if (result.is_later) return Standing::failed_later;
  if (result.outcome == "leaked") return Standing::leaked;
  return result.outcome == "over-budget" ? Standing::over_budget : Standing::wrong;
}

Standing standing_of(const Record& record) {
  Standing worst = record.cases.empty() ? Standing::wrong : Standing::passed;
  for (const CaseRecord& each : record.cases) worst = std::min(worst, standing_of(each));
  return worst;
}

Standing standing_in_case(const Record& record, const std::string& name) {
  const auto found = std::ranges::find(record.cases, name, &CaseRecord::name);
  return found == record.cases.end() ? Standing::wrong : standing_of(*found);
}

// A case that the starter passes too earns nothing, but breaking one costs as any failure does.
// A leak is one mistake however many cases show it, so it costs one case.
Credit credit_for_cases(const Record& record, double share, const Record& starter) {
  int gained = 0;
  int counted = 0;
  int ordinary = 0;
  for (const CaseRecord& each : record.cases) {
    if (each.is_later) continue;
    const bool is_met = standing_of(each) >= Standing::leaked;
    ++ordinary;
    if (is_met && standing_of(each) <= standing_in_case(starter, each.name)) continue;
    ++counted;
    if (is_met) ++gained;
  }
  const bool leaks = cases_with_outcome(record, "leaked") > 0;
  if (leaks) --gained;
  if (gained <= 0 || share == 0) return {};
  return {share * gained / counted,
          fmt::format(
              "Partial credit: {:g}% of the points, times {}/{}{}{}.", 100 * share, gained, counted,
              counted < ordinary ? ", leaving out the cases that the starter passes too" : "",
              leaks ? ", where the leak costs one case" : "")};
}

// Never less than an answer with a wrong case can get.
Credit credit_for_right_results(const Record& record, const PartialCredit& offer) {
  const auto cases = std::ranges::count(record.cases, false, &CaseRecord::is_later);
  const double all_but_one = offer.cases * (cases - 1) / cases;
  if (offer.over_budget >= all_but_one) {
    return {offer.over_budget,
            fmt::format("Partial credit: {:g}% of the points.", 100 * offer.over_budget)};
  }
  return {all_but_one, fmt::format("Partial credit: {:g}% of the points, times {}/{}.",
                                   100 * offer.cases, cases - 1, cases)};
}

Credit partial_credit_for(const Record& record, const PartialCredit& offer, const Record& starter) {
  if (!offer.is_given()) return {};
  if (cases_with_outcome(record, "not-computed") > 0) {
    return {0, "Output that no kernel computed earns no partial credit."};
  }
  if (standing_of(record) > standing_of(starter)) return credit_for_right_results(record, offer);
  Credit credit = credit_for_cases(record, offer.cases, starter);
  if (credit.share > 0) return credit;
  if (standing_of(record) > Standing::wrong) return {0, "The starter's results are right too."};
  if (offer.cases > 0 && cases_with_outcome(record, "passed") > 0) {
    return {0, "The starter passes those cases too."};
  }
  return {};
}

// Down, so that a failed answer is never rounded up to full marks.
double to_hundredths(double points) { return std::floor(points * 100 + 1e-6) / 100; }

std::string failure_reason(const Record& record, const Mark& mark) {
  const Standing standing = standing_of(record);
  if (standing == Standing::over_budget) return "The results are right, but a budget is missed.";
  if (standing == Standing::leaked) return "The results are right, but memory is not freed.";
  return fmt::format("{} of {} cases pass.", mark.cases_passed, mark.cases);
}

}  // namespace

Mark mark_of(const Record& record, const ExerciseSettings& settings, const Record& starter) {
  Mark mark;
  mark.status = record.status;
  mark.cases = static_cast<int>(record.cases.size());
  mark.cases_passed = cases_with_outcome(record, "passed");
  mark.mistake = record.mistake;
  if (record.status == support::Status::passed) {
    mark.points = settings.points;
    mark.reason = "Every case passes.";
  } else if (record.status == support::Status::failed) {
    const Credit credit = partial_credit_for(record, settings.partial_credit, starter);
    mark.points = to_hundredths(settings.points * credit.share);
    mark.reason = failure_reason(record, mark) + (credit.reason.empty() ? "" : " " + credit.reason);
  } else if (record.status == support::Status::not_started) {
    mark.points = 0;
    mark.reason = "The code is the starter's, unchanged.";
    mark.mistake.reset();  // It is not the student's.
  } else if (record.status == support::Status::compile_error) {
    mark.points = 0;
    mark.reason = "The file does not compile.";
  } else if (record.status == support::Status::unsupported) {
    mark.reason = "The simulator lacks something that this answer uses.";
  } else {
    mark.status = support::Status::fault;
    mark.reason = "A fault of the grading machine left this answer without a verdict.";
  }
  return mark;
}

Mark mark_for_file(Mark mark, const Answer& answer) {
  mark.origin = answer.origin;
  mark.note = answer.note;
  if (answer.doubt.empty() || !mark.points || mark.status == support::Status::passed) return mark;
  mark.status = support::Status::undecided;
  mark.points.reset();
  mark.reason = std::string(doubtful_failure) + answer.doubt;
  return mark;
}

Mark mark_without_file(const Answer& answer) {
  const bool is_missing = answer.state == Answer::State::missing;
  Mark mark;
  mark.status = is_missing ? support::Status::missing : support::Status::undecided;
  if (is_missing) mark.points = 0;
  mark.reason = answer.note.empty() ? "No file could be taken as the answer." : answer.note;
  mark.note = answer.note;
  return mark;
}

Details details_of(const Record& record, std::string_view saved) {
  return {record.is_fault() ? "" : record.feedback, support::source_as_utf8(saved)};
}

}  // namespace instructor
