#include "intake/choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "support/text.hpp"
#include "system/files.hpp"

namespace instructor::intake {
namespace {

using Sources = std::vector<const Source*>;
using SourceTest = std::function<bool(const Source&)>;

Sources those_that(const Sources& sources, const SourceTest& test) {
  Sources passing;
  for (const Source* source : sources) {
    if (test(*source)) passing.push_back(source);
  }
  return passing;
}

std::string origins_of(const Sources& sources) {
  std::vector<std::string> origins;
  for (const Source* source : sources) origins.push_back(source->origin);
  return quoted_names(origins);
}

Answer undecided_answer(std::string note) {
  return {Answer::State::undecided, {}, "", std::move(note)};
}

class Chooser {
 public:
  Chooser(const Contents& contents, const std::string& exercise)
      : contents_(contents), exercise_(exercise) {
    for (const Source& source : contents.sources) all_.push_back(&source);
  }

  /// An undecided answer is known by all the files that could be it.
  std::string id_of(const Answer& answer) const {
    const Sources fitting = those_that(all_, [&](const Source& s) { return could_be_meant(s); });
    if (answer.state == Answer::State::found) {
      const Source& chosen = **std::ranges::find(all_, answer.origin, &Source::origin);
      return is_started(chosen) ? chosen.text_id : "";
    }
    std::string all;
    for (const Source* source : fitting) {
      if (is_started(*source)) all += source->text_id + source->problem;
    }
    for (const std::string& closed : contents_.closed) all += closed;
    return all.empty() || answer.state == Answer::State::missing ? "" : cli::digest(all);
  }

  Answer by_instructor(const std::string& origin) const {
    const Sources chosen = those_that(all_, [&](const Source& s) { return s.origin == origin; });
    if (chosen.empty()) {
      const Sources fitting = those_that(all_, [&](const Source& s) { return could_be_meant(s); });
      return undecided_answer(fmt::format(
          "The course file chooses {}, which is not in this submission.{}", quoted_name(origin),
          fitting.empty() ? "" : " It has " + origins_of(fitting) + "."));
    }
    if (!chosen[0]->problem.empty()) return undecided_answer(doubt_about(*chosen[0]));
    return {Answer::State::found, chosen[0]->file, origin, "The instructor chose this file.",
            needs_own_header(*chosen[0])};
  }

  Answer by_rule() {
    const Sources fitting = those_that(all_, [&](const Source& s) { return could_be_meant(s); });
    left_ = those_that(fitting, [&](const Source& s) { return doubt_about(s).empty(); });
    prefer("which does not define the function",
           [&](const Source& s) { return is_exact(s) || defines(s); });
    prefer("which is empty or the untouched starter",
           [&](const Source& s) { return is_started(s); });
    prefer("which does not define the function", [&](const Source& s) { return defines(s); });
    prefer("which is marked as old", [](const Source& s) { return !s.naming.is_old; });
    const Sources before_names_count = left_;
    prefer("which is not a .cu file", [](const Source& s) { return s.type == FileType::cuda; });
    prefer_by_name("which is not named just for the exercise",
                   [&](const Source& s) { return is_exact(s); });
    prefer_by_name("which is not named for the exercise",
                   [&](const Source& s) { return is_named(s); });
    Sources passed_over = those_that(before_names_count, [&](const Source& s) {
      return !s.naming.is_aside && std::ranges::count(left_, &s) == 0;
    });
    prefer_latest_upload();

    // Without any work to grade, whatever could not be looked at may be where the work is.
    const bool is_begun = !left_.empty() && is_started(*left_[0]);
    std::vector<std::string> doubts = is_begun ? std::vector<std::string>() : contents_.closed;
    bool can_choose = false;
    for (const Source* source : fitting) {
      const std::string doubt = doubt_about(*source);
      const bool is_read = source->problem.empty();
      if (is_read && is_among_solutions(source->origin)) passed_over.push_back(source);
      const bool is_rival = !is_read && is_exact(*source) && !source->naming.is_old;
      if (doubt.empty() || (is_begun && !is_rival) || (is_read && !is_started(*source))) continue;
      doubts.push_back(doubt);
      can_choose |= is_begun || (is_read && source->type != FileType::document);
    }
    if (!doubts.empty()) return because_of(doubts, can_choose);
    if (left_.empty()) return missing();

    const Source& first = **std::ranges::min_element(
        left_, {}, [](const Source* source) { return source->origin.size(); });
    const auto differs = [&](const Source& s) { return s.text_id != first.text_id; };
    if (is_begun && !those_that(left_, differs).empty()) {
      return undecided_answer(fmt::format("Each of {} could be the answer, and they differ. {}",
                                          origins_of(left_), how_to_choose));
    }
    if (const std::string need = needs_own_header(first); !need.empty()) {
      return undecided_answer(need);
    }
    return {Answer::State::found, first.file, first.origin, why(first, differs),
            where_else(those_that(passed_over, differs))};
  }

 private:
  bool is_named(const Source& source) const { return source.naming.exercise == exercise_; }
  bool is_exact(const Source& source) const { return is_named(source) && source.naming.is_exact; }
  bool defines(const Source& source) const { return source.defined.contains(exercise_); }
  bool is_started(const Source& source) const {
    return !source.is_blank && !source.unstarted.contains(exercise_);
  }
  bool answers_another(const Source& source) const {
    return !is_named(source) && source.defined.contains(source.naming.exercise);
  }

  bool could_be_meant(const Source& source) const {
    if (source.is_courses_own) return false;
    if (defines(source)) return true;
    if (source.type != FileType::cuda) return is_exact(source) && !source.problem.empty();
    if (!source.problem.empty()) return is_named(source) || source.naming.exercise.empty();
    return is_exact(source) || (is_named(source) && source.defined.empty());
  }

  /// Why a file that could be meant is not graded without the instructor's word, or "".
  std::string doubt_about(const Source& source) const {
    const std::string name = quoted_name(source.origin);
    if (!source.problem.empty()) return fmt::format("{} {}.", name, source.problem);
    if (source.type == FileType::document) {
      return name + " seems to hold the code, but must be saved as a .cu file to be graded.";
    }
    if (is_among_solutions(source.origin)) {
      return name + " may be the student's own work or a copy of one of the course's answers.";
    }
    if (is_among_built_files(source.origin)) {
      return name + " may be the student's own work or a copy that a build made.";
    }
    if (answers_another(source)) {
      return fmt::format("{} is the answer to {}, but also defines {}.", name,
                         source.naming.exercise, exercise_);
    }
    return "";
  }

  /// Drops the files that fail the test, unless all do.
  void prefer(const char* reason, const SourceTest& test) {
    Sources passing = those_that(left_, test);
    if (passing.empty()) return;
    dropped_.emplace_back(reason, those_that(left_, std::not_fn(test)));
    left_ = std::move(passing);
  }

  /// A better name does not beat what may be a later version of the work.
  void prefer_by_name(const char* reason, const SourceTest& test) {
    const Sources better = those_that(left_, test);
    if (better.empty()) return;
    prefer(reason, [&](const Source& s) {
      const auto is_sent_before = [&](const Source* other) { return other->upload < s.upload; };
      const auto is_same = [&](const Source* other) { return other->text_id == s.text_id; };
      return test(s) || (defines(s) && std::ranges::none_of(better, is_same) &&
                         (s.naming.may_be_later || std::ranges::all_of(better, is_sent_before)));
    });
  }

  /// Says which file of the student's this one includes, or is "".
  std::string needs_own_header(const Source& source) const {
    std::vector<std::string> names = contents_.names;
    for (const Item& header : contents_.headers) names.push_back(header.path);
    for (const std::string& included : source.includes) {
      if (included.starts_with('/') || is_among_solutions(included)) continue;
      for (const std::string& name : names) {
        if (support::lower_case(path_parts(name).back()) !=
            support::lower_case(path_parts(included).back())) {
          continue;
        }
        return fmt::format(
            "{} includes {}, but an answer is compiled alone. Once the two are one file, it can be "
            "graded.",
            quoted_name(source.origin), quoted_name(name));
      }
    }
    return "";
  }

  /// Says what else may hold the work, or is "". A name is too little to base a zero on.
  std::string where_else(const Sources& passed_over) const {
    const Sources rivals =
        those_that(passed_over, [&](const Source& s) { return defines(s) && is_started(s); });
    if (!rivals.empty()) {
      return fmt::format("The answer could also be {}. {}", origins_of(rivals), how_to_choose);
    }
    if (contents_.closed.empty()) return "";
    return fmt::format("The answer could also be in what was not read: {} {}", contents_.closed[0],
                       how_to_choose);
  }

  /// Only among versions of one name: files of different names may have been sent together.
  void prefer_latest_upload() {
    std::uint64_t latest = 0;
    for (const Source* source : left_) {
      if (source->upload == 0 || source->naming.plain != left_[0]->naming.plain) return;
      latest = std::max(latest, source->upload);
    }
    prefer("which was uploaded earlier", [latest](const Source& s) { return s.upload == latest; });
  }

  std::string why(const Source& chosen, const SourceTest& differs) const {
    std::string note;
    for (const auto& [reason, sources] : dropped_) {
      const Sources others = those_that(sources, differs);
      if (others.empty()) continue;
      note +=
          note.empty() ? fmt::format("Graded {}, and not ", quoted_name(chosen.origin)) : "; nor ";
      note +=
          fmt::format("{}, {}{}", origins_of(others), others.size() > 1 ? "each of " : "", reason);
    }
    if (!note.empty()) return note + '.';
    if (is_named(chosen)) return "";
    return fmt::format("Graded {}, because it defines {}.", quoted_name(chosen.origin), exercise_);
  }

  static Answer because_of(const std::vector<std::string>& doubts, bool can_choose) {
    constexpr std::size_t most = 3;
    std::string note;
    for (std::size_t n = 0; n < std::min(doubts.size(), most); ++n) note += doubts[n] + ' ';
    if (doubts.size() > most) note += fmt::format("There are {} more. ", doubts.size() - most);
    note += can_choose ? how_to_choose
                       : "Once the plain .cu file is in the submission, it can be graded.";
    return undecided_answer(note);
  }

  Answer missing() const {
    std::string note =
        fmt::format("No file is called {0}.cu or defines the function {0}.", exercise_);
    const Sources own =
        those_that(all_, [&](const Source& s) { return s.is_courses_own && is_exact(s); });
    if (!own.empty()) {
      note = fmt::format("There is no {}.cu but the course's own, which is never graded: {}.",
                         exercise_, origins_of(own));
    } else if (contents_.names.empty()) {
      note = "The submission is empty.";
    } else {
      note += " The submission holds " + quoted_names(contents_.names) + ".";
    }
    return {Answer::State::missing, {}, "", note};
  }

  const Contents& contents_;
  const std::string& exercise_;
  Sources all_;
  Sources left_;
  std::vector<std::pair<const char*, Sources>> dropped_;
};

}  // namespace

Answer choose_answer(const Contents& contents, const std::string& exercise,
                     const std::string& chosen) {
  Chooser chooser(contents, exercise);
  Answer answer = chosen.empty() ? chooser.by_rule() : chooser.by_instructor(chosen);
  answer.id = chooser.id_of(answer);
  return answer;
}

}  // namespace instructor::intake
