#include <doctest/doctest.h>

#include "fake_course.hpp"
#include "support/text.hpp"

using support::contains;

TEST_SUITE_BEGIN("path");

TEST_CASE_FIXTURE(FakeCourse, "a path puts its chapters first, until it is left") {
  write("chapters/paths.txt",
        "# name: purpose: chapters\r\nshort: Only the end: 02\r\nabsent: Not here: 01 07\r\n");
  const std::string offer = shell("./workbook list").out;
  CHECK(contains(offer, "Paths: short. See"));
  CHECK(contains(offer, "check first"));

  CHECK(shell("./workbook path short").status == 0);
  CHECK(contains(shell("./workbook path").out, "> short: Only the end.\n    Chapters 02."));
  CHECK(contains(shell("./workbook").out, "Exercise 1 of 3: The third"));
  write("starter/third.cu", "right\n");
  CHECK(contains(shell("./workbook").out, "Exercise 2 of 3: The first"));

  const ShellResult unknown = shell("./workbook path absent");
  CHECK(unknown.status == 2);
  CHECK(contains(unknown.err, "no path named 'absent'"));
  CHECK(shell("./workbook list --json").json()["exercises"][0]["name"] == "third");
  CHECK(shell("./workbook path all").status == 0);
  CHECK(shell("./workbook list --json").json()["exercises"][0]["name"] == "first");
}

TEST_SUITE_END();
