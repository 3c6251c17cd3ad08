#include "keeping/kept_class.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "keeping/recovery.hpp"
#include "report/totals.hpp"

namespace instructor {
namespace {

enum class Fate : std::uint8_t { taken, lacking, outdated };

Fate fate_of(const KeptAnswer& kept, const KeptAnswer& offered) {
  if (!kept.answer.holds_work() || kept.answer.id == offered.answer.id) return Fate::taken;
  if (!offered.answer.holds_work()) return Fate::lacking;
  if (offered.answer.sent.is_before(kept.answer.sent)) return Fate::outdated;
  if (kept.answer.sent.is_before(offered.answer.sent)) return Fate::taken;
  const Arrival& arrival = offered.arrivals.back();
  if (offered.was_stored && offered.arrivals.size() <= kept.arrivals.size() &&
      std::equal(offered.arrivals.begin(), offered.arrivals.end(), kept.arrivals.begin())) {
    return Fate::outdated;
  }
  const auto last_from_there =
      std::find_if(kept.arrivals.rbegin(), kept.arrivals.rend(),
                   [&](const Arrival& each) { return each.download == arrival.download; });
  // A download that has changed is believed, even if it has gone back to an earlier file.
  if (last_from_there != kept.arrivals.rend()) {
    return last_from_there->id == arrival.id ? Fate::outdated : Fate::taken;
  }
  return std::ranges::count(kept.arrivals, arrival.id, &Arrival::id) > 0 ? Fate::outdated
                                                                         : Fate::taken;
}

/// A flag that was recovered from reports has no files to be known by, until they come again.
void learn_id(KeptAnswer& kept, const Answer& offered) {
  if (kept.answer.id != unknown_id || kept.answer.state != Answer::State::undecided ||
      kept.answer.note != offered.note) {
    return;
  }
  if (kept.judgement && kept.judgement->id == unknown_id) kept.judgement->id = offered.id;
  kept.id_before = kept.answer.id = offered.id;
}

Fate add_answer(KeptAnswer& kept, const KeptAnswer& offered) {
  learn_id(kept, offered.answer);
  const Fate fate = fate_of(kept, offered);
  if (fate == Fate::taken) {
    const Answer before = std::exchange(kept.answer, offered.answer);
    // The same file, from an earlier attempt or by mail, must not open the way to work between.
    if (before.id == kept.answer.id && !before.sent.is_before(kept.answer.sent) &&
        before.sent.order != 0) {
      kept.answer.sent = before.sent;
    }
    kept.standing = offered.standing;
    kept.was_stored = offered.was_stored;
    if (offered.answer.holds_work() &&
        (kept.arrivals.empty() || kept.arrivals.back() != offered.arrivals.back())) {
      kept.arrivals.push_back(offered.arrivals.back());
    }
  }
  if (offered.judgement) kept.note_override(offered.judgement->points, offered.judgement->reason);
  return fate;
}

/// The LMS's number outlasts a change of name. Gradescope's is typed by the student, so does not.
std::string number_of(const Student& student) {
  return student.id.empty() || student.layout == "gradescope" ? ""
                                                              : student.layout + ' ' + student.id;
}

/// Returns the exercises for which the batch's answer was passed over, and why.
std::map<std::string, Fate> add_to_member(Member& member, const Member& offered) {
  std::map<std::string, Fate> passed_over;
  bool has_changed = false;
  member.has_all_work |= offered.has_all_work;
  for (const auto& [exercise, answer] : offered.answers) {
    KeptAnswer& kept = member.answers[exercise];
    const std::string id = kept.answer.id;
    if (const Fate fate = add_answer(kept, answer); fate != Fate::taken)
      passed_over[exercise] = fate;
    has_changed |= kept.answer.id != id;
  }
  if (passed_over.empty() && offered.student.layout == member.student.layout) {
    const std::string key = member.student.key;
    member.student = offered.student;
    member.student.key = key;
    member.notes = offered.notes;
    member.unread_documents = offered.unread_documents;
    return passed_over;
  }
  // A file that was sent by mail must not cost a student the ID that the LMS gave.
  if (member.student.id.empty() && member.student.key == offered.student.key) {
    const bool was_late = member.student.is_late;
    member.student = offered.student;
    member.student.is_late = was_late;
  }
  member.student.is_late |= has_changed && offered.student.is_late;
  for (const std::string& note : offered.notes) {
    if (std::ranges::count(member.notes, note) == 0) member.notes.push_back(note);
  }
  if (!offered.unread_documents.empty()) member.unread_documents = offered.unread_documents;
  return passed_over;
}

/// With no receipt, Blackboard's names do not say where a user's begins. The class does.
std::string key_in_class(const KeptClass& kept, const Member& offered) {
  const Student& student = offered.student;
  if (student.layout != "blackboard" || student.name != student.key || offered.entries.empty())
    return student.key;
  const std::string& entry = offered.entries.front();
  const std::size_t end = entry.find('_' + student.key + '_');
  for (std::size_t at = entry.find('_'); end != std::string::npos && at < end;
       at = entry.find('_', at + 1)) {
    std::string longer = entry.substr(at + 1, end - at) + student.key;
    if (kept.members.contains(longer)) return longer;
  }
  return student.key;
}

/// Rows that were named after a folder, before it was known whose attempt that is.
void drop_rows_of_entries(KeptClass& kept, const KeptClass& batch) {
  for (const auto& [key, offered] : batch.members) {
    for (const std::string& entry : offered.entries) {
      const auto row = kept.members.find(entry);
      if (row != kept.members.end() && row->second.student.layout == "folders" &&
          offered.student.layout != "folders" && !batch.members.contains(entry)) {
        kept.members.erase(row);
      }
    }
  }
}

}  // namespace

void KeptAnswer::note_override(double points, const std::string& reason) {
  if (judgement && judgement->points == rounded_points(points)) {
    judgement->reason = reason;
    return;
  }
  judgement = {rounded_points(points), reason, answer.id};
  if (id_before && *id_before != answer.id) judgement->id.reset();
}

KeptClass class_in(const Download& download, const std::string& path) {
  KeptClass batch{.layout = download.layout, .notes = download.notes};
  for (const Submission& submission : download.submissions) {
    Member& member = batch.members[submission.student.key] = {
        submission.student, {}, submission.notes, submission.unread_documents};
    member.entries = submission.entries;
    for (const auto* answers : {&submission.answers, &submission.other_answers}) {
      for (const auto& [exercise, answer] : *answers) {
        KeptAnswer& kept = member.answers[exercise] = {answer};
        if (answer.holds_work()) kept.arrivals = {{path, answer.id}};
      }
    }
  }
  return batch;
}

std::vector<std::string> add_batch(KeptClass& kept, KeptClass batch) {
  drop_rows_of_entries(kept, batch);
  if (kept.members.empty()) kept.layout = batch.layout;
  kept.notes = batch.notes;
  std::map<std::string, std::string> absent_by_number;
  for (const auto& [key, member] : kept.members) {
    if (!batch.members.contains(key)) absent_by_number[number_of(member.student)] = key;
  }
  absent_by_number.erase("");

  std::map<Fate, std::vector<std::string>> passed_over;
  for (auto& [key, offered] : batch.members) {
    auto member = kept.members.find(key_in_class(kept, offered));
    if (member != kept.members.end() && member->first != key)
      offered.student = member->second.student;
    if (member == kept.members.end()) {
      if (const auto renamed = absent_by_number.extract(number_of(offered.student))) {
        member = kept.members.find(renamed.mapped());
      }
    }
    if (member == kept.members.end()) {
      kept.members[key] = std::move(offered);
      continue;
    }
    for (const auto& [exercise, fate] : add_to_member(member->second, offered)) {
      passed_over[fate].push_back(member->first + ", " + exercise);
    }
  }

  std::vector<std::string> lines;
  lines.reserve(passed_over.size());
  for (const auto& [fate, answers] : passed_over) {
    lines.push_back(fmt::format(
        fate == Fate::lacking
            ? fmt::runtime("This batch has no work on these, so the earlier work counts: {}.")
            : fmt::runtime(
                  "This batch has files that were replaced since, so the later ones count: {}. "
                  "To go back, use --remove STUDENT, and then grade this batch again."),
        fmt::join(answers, "; ")));
  }
  return lines;
}

}  // namespace instructor
