#include "watch/session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/hints.hpp"
#include "course/task_text.hpp"
#include "profile/exercise_profile.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "system/status_line.hpp"

namespace cli {

WatchSession::WatchSession(const Workspace& workspace, const support::Exercise& first,
                           SideCommands side_commands)
    : workspace_(workspace), side_commands_(std::move(side_commands)), checker_(workspace) {
  open(&first - workspace.manifest.exercises.data());
  divert_warnings([this](const std::string& warning) { tell(warning); });
}

WatchSession::~WatchSession() { divert_warnings({}); }

void WatchSession::run() {
  // A save is seen within one tick, and is known to be complete after another.
  constexpr std::chrono::milliseconds tick(15);
  read_course();
  while (true) {
    follow_jobs();
    notice_other_changes();
    redraw();
    const std::optional<Key> key = terminal_.wait_for_key(tick);
    if (!key) continue;
    if (key == Key::quit || key == key_of('q')) return;
    changed_ = true;
    try {
      press(*key);
    } catch (const std::runtime_error& error) {
      tell(error.what());
    }
  }
}

void WatchSession::open(std::size_t index) {
  const support::Exercise& exercise = workspace_.manifest.exercises[index];
  state_.current = index;
  file_times_.clear();
  files_seen_ = {};
  state_.task = task_as_text(support::read_file(exercise.task).value_or(""));
  state_.hints = parse_hints(support::read_file(exercise.hints).value_or(""));
  state_.hints_seen = 0;
  state_.verdict.reset();
  cancelled_.add(side_job_);
  checker_.follow(exercise);
  if (!state_.standings.empty()) read_course();
  show(WatchView::exercise);
}

void WatchSession::show(WatchView view) {
  state_.view = view;
  viewport_.scroll_to_top();
  if (view == WatchView::list) {
    state_.cursor = state_.current;
    viewport_.scroll_to_focus();
  }
}

void WatchSession::tell(const std::string& notice) {
  state_.notice = notice;
  changed_ = true;
}

void WatchSession::read_course() {
  progress_ = load_progress(workspace_.progress_file);
  state_.standings = standings_of(whole_course(workspace_.manifest.exercises), progress_);
  state_.hints_seen =
      std::min(std::max(state_.hints_seen, progress_[state_.exercise().name].hints_seen),
               static_cast<int>(state_.hints.size()));
  checker_.expect(state_.standings[next_unsolved_index()].exercise);
  changed_ = true;
}

/// The first after the current one, round the end if need be. The current one if there is no other.
std::size_t WatchSession::next_unsolved_index() const {
  const std::size_t count = state_.standings.size();
  for (std::size_t step = 1; step < count; ++step) {
    const std::size_t index = (state_.current + step) % count;
    if (!state_.standings[index].solved()) return index;
  }
  return state_.current;
}

// Another terminal may record a pass, and a student may save the wrong file and wait in vain.
void WatchSession::notice_other_changes() {
  const auto now = std::chrono::steady_clock::now();
  if (now - files_seen_ < std::chrono::seconds(1)) return;
  files_seen_ = now;

  const std::vector<support::Exercise>& course = workspace_.manifest.exercises;
  std::vector<fs::file_time_type> times;
  times.reserve(course.size() + 1);
  std::error_code ignored;
  for (const support::Exercise& exercise : course) {
    times.push_back(fs::last_write_time(exercise.starter, ignored));
  }
  times.push_back(fs::last_write_time(workspace_.progress_file, ignored));
  if (times == file_times_) return;
  for (std::size_t n = 0; n + 1 < file_times_.size(); ++n) {
    if (times[n] == file_times_[n] || n == state_.current) continue;
    tell(fmt::format("{} changed, but {} is being watched. Press l to pick another exercise.",
                     course[n].starter.filename().string(), state_.exercise().name));
  }
  file_times_ = times;
  read_course();
}

void WatchSession::follow_jobs() {
  cancelled_.forget_ended();
  const LiveChecker::News news = checker_.advance();
  if (news == LiveChecker::News::saved) {
    cancelled_.add(side_job_);  // It is about a file that is no more.
    tell("");
  }
  if (news == LiveChecker::News::verdict) {
    // A reader keeps their place, unless there is something new at the top.
    const bool is_first_and_blank =
        !state_.verdict && checker_.verdict()->status == support::Status::not_started;
    if (state_.view == WatchView::exercise && !is_first_and_blank) viewport_.scroll_to_top();
    state_.verdict = checker_.verdict();
    read_course();
    if (state_.verdict->passed() && !side_job_ && has_benchmark(state_.exercise())) {
      start_side_job(
          [this](const support::Exercise& exercise) {
            fmt::print("{}", award_medal(workspace_, exercise, {}).text);
          },
          "");
    }
  }
  if (const std::string activity = checker_.activity(); activity != state_.activity) {
    state_.activity = activity;
    changed_ = true;
  }
  if (side_job_ && side_job_->has_ended()) {
    tell(support::trimmed(side_job_->output() + side_job_->errors()));
    side_job_.reset();
  }
}

void WatchSession::redraw() {
  if (const WindowSize window = window_size(); window != window_) {
    window_ = window;
    terminal_.forget_frame();
    if (state_.view == WatchView::list) viewport_.scroll_to_focus();
  }
  if (!changed_ && !terminal_.is_blank()) return;
  changed_ = false;
  const WatchPage page = watch_page(state_, window_.cols, paint_);
  if (terminal_.can_draw()) {
    terminal_.draw(viewport_.frame(page, window_, paint_));
    return;
  }
  // A dumb terminal gets the whole page when its body changes, and otherwise only the news.
  if (page.body != printed_.body) {
    Terminal::write('\n' + text_of_lines(page.top) + '\n' + text_of_lines(page.body) + '\n');
    printed_.bottom.clear();
  }
  for (const std::string& line : page.bottom) {
    if (std::ranges::find(printed_.bottom, line) == printed_.bottom.end()) {
      Terminal::write(line + '\n');
    }
  }
  printed_ = page;
}

}  // namespace cli
