#include "pseudo_terminal.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <vector>

#include "support/text.hpp"

PseudoTerminal::PseudoTerminal(const Folder& folder, const std::string& line, int cols, int rows)
    : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
  REQUIRE((master_ >= 0 && grantpt(master_) == 0 && unlockpt(master_) == 0));
  slave_ = open(ptsname(master_), O_RDWR | O_NOCTTY | O_CLOEXEC);
  resize(cols, rows);
  process_ = fork();
  REQUIRE(process_ >= 0);
  if (process_ > 0) return;
  setsid();
  ioctl(slave_, TIOCSCTTY, 0);
  for (const int stream : {0, 1, 2}) dup2(slave_, stream);
  // A test runner may have left these ignored.
  for (const int number : {SIGINT, SIGQUIT, SIGHUP, SIGTERM, SIGTSTP}) std::signal(number, SIG_DFL);
  for (const auto& [name, value] : folder.environment) setenv(name.c_str(), value.c_str(), 1);
  if (chdir(folder.path.c_str()) == 0) execlp("bash", "bash", "-c", line.c_str(), nullptr);
  _exit(127);
}

PseudoTerminal::~PseudoTerminal() {
  close(slave_);
  close(master_);
  if (status_) return;
  kill(process_, SIGTERM);
  kill(process_, SIGCONT);
  waitpid(process_, nullptr, 0);
}

void PseudoTerminal::type(const std::string& keys) const {
  REQUIRE(write(master_, keys.data(), keys.size()) == static_cast<ssize_t>(keys.size()));
}

void PseudoTerminal::resize(int cols, int rows) {
  const winsize size{static_cast<unsigned short>(rows), static_cast<unsigned short>(cols), 0, 0};
  ioctl(master_, TIOCSWINSZ, &size);
  rows_ = rows;
}

void PseudoTerminal::send_signal(int number) const {
  REQUIRE_MESSAGE(!status_, "it has been reaped, so its number may be another's");
  kill(process_, number);
}

bool PseudoTerminal::read_output(int milliseconds) {
  pollfd request{master_, POLLIN, 0};
  if (poll(&request, 1, milliseconds) <= 0) return false;
  std::array<char, 16384> bytes{};
  const ssize_t count = read(master_, bytes.data(), bytes.size());
  if (count > 0) output.append(bytes.data(), count);
  return count > 0;
}

void PseudoTerminal::until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) {
      FAIL("it never happened. The terminal shows:\n", screen().empty() ? output : screen());
    }
    // A frame may come in several pieces.
    while (read_output(20)) continue;
  }
}

void PseudoTerminal::see(const std::string& text) {
  INFO("waiting to see: ", text);
  until([&] { return support::contains(screen(), text); });
}

void PseudoTerminal::hear(const std::string& text) {
  INFO("waiting for: ", text);
  until([&] { return support::contains(output, text); });
}

int PseudoTerminal::finish() {
  int status = 0;
  until([&] { return waitpid(process_, &status, WNOHANG) == process_; });
  while (read_output(20)) continue;
  status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  return *status_;
}

std::string PseudoTerminal::screen() const {
  std::vector<std::string> rows(rows_);
  int row = -1;
  for (std::size_t at = 0; at < output.size(); ++at) {
    if (output[at] != '\033') {
      if (row >= 0 && row < rows_) rows[row] += output[at];
      continue;
    }
    const std::size_t end = output.find_first_of("HKmhl", at);
    if (end == std::string::npos) break;
    if (output[end] == 'H') row = std::stoi(output.substr(at + 2, end - at)) - 1;
    if (output[end] == 'K' && row >= 0 && row < rows_) rows[row].clear();
    if (output.compare(at, end + 1 - at, "\033[?1049l") == 0) {
      rows.assign(rows_, "");
      row = -1;
    }
    at = end;
  }
  std::string text;
  for (const std::string& line : rows) text += line + '\n';
  return row < 0 ? "" : text;
}

bool PseudoTerminal::is_sane() const {
  termios mode{};
  tcgetattr(master_, &mode);
  const auto is_undone = [this](const char* change, const char* undoing) {
    const std::size_t last = output.rfind(change);
    return last == std::string::npos || output.find(undoing, last) != std::string::npos;
  };
  return (mode.c_lflag & ECHO) != 0 && (mode.c_lflag & ICANON) != 0 &&
         is_undone("\033[?1049h", "\033[?1049l") && is_undone("\033[?25l", "\033[?25h") &&
         is_undone("\033[?7l", "\033[?7h");
}
