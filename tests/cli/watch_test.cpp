#include <doctest/doctest.h>

#include <algorithm>
#include <csignal>

#include "fake_course.hpp"
#include "pseudo_terminal.hpp"
#include "support/text.hpp"

using support::contains;

TEST_SUITE_BEGIN("watch");

TEST_CASE_FIXTURE(FakeCourse, "watch shows the task, checks each save and moves on") {
  PseudoTerminal terminal(*this);
  terminal.see("is not started");
  for (const char* part : {"first: The first one", "starter/first.cu", "Do the first thing.",
                           "[---", "0 of 3 solved", "h hint", "q quit"}) {
    CHECK(contains(terminal.screen(), part));
  }
  write("starter/first.cu", "wrong in place\n");
  terminal.see("verdict on wrong in place");
  terminal.see("Your starter fails on the simulator");
  shell("echo wrong by rename >draft && mv draft starter/first.cu");
  terminal.see("verdict on wrong by rename");
  shell("rm -r starter");
  terminal.see("verdict on missing");
  write("starter/first.cu", "right\n");
  terminal.see("1 of 3 solved");
  CHECK(contains(terminal.screen(), "[#"));
  CHECK(solved() == "first ");

  terminal.until([&] { return contains(content("builds"), "grade_second"); });
  terminal.type("n");
  terminal.see("Do the second thing.");
  terminal.until([&] { return contains(content("builds"), "grade_third"); });
  CHECK(content("builds") == "grade_first\ngrade_second\ngrade_third\n");
  terminal.type("q");
  CHECK(terminal.finish() == 0);
  CHECK(terminal.is_sane());
}

TEST_CASE_FIXTURE(FakeCourse, "a save is noticed with no event and no new size or date") {
  // Events come for the folder that is watched, and the file really lies in another.
  shell("echo wrong A >elsewhere.cu && ln -sf ../elsewhere.cu starter/first.cu");
  PseudoTerminal terminal(*this);
  terminal.see("verdict on wrong A");
  shell("echo wrong B >draft && touch -r elsewhere.cu draft && cp -p draft elsewhere.cu");
  terminal.see("verdict on wrong B");
}

TEST_CASE_FIXTURE(FakeCourse, "a save cancels the check, and keys work meanwhile") {
  write("starter/first.cu", "hang\n");
  PseudoTerminal terminal(*this);
  terminal.until([&] { return !content("hanging").empty(); });
  terminal.type("h");
  terminal.see("A nudge.");
  CHECK(contains(terminal.screen(), "Checking your starter on the simulator"));
  write("starter/first.cu", "wrong at last\n");
  terminal.see("verdict on wrong at last");
  terminal.until([&] { return !cli::fs::exists("/proc/" + support::trimmed(content("hanging"))); });
}

TEST_CASE_FIXTURE(FakeCourse, "watch says when only the large cases are left") {
  write("starter/first.cu", "large and wrong\n");
  PseudoTerminal terminal(*this);
  terminal.see("The small cases pass. Trying large ones...");
  write("go", "");
  terminal.see("verdict on large and wrong");
  CHECK_FALSE(contains(terminal.screen(), "The small cases pass"));
  CHECK(solved().empty());
}

TEST_CASE_FIXTURE(FakeCourse, "a pass is not credited to what was saved during the check") {
  write("starter/first.cu", "wait\n");
  PseudoTerminal terminal(*this);
  terminal.until([&] { return contains(content("graded"), "wait"); });
  shell("echo wrong >starter/first.cu; touch go");
  terminal.see("verdict on wrong");
  CHECK(solved().empty());

  // Nor does `check` trust a file that was changed and changed back.
  write("starter/second.cu", "wait two\n");
  const ShellResult check = shell(
      "rm go; ./workbook check second & until grep -q two graded; do sleep 0.05; done; sleep 0.05;"
      "echo wrong >starter/second.cu; echo wait two >starter/second.cu; touch go; wait");
  CHECK(contains(check.err, "saved during the check"));
  CHECK(solved().empty());
}

TEST_CASE_FIXTURE(FakeCourse, "hints come one at a time, and are shared with the command") {
  PseudoTerminal terminal(*this);
  terminal.see("is not started");
  CHECK_FALSE(contains(terminal.screen(), "A nudge."));
  terminal.type("h");
  terminal.see("A nudge.");
  CHECK_FALSE(contains(terminal.screen(), "A shove."));
  CHECK(shell("./workbook hint first").out.starts_with("Hint 2 of 2"));
  terminal.type("h");
  terminal.see("That was the last hint.");
  CHECK(contains(terminal.screen(), "A shove."));
}

TEST_CASE_FIXTURE(FakeCourse, "the list opens any exercise, and a broken starter shows findings") {
  write("starter/third.cu", "broken\n");
  PseudoTerminal terminal(*this);
  terminal.see("is not started");
  terminal.type("l");
  terminal.see("02-more");
  terminal.type("\033[Bj\r");
  terminal.see("starter/third.cu:7: race");
  CHECK(contains(terminal.screen(), "Do the third thing."));
  terminal.type("n");
  terminal.see("third is skipped for now");
  terminal.see("Do the first thing.");
  terminal.type("?");
  terminal.see("scroll by a page");
  terminal.type("\033");
  terminal.see("Do the first thing.");
  terminal.type("lGx");
  terminal.see("Reset third.cu");
  terminal.type("nlg\r");
  terminal.see("Do the first thing.");
  write("starter/second.cu", "the wrong file\n");
  terminal.see("second.cu changed, but first is being watched");
}

TEST_CASE_FIXTURE(FakeCourse, "solution and reset ask first, and pasted text is no answer") {
  write("starter/first.cu", "my attempt\n");
  PseudoTerminal terminal(*this);
  terminal.see("verdict on my attempt");
  terminal.type("\033[200~xy\033[201~xns");
  terminal.see("Show the solution anyway?");
  CHECK(content("starter/first.cu") == "my attempt\n");
  CHECK_FALSE(contains(terminal.output, "the secret"));
  terminal.type("y");
  terminal.see("the secret of first");
  terminal.type("xy");
  terminal.see("kept as starter/first.cu.backup-1");
  terminal.see("is not started");
  CHECK(content("starter/first.cu.backup-1") == "my attempt\n");
}

TEST_CASE_FIXTURE(FakeCourse, "a copy without solutions does not offer them") {
  shell("rm -r solutions");
  PseudoTerminal terminal(*this);
  terminal.see("is not started");
  terminal.type("s");
  terminal.see("comes without solutions");
  CHECK_FALSE(contains(terminal.output, " solution  "));
}

TEST_CASE_FIXTURE(FakeCourse, "the trace key shows what the trace command says") {
  write("graders/first", "#!/bin/sh\necho 'out of ink' >&2\nexit 2\n");
  PseudoTerminal terminal(*this);
  terminal.see("Could not check it: out of ink");
  terminal.type("t");
  terminal.see("could not trace first: out of ink");
  write("graders/first", "#!/bin/sh\n[ \"$1\" = --trace ] && echo drew it\n");
  terminal.type("t");
  terminal.see("drew it");
  CHECK(contains(terminal.screen(), "traces/first.html"));
}

TEST_CASE_FIXTURE(FakeCourse, "a build that fails is shown, and is tried again on request") {
  write("build_fails", "");
  PseudoTerminal terminal(*this);
  terminal.see("no space left");
  CHECK(content("graded").empty());
  shell("rm build_fails");
  terminal.type("c");
  terminal.see("is not started");
}

TEST_CASE_FIXTURE(FakeCourse, "moving on during a build checks the right exercise") {
  write("build_tool", "#!/bin/sh\necho \"$4\" >>builds\nuntil [ -f go ]; do sleep 0.05; done\n");
  PseudoTerminal terminal(*this);
  terminal.until([&] { return !content("builds").empty(); });
  terminal.type("n");
  terminal.see("Do the second thing.");
  write("go", "");
  terminal.see("is not started");
  CHECK(content("graded") == "blank second\n");
  CHECK(content("builds").starts_with("grade_first\ngrade_second\n"));
}

TEST_CASE_FIXTURE(FakeCourse, "a long verdict scrolls, and the page follows the window's size") {
  write("starter/first.cu", "long\n");
  PseudoTerminal terminal(*this);
  terminal.see("verdict on long");
  terminal.see("more lines below");
  terminal.type("G");
  terminal.see("line 100.");
  terminal.resize(24, 7);
  terminal.until([&] {
    const auto fits = [](const std::string& line) { return line.size() <= 24; };
    return contains(terminal.screen(), "q quit") &&
           std::ranges::all_of(support::split_lines(terminal.screen()), fits);
  });
  terminal.type("g");
  terminal.see("verdict on long");
  terminal.resize(1, 1);
  terminal.type("lhq");
  CHECK(terminal.finish() == 0);
}

TEST_CASE_FIXTURE(FakeCourse, "two terminals keep each other's passes, even when both are killed") {
  PseudoTerminal one(*this);
  PseudoTerminal two(*this, "exec ./workbook watch 02-more");
  one.see("is not started");
  two.see("Do the third thing.");
  shell("echo right >starter/first.cu; echo right >starter/third.cu");
  for (PseudoTerminal* terminal : {&one, &two}) terminal->see("2 of 3 solved");
  for (PseudoTerminal* terminal : {&one, &two}) {
    terminal->send_signal(SIGKILL);
    terminal->finish();
  }
  CHECK(solved() == "first third ");

  PseudoTerminal again(*this);
  again.see("Do the second thing.");
  write("starter/second.cu", "right\n");
  again.see("Every exercise is solved");
}

TEST_SUITE_END();
