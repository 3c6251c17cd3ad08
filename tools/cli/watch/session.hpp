/// @file
/// Watch mode: one loop that reads keys, moves checks on and redraws the page.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "course/workspace.hpp"
#include "watch/checker.hpp"
#include "watch/terminal.hpp"
#include "watch/views.hpp"

namespace cli {

class WatchSession {
 public:
  /// Writes a page about the exercise's starter, and prints where the page is.
  using SideCommand = std::function<void(const support::Exercise&)>;
  struct SideCommands {
    SideCommand trace;
    SideCommand profile;
  };

  WatchSession(const Workspace& workspace, const support::Exercise& first,
               SideCommands side_commands);
  WatchSession(const WatchSession&) = delete;
  WatchSession& operator=(const WatchSession&) = delete;
  ~WatchSession();

  /// Returns when the student quits. @throws Interrupted
  void run();

 private:
  // session.cpp
  void open(std::size_t index);
  void show(WatchView view);
  void tell(const std::string& notice);
  void read_course();
  void notice_other_changes();
  void follow_jobs();
  void redraw();
  std::size_t next_unsolved_index() const;

  // actions.cpp
  void press(Key key);
  bool move_in_list(Key key);
  bool scroll(Key key);
  void ask(const std::string& question, std::function<void()> if_yes);
  void reveal_hint();
  void go_to_next();
  void start_side_job(const SideCommand& command, const std::string& notice);
  void offer_solution();
  void offer_reset();

  const Workspace& workspace_;
  SideCommands side_commands_;
  WatchState state_;
  Progress progress_;
  std::function<void()> if_yes_;
  std::vector<fs::file_time_type> file_times_;  ///< Of each starter, then of the progress file.
  std::chrono::steady_clock::time_point files_seen_;

  LiveChecker checker_;
  CancelledJobs cancelled_;
  std::unique_ptr<BackgroundJob> side_job_;

  Painter paint_ = Painter::for_output();
  WindowSize window_;
  Viewport viewport_;
  bool changed_ = true;
  WatchPage printed_;  ///< What a dumb terminal has been given.
  Terminal terminal_;  ///< Last, so that it is given back before jobs are waited for.
};

}  // namespace cli
