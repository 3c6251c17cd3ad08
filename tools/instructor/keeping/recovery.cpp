#include "keeping/recovery.hpp"

#include "intake/intake.hpp"
#include "support/files.hpp"

namespace instructor {
namespace {

KeptAnswer recovered_answer(const Mark& mark, double out_of,
                            const std::optional<std::string>& source,
                            const std::filesystem::path& file) {
  KeptAnswer kept;
  Answer& answer = kept.answer = {Answer::State::missing, {}, mark.origin, mark.note};
  if (mark.origin.empty() && mark.status != support::Status::missing) {
    answer.state = Answer::State::undecided;
    answer.id = unknown_id;
  } else if (!mark.origin.empty()) {
    answer.state = Answer::State::found;
    if (mark.status != support::Status::not_started)
      answer.id = source ? id_of_text(*source) : unknown_id;
    if (mark.status == support::Status::undecided) {
      answer.doubt = mark.reason.starts_with(doubtful_failure)
                         ? mark.reason.substr(doubtful_failure.size())
                         : "The answer could be elsewhere.";
    }
    if (source) {
      support::write_file(answer.file = file, *source);
    } else {
      kept.standing = {mark, out_of};
    }
  }
  if (answer.holds_work()) kept.arrivals = {{"", answer.id}};
  if (mark.points && mark.reason.starts_with(set_by_instructor)) {
    kept.note_override(*mark.points, mark.reason.substr(set_by_instructor.size()));
  }
  return kept;
}

}  // namespace

KeptClass recovered_class(const ClassMarks& marks, const FetchSource& fetch_source,
                          const std::filesystem::path& staging) {
  KeptClass kept{.layout = marks.layout};
  for (const GradedExercise& exercise : marks.exercises) kept.exercises.push_back(exercise.name);
  std::filesystem::create_directories(staging);
  std::size_t files = 0;
  for (std::size_t position = 0; position < marks.students.size(); ++position) {
    const StudentMarks& student = marks.students[position];
    Member& member = kept.members[student.student.key] = {student.student, {}, student.notes};
    member.has_all_work = false;
    for (std::size_t at = 0; at < marks.exercises.size(); ++at) {
      member.answers[marks.exercises[at].name] =
          recovered_answer(student.marks.at(at), marks.exercises[at].points,
                           fetch_source(position, at), staging / std::to_string(files++));
    }
  }
  return kept;
}

}  // namespace instructor
