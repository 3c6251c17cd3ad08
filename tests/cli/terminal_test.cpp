#include <doctest/doctest.h>

#include <csignal>

#include "fake_course.hpp"
#include "pseudo_terminal.hpp"
#include "support/text.hpp"

using support::contains;

namespace {

bool has_any_colour(const std::string& output) { return contains(output, "\033[m"); }

}  // namespace

TEST_SUITE_BEGIN("terminal");

TEST_CASE_FIXTURE(FakeCourse, "however watch ends, no process or file stays behind") {
  write("starter/first.cu", "hang\n");
  struct Way {
    std::string keys;
    int signal;
    int status;
  };
  for (const Way& way : {Way{"q", 0, 0}, Way{"\004", 0, 0}, Way{"\003", 0, 128 + SIGINT},
                         Way{"\034", 0, 128 + SIGTERM}, Way{"", SIGTERM, 128 + SIGTERM},
                         Way{"", SIGHUP, 128 + SIGHUP}, Way{"", SIGKILL, 128 + SIGKILL}}) {
    INFO("status ", way.status);
    cli::fs::remove(path / "hanging");
    PseudoTerminal terminal(*this);
    terminal.until([&] { return !content("hanging").empty(); });
    terminal.see("Checking");
    CHECK_FALSE(terminal.is_sane());
    terminal.type(way.keys);
    terminal.send_signal(way.signal);
    CHECK(terminal.finish() == way.status);
    const auto is_clean = [&] {
      return !cli::fs::exists("/proc/" + support::trimmed(content("hanging"))) &&
             cli::fs::is_empty(temp);
    };
    if (way.signal == SIGKILL) terminal.until(is_clean);
    CHECK(is_clean());
    CHECK((way.signal == SIGKILL || terminal.is_sane()));
  }
}

TEST_CASE_FIXTURE(FakeCourse, "Ctrl-Z hands the terminal back, and fg takes it again") {
  PseudoTerminal terminal(*this,
                          "set -m; ./workbook; echo in the shell; read -r; fg; echo ended $?");
  terminal.see("is not started");
  terminal.type("\032");
  terminal.hear("in the shell");
  CHECK(terminal.is_sane());
  write("starter/first.cu", "wrong meanwhile\n");
  terminal.type("\n");
  terminal.see("verdict on wrong meanwhile");
  terminal.type("q");
  terminal.hear("ended 0");
  CHECK(terminal.is_sane());
}

TEST_CASE_FIXTURE(FakeCourse,
                  "colour follows the terminal, NO_COLOR and TERM, in watch and check") {
  write("starter/first.cu", "wrong\n");
  const auto output_of = [&](const std::string& setting, const std::string& command) {
    PseudoTerminal terminal(*this, setting + " exec ./workbook " + command);
    terminal.hear("verdict on wrong");
    terminal.type("q");
    terminal.finish();
    return terminal.output;
  };
  for (const char* command : {"", "check first", "check 01"}) {
    INFO(std::string(command));
    CHECK(has_any_colour(output_of("", command)));
    CHECK_FALSE(has_any_colour(output_of("NO_COLOR=1", command)));
    CHECK_FALSE(contains(output_of("TERM=dumb", command), "\033"));
  }
  CHECK_FALSE(contains(shell("./workbook check first").out, "\033"));
}

TEST_CASE_FIXTURE(FakeCourse, "a dumb terminal is watched too") {
  PseudoTerminal terminal(*this, "TERM=dumb exec ./workbook");
  terminal.hear("is not started");
  write("starter/first.cu", "right\n");
  terminal.hear("1 of 3 solved");
  terminal.type("n");
  terminal.hear("Do the second thing.");
}

TEST_CASE_FIXTURE(FakeCourse, "with input or output redirected, it checks once") {
  for (const char* line :
       {"./workbook </dev/null", "./workbook | cat", "./workbook watch first | cat"}) {
    PseudoTerminal terminal(*this, line);
    terminal.finish();
    CHECK(contains(terminal.output, "Checking starter/first.cu on the simulator"));
  }
}

TEST_CASE_FIXTURE(FakeCourse, "list folds the other chapters in a window that is too small") {
  const auto listing = [&](const std::string& words, int rows) {
    PseudoTerminal terminal(*this, "NO_COLOR=1 ./workbook list " + words, 80, rows);
    CHECK(terminal.finish() == 0);
    return terminal.output;
  };
  CHECK(contains(listing("", 24), "The third one"));
  const std::string folded = listing("", 6);
  CHECK(contains(folded, "The second one"));
  CHECK(contains(folded, "02-more   0 of 1 solved"));
  CHECK_FALSE(contains(folded, "The third one"));
  CHECK(contains(listing("--all", 6), "The third one"));
  CHECK_FALSE(contains(listing("more", 6), "The first one"));
}

TEST_SUITE_END();
