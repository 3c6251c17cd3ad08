#include <doctest/doctest.h>

#include "fake_course.hpp"
#include "pseudo_terminal.hpp"
#include "support/text.hpp"

using support::contains;

TEST_SUITE_BEGIN("reset");

TEST_CASE_FIXTURE(FakeCourse, "reset needs no git and no earlier call, and keeps every backup") {
  const std::string odd_bytes("\xff\xfeo\0\r\0\n\0", 8);
  write("starter/first.cu", odd_bytes);
  const ShellResult result = shell("./workbook reset first");
  CHECK(result.status == 0);
  CHECK(contains(result.out, "starter/first.cu.backup-1"));
  CHECK(content("starter/first.cu") == "blank first\n");

  write("starter/first.cu", "blank first // a comment is work too\n");
  CHECK(shell("rm -rf .workbook; ./workbook reset starter/first.cu").status == 0);
  CHECK(contains(shell("./workbook reset first").out, "already"));
  CHECK(content("starter/first.cu.backup-1") == odd_bytes);
  CHECK(content("starter/first.cu.backup-2") == "blank first // a comment is work too\n");
  CHECK_FALSE(cli::fs::exists(path / "starter/first.cu.backup-3"));

  CHECK(shell("rm -r starter; ./workbook reset starter/second.cu").status == 0);
  CHECK(content("starter/second.cu") == "blank second\n");
}

TEST_CASE_FIXTURE(FakeCourse, "an author's starter is the original, and reset leaves it alone") {
  const ShellResult result =
      shell("rm tasks/*/pristine.txt; echo mine >starter/second.cu; ./workbook reset second");
  CHECK(result.status == 2);
  CHECK(contains(result.err, "is itself the exercise's starter"));
  CHECK(content("starter/second.cu") == "mine\n");
}

TEST_CASE_FIXTURE(FakeCourse, "the solution is shown after a pass, and before it only on request") {
  const ShellResult early = shell("./workbook solution first");
  CHECK(early.status == 2);
  CHECK(early.out.empty());
  CHECK(contains(early.err, "solution first --yes"));
  CHECK(contains(shell("./workbook solution first --yes").out, "the secret of first"));
  for (const std::string answer : {"y", "n", ""}) {
    PseudoTerminal terminal(*this, "exec ./workbook solution first");
    terminal.hear("[y/N]");
    terminal.type(answer + '\n');
    CHECK(terminal.finish() == 0);
    CHECK(contains(terminal.output, "the secret") == (answer == "y"));
  }

  write("starter/first.cu", "right\nmy way\n");
  shell("./workbook check first");
  const std::string wide = shell("COLUMNS=130 ./workbook solution first").out;
  const std::size_t mine = wide.find("my way");
  CHECK(wide.find("|   2 the secret of first", mine) < wide.find('\n', mine));
  const std::string narrow = shell("COLUMNS=40 ./workbook solution first").out;
  CHECK(contains(narrow, "<  2 my way\n"));
  CHECK(contains(narrow, ">  2 the secret of first\n"));

  shell("./workbook reset first");
  CHECK(shell("./workbook solution first").status == 2);
  CHECK(contains(shell("rm -r solutions; ./workbook solution first -y").err, "comes without"));
}

TEST_CASE_FIXTURE(FakeCourse, "a copy without solutions or hints says so, and builds nothing") {
  shell("rm -r solutions tasks/*/hints.md");
  for (const std::string command : {"solution first", "check --all --solution", "trace --solution",
                                    "debug first --solution", "hint first"}) {
    const ShellResult result = shell("./workbook " + command);
    INFO(command, result.err);
    CHECK(result.status == 2);
    CHECK(contains(result.err, command == "hint first" ? "without hints." : "without solutions."));
    CHECK_FALSE(contains(result.err, "last hint"));
  }
  CHECK(content("builds").empty());
}

TEST_CASE_FIXTURE(FakeCourse, "an author is shown the first error in the cases") {
  write("build_tool", "#!/bin/sh\necho 'a/cases.cpp:7:1: error: no such name'\nseq 99\nexit 1\n");
  const ShellResult result = shell("./workbook selftest first");
  CHECK(result.status == 2);
  CHECK(contains(result.err, "a/cases.cpp:7:1: error: no such name"));
  CHECK_FALSE(contains(result.err, "afresh"));
}

TEST_CASE_FIXTURE(FakeCourse, "every command gives the nearest match for a mistyped name") {
  for (const std::string command :
       {"watch", "list", "check", "hint", "solution", "reset", "trace", "debug"}) {
    for (const char* name : {" secnod", " starter/secnd.cu"}) {
      const ShellResult result = shell("./workbook " + command + name);
      INFO(command, result.err);
      CHECK(result.status == 2);
      CHECK(contains(result.err, "Did you mean second?"));
    }
  }
  CHECK(contains(shell("./workbook check first --soluton").err, "Did you mean --solution?"));
  CHECK(contains(shell("./workbook second").err, "watch second"));
  CHECK(contains(shell("./workbook reset start").err, "is a chapter"));
  CHECK(contains(shell("./workbook reset").err, "required"));
}

TEST_SUITE_END();
