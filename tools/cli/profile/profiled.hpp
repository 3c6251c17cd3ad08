/// @file
/// All that `profile` has found, as its text, its JSON and its page show it.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "course/medal.hpp"
#include "report/estimate.hpp"

namespace cli {

/// One run of a program, or one call of an answer.
struct ProfiledRun {
  std::string size;  ///< The benchmark's; "" for a program.
  sim::Profile profile;
  double microseconds = 0;           ///< Of all its work on the card.
  double solution_microseconds = 0;  ///< 0 if that is not known.

  /// How many launches share the estimate.
  [[nodiscard]] std::size_t launches_of(std::size_t estimate) const {
    return std::ranges::count_if(profile.spans, [&](const sim::Span& span) {
      return span.kind == sim::Step::Kind::kernel && span.estimate == estimate;
    });
  }
  [[nodiscard]] bool has_run_whole() const {
    return std::ranges::all_of(profile.spans, &sim::Span::has_run);
  }
};

struct Attempt {
  std::string digest;
  std::string time;  ///< When it was first profiled, in the user's zone.
  double microseconds = 0;
};

struct Profiled {
  const sim::Card* card = nullptr;
  std::string exercise = {};  ///< "" for a program.
  std::string file = {};
  std::vector<ProfiledRun> runs = {};
  bool has_medals = false;
  Medal medal = Medal::none;
  std::vector<Attempt> earlier_attempts = {};  ///< The oldest first.

  /// How many times as long as the solution it takes, at the size where that is most; or else 0.
  [[nodiscard]] double slowdown() const {
    double most = 0;
    for (const ProfiledRun& run : runs) {
      if (run.solution_microseconds > 0)
        most = std::max(most, run.microseconds / run.solution_microseconds);
    }
    return most;
  }
};

}  // namespace cli
