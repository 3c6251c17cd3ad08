#include "watch/views.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "course/solution.hpp"
#include "display/comparison.hpp"
#include "display/verdict_lines.hpp"
#include "profile/exercise_profile.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace cli {
namespace {

constexpr int widest_prose = 100;

constexpr const char* watch_help = R"(Edit your file in any editor. Each save is checked.

h   show the next hint
n   go to the next unsolved exercise
l   list the exercises, and pick one
t   trace: draw what your kernels read and write, as a web page
p   profile: estimate its time on an H100, and say why, as a web page
c   check again
s   show the solution beside your answer
x   reset your file to the starter; a backup is kept
q   quit; your progress is saved

Up, Down, k, j         scroll by a line
PgUp, PgDn, b, Space   scroll by a page
Home, End, g, G        go to the top or the end
Esc                    go back to the exercise)";

TextLines painted_text(std::string_view text, Style style, int width, const Painter& paint) {
  TextLines lines = flow_text(text, width);
  for (std::string& line : lines) line = paint(style, line);
  return lines;
}

void add_section(TextLines& body, const TextLines& section) {
  if (!body.empty() && !section.empty()) body.emplace_back();
  append_lines(body, section);
}

TextLines watch_heading(const WatchState& state, int width, const Painter& paint) {
  constexpr int widest_bar = 56;
  const support::Exercise& exercise = state.exercise();
  const std::string score = score_text(state.standings);
  const int bar_width = std::clamp(width - shown_width(score) - 1, 8, widest_bar);
  TextLines lines = {paint(Style::strong, exercise.name + ": " + exercise.title) +
                     paint(Style::faint, fmt::format("  (exercise {} of {})", state.current + 1,
                                                     state.standings.size()))};
  append_lines(lines, flow_text("Your file: " + support::shown_path(exercise.starter), width));
  lines.push_back(progress_bar(state.standings, bar_width, paint) + ' ' + score);
  return lines;
}

TextLines task_section(const WatchState& state, int width, const Painter& paint) {
  const support::Exercise& exercise = state.exercise();
  TextLines lines = painted_text("Lesson:    " + support::shown_path(exercise.lesson) +
                                     "\nTask:      " + support::shown_path(exercise.task),
                                 Style::strong, width, paint);
  add_section(lines, flow_text(state.task, width));
  return lines;
}

/// Without the lines that say where things are, which the page has already.
TextLines verdict_section(const WatchState& state, int width, const Painter& paint) {
  if (!state.verdict) return {};
  Verdict verdict = *state.verdict;
  TextLines kept;
  for (const std::string& line : support::split_lines(verdict.text)) {
    const bool is_known = line.starts_with("  Lesson: ") || line.starts_with("  Task: ") ||
                          line.starts_with("  Your file: ") || line.starts_with("Hint: ");
    if (!is_known && !(line.empty() && (kept.empty() || kept.back().empty()))) kept.push_back(line);
  }
  while (!kept.empty() && kept.back().empty()) kept.pop_back();
  verdict.text = (verdict.reached() ? "" : "Could not check it: ") + text_of_lines(kept);
  if (state.activity.empty()) return verdict_lines(verdict, width, paint);
  return painted_text(verdict.text, Style::faint, width, paint);
}

void fill_exercise_view(WatchPage& page, const WatchState& state, int width, const Painter& paint) {
  // A blank starter's verdict is no news, but a broken one's findings are the task.
  const bool is_news =
      state.verdict && (state.verdict->status != support::Status::not_started ||
                        std::ranges::any_of(safe_lines(state.verdict->text), starts_finding));
  if (is_news) {
    add_section(page.body, verdict_section(state, width, paint));
  } else {
    add_section(page.body, task_section(state, width, paint));
  }
  for (int n = 0; n < state.hints_seen; ++n) {
    add_section(page.body,
                {paint(Style::notice, fmt::format("Hint {} of {}", n + 1, state.hints.size()))});
    page.focus_begin = static_cast<int>(page.body.size()) - 1;
    append_lines(page.body, flow_text(state.hints[n], width));
    page.focus_end = static_cast<int>(page.body.size());
  }
  if (is_news) add_section(page.body, task_section(state, width, paint));
}

void fill_list_view(WatchPage& page, const WatchState& state, const Painter& paint) {
  std::string chapter;
  for (std::size_t n = 0; n < state.standings.size(); ++n) {
    const Standing& standing = state.standings[n];
    if (n == state.cursor) page.focus_begin = static_cast<int>(page.body.size());
    if (standing.exercise->chapter != chapter) {
      chapter = standing.exercise->chapter;
      page.body.push_back(chapter_line(state.standings, chapter, paint));
    }
    page.body.push_back(exercise_line(state.standings, standing, n == state.cursor, paint));
    if (n == state.cursor) page.focus_end = static_cast<int>(page.body.size());
  }
}

TextLines solution_view(const WatchState& state, int width, const Painter& paint) {
  try {
    return compare_with_solution(state.exercise(), width, paint);
  } catch (const support::Error& error) {
    return flow_text(error.what(), width);
  }
}

std::string status_sentence(const WatchState& state) {
  if (!state.activity.empty() || !state.verdict) return state.activity;
  const support::Status status = state.verdict->status;
  if (status == support::Status::passed) {
    return std::ranges::all_of(state.standings, &Standing::solved)
               ? "Your starter passes on the simulator. Every exercise is solved!"
               : "Your starter passes on the simulator. Press n for the next exercise.";
  }
  const char* outcome = "could not be checked on the simulator";
  if (status == support::Status::failed) outcome = "fails on the simulator";
  if (status == support::Status::not_started) outcome = "is not started (checked on the simulator)";
  if (status == support::Status::compile_error) outcome = "does not compile for the simulator";
  if (status == support::Status::unsupported) outcome = "gets no mark from the simulator";
  return fmt::format("Your starter {}. Save to check again.", outcome);
}

/// Whether the line is about a key that has nothing to show, as in a handout.
bool offers_idle_key(const WatchState& state, const std::string& line) {
  return (line.starts_with("h ") && state.hints.empty()) ||
         (line == "p profile" && !has_benchmark(state.exercise())) ||
         (line.starts_with("s ") && !has_solution(state.exercise()));
}

TextLines help_view(const WatchState& state, int width) {
  TextLines lines = support::split_lines(watch_help);
  for (std::string& line : lines) {
    if (!offers_idle_key(state, line)) continue;
    line = line.substr(0, 4) + "this copy comes without " +
           (line.starts_with('h') ? "hints" : "solutions");
  }
  return flow_text(text_of_lines(lines), width);
}

/// The first list of keys that fits.
std::string keys_line(const WatchState& state, int width, const Painter& paint) {
  std::vector<TextLines> choices = {{"h hint", "n next", "l list", "t trace", "p profile",
                                     "s solution", "x reset", "? help", "q quit"},
                                    {"h hint", "n next", "l list", "t trace", "? help", "q quit"},
                                    {"h hint", "n next", "? help", "q quit"}};
  if (state.view == WatchView::list)
    choices = {{"Up/Down choose", "Enter open", "Esc back", "q quit"}};
  if (state.view == WatchView::solution || state.view == WatchView::help) {
    choices = {{"Up/Down scroll", "Esc back", "n next", "q quit"}};
  }
  choices.push_back({"? help", "q quit"});
  std::string line;
  for (const TextLines& keys : choices) {
    line.clear();
    for (const std::string& key : keys) {
      if (offers_idle_key(state, key)) continue;
      const std::size_t space = key.find(' ');
      line += (line.empty() ? "" : "  ") + paint(Style::strong, key.substr(0, space)) +
              key.substr(space);
    }
    if (shown_width(line) <= width) break;
  }
  return line;
}

}  // namespace

WatchPage watch_page(const WatchState& state, int width, const Painter& paint) {
  WatchPage page;
  page.top = watch_heading(state, width, paint);
  switch (state.view) {
    case WatchView::exercise:
      fill_exercise_view(page, state, std::min(width, widest_prose), paint);
      break;
    case WatchView::list: fill_list_view(page, state, paint); break;
    case WatchView::solution: page.body = solution_view(state, width, paint); break;
    case WatchView::help: page.body = help_view(state, width); break;
  }

  const bool is_current = state.activity.empty() && state.verdict;
  page.bottom = painted_text(status_sentence(state),
                             is_current ? style_of_status(state.verdict->status) : Style::place,
                             width, paint);
  append_lines(page.bottom, painted_text(state.notice, Style::strong, width, paint));
  if (state.question.empty()) {
    page.bottom.push_back(keys_line(state, width, paint));
  } else {
    append_lines(page.bottom, painted_text(state.question + " [y/N]", Style::chosen, width, paint));
  }
  return page;
}

}  // namespace cli
