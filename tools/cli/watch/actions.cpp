// What each key does in watch mode.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "course/reset.hpp"
#include "course/solution.hpp"
#include "support/files.hpp"
#include "watch/session.hpp"

namespace cli {

void WatchSession::press(Key key) {
  if (!state_.question.empty()) {
    state_.question.clear();
    if (key == key_of('y')) if_yes_();
    return;
  }
  if (state_.view == WatchView::list ? move_in_list(key) : scroll(key)) return;

  state_.notice.clear();
  // In the list, a key that is about an exercise is about the chosen one.
  const bool is_about_exercise = key == Key::enter || key == key_of('h') || key == key_of('t') ||
                                 key == key_of('p') || key == key_of('s') || key == key_of('x') ||
                                 key == key_of('c');
  if (state_.view == WatchView::list && is_about_exercise) {
    if (state_.cursor != state_.current) open(state_.cursor);
    show(WatchView::exercise);
  }
  const auto toggle = [this](WatchView view) {
    show(state_.view == view ? WatchView::exercise : view);
  };
  constexpr char control_l = '\f';
  switch (static_cast<int>(key)) {
    case 'h': reveal_hint(); break;
    case 'n': go_to_next(); break;
    case 'l': toggle(WatchView::list); break;
    case 't':
      start_side_job(side_commands_.trace, "Tracing your starter on the simulator...");
      break;
    case 'p': start_side_job(side_commands_.profile, "Profiling your starter..."); break;
    case 'c': checker_.check_afresh(); break;
    case 's': offer_solution(); break;
    case 'x': offer_reset(); break;
    case '?': toggle(WatchView::help); break;
    case control_l: terminal_.forget_frame(); break;
    case static_cast<int>(Key::enter):
    case static_cast<int>(Key::escape): show(WatchView::exercise); break;
    default: tell("That key does nothing here. Press ? for the keys.");
  }
}

bool WatchSession::move_in_list(Key key) {
  const int count = static_cast<int>(state_.standings.size());
  int step = 0;
  switch (key) {
    case Key::up: step = -1; break;
    case Key::down: step = 1; break;
    case Key::page_up: step = -std::max(1, viewport_.rows() / 2); break;
    case Key::page_down: step = std::max(1, viewport_.rows() / 2); break;
    case Key::home: step = -count; break;
    case Key::end: step = count; break;
    default: return false;
  }
  state_.cursor = std::clamp(static_cast<int>(state_.cursor) + step, 0, count - 1);
  viewport_.scroll_to_focus();
  return true;
}

bool WatchSession::scroll(Key key) {
  switch (key) {
    case Key::up: viewport_.scroll_lines(-1); break;
    case Key::down: viewport_.scroll_lines(1); break;
    case Key::page_up: viewport_.scroll_pages(-1); break;
    case Key::page_down: viewport_.scroll_pages(1); break;
    case Key::home: viewport_.scroll_to_top(); break;
    case Key::end: viewport_.scroll_to_end(); break;
    default: return false;
  }
  return true;
}

void WatchSession::ask(const std::string& question, std::function<void()> if_yes) {
  state_.question = question;
  if_yes_ = std::move(if_yes);
}

void WatchSession::reveal_hint() {
  read_course();
  show(WatchView::exercise);
  viewport_.scroll_to_focus();
  if (state_.hints_seen == static_cast<int>(state_.hints.size())) {
    tell(state_.hints.empty() ? "This exercise has no hints." : "That was the last hint.");
    return;
  }
  ++state_.hints_seen;
  update_progress(workspace_.progress_file, state_.exercise().name,
                  [this](ExerciseProgress& record) {
                    record.hints_seen = std::max(record.hints_seen, state_.hints_seen);
                  });
}

void WatchSession::go_to_next() {
  read_course();
  const Standing left = state_.standings[state_.current];
  const std::size_t next = next_unsolved_index();
  if (next == state_.current) {
    tell(left.solved() ? "Nothing is left to solve. Press l to look at any exercise again."
                       : "This is the only exercise that is left.");
    return;
  }
  open(next);
  if (!left.solved()) {
    tell(fmt::format("{} is skipped for now. Press l to go back to it.", left.exercise->name));
  }
}

void WatchSession::start_side_job(const SideCommand& command, const std::string& notice) {
  cancelled_.add(side_job_);
  side_job_ = std::make_unique<BackgroundJob>([&] { command(state_.exercise()); });
  tell(notice);
}

void WatchSession::offer_solution() {
  read_solution(state_.exercise());  // There is no point in asking if there is none.
  read_course();
  const bool passes_now = state_.verdict && state_.verdict->passed();
  if (state_.view == WatchView::solution) {
    show(WatchView::exercise);
  } else if (passes_now || has_passed(state_.exercise(), progress_)) {
    show(WatchView::solution);
  } else {
    ask("This has not passed yet. Show the solution anyway?",
        [this] { show(WatchView::solution); });
  }
}

void WatchSession::offer_reset() {
  ask(fmt::format("Reset {} to the starter? A backup is kept.",
                  state_.exercise().starter.filename().string()),
      [this] {
        const std::string report = reset_starter(workspace_, state_.exercise());
        open(state_.current);
        tell(report);
      });
}

}  // namespace cli
