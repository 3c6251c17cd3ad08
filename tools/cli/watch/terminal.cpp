#include "watch/terminal.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

#include "support/interrupt.hpp"
#include "system/style.hpp"

namespace cli {
namespace {

// The second screen, no cursor, no wrapping, and marks around pasted text. The mouse is left to the
// terminal, so that text can be selected and file names clicked.
constexpr const char* enter_own_screen = "\033[?1049h\033[?25l\033[?7l\033[?2004h";
constexpr const char* leave_own_screen = "\033[?2004l\033[?7h\033[?25h\033[?1049l";

std::atomic<bool> asked_to_suspend = false;
std::atomic<bool> was_continued = false;

void handle_terminal_signal(int number, void (*handler)(int)) {
  struct sigaction action{};
  sigaction(number, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;
  action.sa_handler = handler;
  sigaction(number, &action, nullptr);
}

void note_suspension(int /*number*/) { asked_to_suspend = true; }

bool is_in_foreground() {
  const pid_t owner = tcgetpgrp(STDIN_FILENO);
  return owner <= 0 || owner == getpgrp();  // A terminal that is not ours has no background.
}

}  // namespace

bool has_terminal() {
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && is_in_foreground();
}

Terminal::Terminal() : can_draw_(takes_escapes(STDOUT_FILENO)) {
  handle_terminal_signal(SIGTSTP, note_suspension);
  handle_terminal_signal(SIGCONT, [](int) { was_continued = true; });
  handle_terminal_signal(SIGQUIT, [](int) { std::raise(SIGTERM); });
  tcgetattr(STDIN_FILENO, &original_);
  take();
}

Terminal::~Terminal() {
  give_back();
  for (const int number : {SIGTSTP, SIGCONT, SIGQUIT}) handle_terminal_signal(number, SIG_DFL);
}

void Terminal::take() {
  if (!is_in_foreground()) return;
  termios mode = original_;
  mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  mode.c_iflag &= ~static_cast<tcflag_t>(IXON);  // A Ctrl-S meant for the editor would freeze us.
  mode.c_cc[VMIN] = 1;
  mode.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  if (can_draw_ && !taken_) write(enter_own_screen);
  taken_ = true;
  forget_frame();
}

void Terminal::give_back() {
  if (!taken_) return;
  taken_ = false;
  if (can_draw_) write(leave_own_screen);
  if (!is_in_foreground()) return;
  tcflush(STDIN_FILENO, TCIFLUSH);  // Keys meant for us must not reach the shell.
  tcsetattr(STDIN_FILENO, TCSANOW, &original_);
}

// After `bg`, checks go on unseen, and the terminal is taken again once it is ours.
void Terminal::follow_job_control() {
  if (asked_to_suspend.exchange(false)) {
    give_back();
    handle_terminal_signal(SIGTSTP, SIG_DFL);
    std::raise(SIGTSTP);
    handle_terminal_signal(SIGTSTP, note_suspension);
  }
  support::stop_if_interrupted();
  if (!was_continued.exchange(false) && taken_) return;
  if (is_in_foreground()) {
    take();
  } else {
    give_back();
  }
}

std::optional<Key> Terminal::wait_for_key(std::chrono::milliseconds patience) {
  constexpr std::chrono::milliseconds longest_gap_in_sequence(50);
  follow_job_control();
  if (const auto key = keys_.next(false)) return key;

  pollfd input{taken_ ? STDIN_FILENO : -1, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(patience.count())) > 0) {
    std::array<char, 4096> bytes;
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) return Key::quit;
    if (count > 0) keys_.feed({bytes.data(), static_cast<std::size_t>(count)});
    last_input_ = std::chrono::steady_clock::now();
  }
  return keys_.next(std::chrono::steady_clock::now() - last_input_ > longest_gap_in_sequence);
}

void Terminal::draw(const TextLines& frame) {
  std::string output;
  for (std::size_t row = 0; row < frame.size(); ++row) {
    if (frame_.size() == frame.size() && frame_[row] == frame[row]) continue;
    output += fmt::format("\033[{}H\033[K{}", row + 1, frame[row]);
  }
  if (taken_) write(output);
  frame_ = frame;
}

void Terminal::write(const std::string& text) {
  for (std::size_t sent = 0; sent < text.size();) {
    const ssize_t count = ::write(STDOUT_FILENO, text.data() + sent, text.size() - sent);
    if (count >= 0) {
      sent += count;
    } else if (errno == EAGAIN) {
      pollfd output{STDOUT_FILENO, POLLOUT, 0};
      poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return;
    }
  }
}

}  // namespace cli
