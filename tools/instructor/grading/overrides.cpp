#include "grading/overrides.hpp"

#include <fmt/format.h>

#include "keeping/recovery.hpp"
#include "report/totals.hpp"

namespace instructor {

std::string file_id_of(const Answer& answer) { return answer.holds_work() ? answer.id : "none"; }

std::string apply_override(const MarkOverride& given, const KeptAnswer& kept, double out_of,
                           Mark& mark) {
  const std::string id = file_id_of(kept.answer);
  const bool is_named = !given.for_file.empty();
  const std::optional<std::string> judged = kept.judgement ? kept.judgement->id : kept.answer.id;
  const std::string subject = fmt::format("The override of {} for {} on {}",
                                          points_text(given.points), given.student, given.exercise);
  const std::string own = mark.points ? "gets " + points_text(mark.points) : "has no mark";

  if (is_named ? given.for_file == id : judged == kept.answer.id) {
    const bool is_lower = mark.points > given.points;
    mark.given = given.points < out_of ? Mark::Given::less : Mark::Given::full;
    mark.points = given.points;
    mark.reason = std::string(set_by_instructor) + given.reason;
    if (!is_lower || is_named) return "";
    return fmt::format(
        "{} lowers the mark of a file that {}. If it is meant for this file, add `for_file: {}` to "
        "its entry.",
        subject, own, id);
  }

  const bool is_unclear = !is_named && !judged;
  if (mark.points &&
      (*mark.points < given.points || (is_unclear && *mark.points != given.points))) {
    mark.status = support::Status::undecided;
    mark.reason = override_in_doubt;
    mark.points.reset();
  }
  return fmt::format(
      "{} {}, and the present one {}. Take its entry out, or give it `for_file: {}` to apply it to "
      "this file.",
      subject,
      is_unclear             ? "came together with a new file"
      : judged == unknown_id ? "is for a file that was not kept"
                             : "is for an earlier file",
      own, id);
}

}  // namespace instructor
